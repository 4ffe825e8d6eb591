description: PPO for a million steps, and SAC and TD3 for a tenth of that, on three MuJoCo tasks
experiments:
  - tasks: &tasks [Hopper-v5, HalfCheetah-v5, Walker2d-v5]
    algorithms: [random, ppo]
    seeds: 5
    steps: 1000000
  - tasks: *tasks
    algorithms: [sac, td3]
    seeds: 3
    steps: 100000
    overrides:
      td3: {net_arch: [256, 256]} # as in its authors' code
