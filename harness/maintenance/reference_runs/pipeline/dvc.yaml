# The reference runs: `make reference`, or `make reference PARTS=mpe` for one part.
# Every stage always runs, because only drlbench knows what a change can reach. Training skips what is
# stored and goes on from checkpoints. `publish` depends on no stage, so that any of them can run alone.
stages:
  train:
    foreach: [classic, mujoco, mpe, offline, atari]
    do:
      wdir: ../../../..
      cmd: >-
        drlbench run reference-${item} ${flags} --results results/reference-store
        --allow-failed --scores results/reference-store/${item}.csv
      always_changed: true
      outs:
        - results/reference-store/${item}.csv: {cache: false}
  publish:
    wdir: ../../../..
    cmd:
      - python -m harness.maintenance.reference_runs.publishing
      - drlbench report --results results/reference
      - python -m harness.maintenance.reference_runs.page
    always_changed: true
    outs:
      - results/reference/scores.csv: {cache: false, persist: true}
