description: Five team learners on two particle tasks, in short runs
seeds: 3
steps: 50000
curve_points: 7
experiments:
  - tasks: [mpe/simple_speaker_listener, mpe/simple_spread]
    algorithms: [random, independent-q, vdn, qmix, maddpg, mappo]
    overrides:
      mappo: {n_envs: 8, batch_size: 200} # The preset's rollouts would be too few.
