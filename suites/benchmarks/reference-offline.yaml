description: Four offline learners on three Hopper data sets, for a hundredth of the full length
seeds: 3
steps: 10000
curve_points: 4
compile: "on"
experiments:
  - tasks: [offline/hopper-medium, offline/hopper-medium-replay, offline/hopper-medium-expert]
    algorithms: [random, bc, cql, td3-bc, implicit-q]
