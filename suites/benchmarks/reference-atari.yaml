description: Random play and a few updates of PPO on all 57 games, and one longer PPO run on Breakout
seeds: 1
steps: 4096
profile: cpu-bf16
experiments:
  - {suites: [atari57], algorithms: [random], episodes: 20}
  # These show that every game trains and is scored. They are far too short to learn.
  - {suites: [atari57], algorithms: [ppo], episodes: 2, curve_points: 0}
  # This measures DQN's throughput, for the cost of a full-length run.
  - {tasks: [ALE/Breakout-v5], algorithms: [dqn], episodes: 2, curve_points: 1}
  # The preset's schedules are made for 10 million steps, and would end here before much is learned.
  - tasks: [ALE/Breakout-v5]
    algorithms: [ppo@anneal_learning_rate=false]
    steps: 750000
    episodes: 20
    curve_points: 2
    overrides:
      ppo: {anneal_clip_range: false}
