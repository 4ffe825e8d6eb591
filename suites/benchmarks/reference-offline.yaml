description: Four offline learners on three Hopper data sets, in short runs
seeds: 3
steps: 5000
curve_points: 4
compile: "on"
profile: cpu-bf16
experiments:
  - tasks: [offline/hopper-medium, offline/hopper-medium-replay, offline/hopper-medium-expert]
    algorithms: [random, bc, cql, td3-bc, implicit-q]
