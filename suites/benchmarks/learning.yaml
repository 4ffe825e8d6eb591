description: The learners that need other tasks than classic control, against random, at small budgets of their own
seeds: 5
curve_points: 3
experiments:
  - algorithms: [random]
    tasks:
      - mpe/simple_speaker_listener
      - mpe/simple_speaker_listener_continuous
      - offline/pendulum-medium-replay
      - HalfCheetah-v5
      - diagnostic/terrain
      - diagnostic/four-rooms
      - goals/bit-flipping-15
      - diagnostic/detour
      - transfer/cartpoles
      - transfer/mpe-pairs
      - transfer/cartpole-permuted
      - transfer/cartpole-changed
      - transfer/bandit-family
      - transfer/point-family
  - algorithms: [random]
    episodes: 100
    tasks:
      - diagnostic/cluttered-catch
      - diagnostic/grid-soccer
      - games/tic-tac-toe
  - algorithms: [random]
    episodes: 200
    tasks:
      - diagnostic/dec-tiger
      - games/hypergammon
      - diagnostic/six-states
  - algorithms: [random]
    episodes: 5
    tasks:
      - Hopper-v5

  # Memory and messages
  - {tasks: [diagnostic/cluttered-catch], algorithms: [darqn], steps: 20000, episodes: 100}
  - {tasks: [mpe/simple_speaker_listener], algorithms: [rial, dial], steps: 40000}
  - {tasks: [mpe/simple_speaker_listener], algorithms: [commnet], steps: 50000}

  # Teams
  - tasks: [mpe/simple_speaker_listener]
    algorithms: [independent-q, vdn, qmix, maddpg]
    steps: 6000
  - tasks: [mpe/simple_speaker_listener]
    algorithms: [coma]
    steps: 24000
    overrides:
      coma: {net_arch: [64, 64], gru_hidden_size: 32}
  - tasks: [mpe/simple_speaker_listener]
    algorithms: [mappo]
    steps: 8000
    overrides:
      mappo: {n_envs: 8, batch_size: 200}
  - tasks: [mpe/simple_speaker_listener_continuous]
    algorithms: [multi-agent-soft-q]
    steps: 8000
    overrides:
      multi-agent-soft-q: {net_arch: [64, 64], batch_size: 64, kernel_particles: 4, value_particles: 8}
  - tasks: [diagnostic/grid-soccer]
    algorithms: [dron]
    steps: 32000
    episodes: 100
  - tasks: [diagnostic/dec-tiger]
    algorithms: [rlar]
    steps: 15000
    episodes: 200

  # Offline methods, beside cloning, on data of mixed quality
  - tasks: [offline/pendulum-medium-replay]
    algorithms: [bc, cql, td3-bc, implicit-q]
    steps: 4000
    overrides:
      bc: {batch_size: 64}
      cql: {batch_size: 64, n_action_samples: 2}
      td3-bc: {batch_size: 64}
      implicit-q: {batch_size: 64}
  - tasks: [offline/pendulum-medium-replay]
    algorithms: [importance-sampling, bear, ensemble-q, mopo]
    steps: 2000
    overrides:
      importance-sampling: {batch_size: 64, n_episodes: 8}
      bear: {batch_size: 64, n_action_samples: 4, n_mmd_samples: 4}
      ensemble-q: {batch_size: 64, n_critics: 4}
      mopo: {batch_size: 64, n_models: 4, n_elites: 3}

  # Imitation, on a task of a fixed length
  - {tasks: [HalfCheetah-v5], algorithms: [gail], steps: 300000}

  # Inverse RL, scored by the true return of the policy that its reward induces
  - tasks: [diagnostic/terrain]
    algorithms: [lp-irl, apprenticeship, max-margin-planning, scirl, maxent-irl, relative-entropy-irl, ame-dirl]

  # Games
  - tasks: [games/tic-tac-toe]
    algorithms: [alpha-beta, mcts, alphago]
    steps: 2000
    episodes: 100
    overrides:
      mcts: {n_simulations: 200}
      alphago: {net_arch: [16, 16], batch_size: 32, learning_rate: 0.005, teacher_depth: 4, n_simulations: 16}
  - tasks: [games/hypergammon]
    algorithms: [td-gammon]
    steps: 12000
    episodes: 200
    overrides:
      td-gammon: {learning_rate: 1.0, trace_decay: 0.4}

  # Options and skills
  - {tasks: [diagnostic/four-rooms], algorithms: [options], steps: 40000}
  - {tasks: [diagnostic/six-states], algorithms: [h-dqn], steps: 20000, episodes: 200}
  - tasks: [Hopper-v5]
    algorithms: [diayn]
    steps: 8000
    episodes: 5
    overrides:
      diayn:
        {n_skills: 10, net_arch: [32, 32], gamma: 0.98, tau: 0.05, n_envs: 8, learning_starts: 500,
         learning_rate: 0.003, discriminator_learning_rate: 0.003}

  # Goals
  - tasks: [goals/bit-flipping-15]
    algorithms: [her]
    steps: 16000
    overrides:
      her: {net_arch: [128], learning_rate: 0.005, learning_starts: 500, n_envs: 4, train_freq: 2,
        target_update_interval: 200, gamma: 0.9}
  - tasks: [diagnostic/detour]
    algorithms: [hiro]
    steps: 30000
    overrides:
      hiro: {net_arch: [32, 32], learning_rate: 0.01, actor_learning_rate: 0.001, learning_starts: 500, n_envs: 50,
        batch_size: 64, tau: 0.3, gamma: 0.8, goal_range: 2.5, goal_noise_std: 1.0, noise_std: 0.3,
        higher_update_period: 1}

  # Sequences
  - tasks: [transfer/cartpoles]
    algorithms: [ewc]
    steps: 12288
    overrides:
      ewc: {net_arch: [64, 64], learning_starts: 500, gradient_steps: 96, fisher_samples: 256}
  - {tasks: [transfer/cartpoles], algorithms: [progressive-networks], steps: 36000}
  - {tasks: [transfer/mpe-pairs], algorithms: [saha], steps: 40000}

  # Learning from teachers
  - tasks: [transfer/cartpoles]
    algorithms: [policy-distillation, hper]
    steps: 13500
    overrides:
      policy-distillation: &distilled
        <<: &quick_dqn
          {net_arch: [64, 64], batch_size: 128, learning_rate: 0.003, gamma: 0.95, n_steps: 10, train_freq: 64,
           gradient_steps: 10, target_update_interval: 64, learning_starts: 300, exploration_fraction: 0.3,
           exploration_final_eps: 0.4}
        lesson_share: 0.2
        student_learning_rate: 0.01
        student_net_arch: [32]
      hper: *distilled
  - tasks: [transfer/cartpoles]
    algorithms: [actor-mimic]
    steps: 13500
    overrides:
      actor-mimic: {<<: *distilled, temperature: 0.1}
  - tasks: [transfer/cartpole-permuted]
    algorithms: [inter-task-mapping]
    steps: 8000
    overrides: {inter-task-mapping: *quick_dqn}
  - tasks: [transfer/cartpole-changed]
    algorithms: [tree-transfer]
    steps: 8000
    overrides: {tree-transfer: *quick_dqn}

  # Families
  - {algorithms: [rl2], tasks: [transfer/bandit-family], steps: 80000}
  - {algorithms: [pearl], tasks: [transfer/point-family], steps: 20000}
