description: The start of SAC's and TD3's learning on four MuJoCo tasks, to gate one profile against another
seeds: 5
steps: 8000
curve_points: 0
compile: "on"
experiments:
  - tasks: [InvertedPendulum-v5, Reacher-v5, Hopper-v5, HalfCheetah-v5]
    algorithms: [random, td3, sac]
    overrides:
      sac: {learning_starts: 1000}
      td3: {learning_starts: 1000, net_arch: [256, 256]}
