description: Every algorithm that runs on classic control, and six beside Stable-Baselines3
seeds: 5
curve_points: 7
experiments:
  # Ours and Stable-Baselines3's, at equal settings
  - tasks: [CartPole-v1, Acrobot-v1, Pendulum-v1]
    algorithms: [random, ppo, sb3-ppo]
    steps: 100000
  - {tasks: [CartPole-v1, Acrobot-v1], algorithms: [a2c, sb3-a2c], steps: 100000}
  - {tasks: [CartPole-v1], algorithms: [dqn, sb3-dqn], steps: 50000}
  - tasks: [Pendulum-v1]
    algorithms: [ddpg, sb3-ddpg, td3, sb3-td3]
    steps: 20000
    compile: "on"
    overrides:
      td3: &narrow {net_arch: [64, 64], batch_size: 64}
      sb3-td3: *narrow
      ddpg: {<<: *narrow, noise_std: 0.1, noise_theta: 1.0} # independent noise, as sb3-ddpg's
      sb3-ddpg: *narrow
  - tasks: [Pendulum-v1]
    algorithms: [sac, sb3-sac]
    steps: 8000
    compile: "on"
    overrides: {sac: *narrow, sb3-sac: *narrow}

  # The others have small budgets and networks of their own, chosen on seeds from 100.
  # DQN's extensions, and knowledge of a task
  - tasks: [CartPole-v1]
    algorithms: [double-dqn, per-dqn, dueling-dqn, reward-shaping, dqdr]
    steps: 5120
    overrides:
      double-dqn: &small {net_arch: [64, 64]}
      per-dqn: *small
      dueling-dqn: *small
      reward-shaping: *small
      dqdr: *small
  - {tasks: [CartPole-v1], algorithms: [nstep-dqn, qr-dqn], steps: 6144, overrides: {nstep-dqn: *small, qr-dqn: *small}}
  - {tasks: [CartPole-v1], algorithms: [c51, bootstrapped-dqn], steps: 4096, overrides: {c51: *small}}
  - {tasks: [CartPole-v1], algorithms: [rainbow], steps: 3072, overrides: {rainbow: *small}}
  - {tasks: [CartPole-v1], algorithms: [noisy-dqn], steps: 10240, overrides: {noisy-dqn: *small}}
  - {tasks: [CartPole-v1], algorithms: [drqn, r2d2], steps: 20000}

  # Policy gradients, and Gorila
  - {tasks: [CartPole-v1], algorithms: [reinforce, actor-critic, dual-clip-ppo, npg, trpo], steps: 16384}
  - {tasks: [CartPole-v1], algorithms: [a3c, acktr, gorila], steps: 24000}

  # Off-policy actor-critics, and maximum entropy
  - {tasks: [CartPole-v1], algorithms: [acer], steps: 8000}
  - {tasks: [CartPole-v1], algorithms: [pcl, trust-pcl], steps: 12000}
  - {tasks: [CartPole-v1], algorithms: [pgq], steps: 30000}
  - {tasks: [Pendulum-v1], algorithms: [dpg], steps: 200000, compile: "on"}
  - tasks: [Pendulum-v1]
    algorithms: [soft-q]
    steps: 8000
    compile: "on"
    overrides:
      soft-q: {net_arch: [64, 64], batch_size: 32, kernel_particles: 8, value_particles: 8}

  # Imitation, on a task of a fixed length
  - {tasks: [Pendulum-v1], algorithms: [bc, dagger], steps: 6000}
  - {tasks: [Pendulum-v1], algorithms: [gail, airl, gan-gcl], steps: 100000}

  # Models
  - {tasks: [Pendulum-v1], algorithms: [naf], steps: 4000}
  - {tasks: [Pendulum-v1], algorithms: [naf-imagination], steps: 4000, compile: "on"}
  - tasks: [Pendulum-v1]
    algorithms: [mbpo]
    steps: 1200
    compile: "on"
    overrides:
      mbpo: {gradient_steps: 4, rollout_freq: 100, rollouts_kept: 4, model_patience: 5}
  - {tasks: [CartPole-v1], algorithms: [dreamer], steps: 4800}

  # Options
  - {tasks: [CartPole-v1], algorithms: [option-critic], steps: 32000}

  # These run here, untuned, and were made for other tasks: skills, an opponent, exactly linear values.
  - {tasks: [Pendulum-v1], algorithms: [diayn], steps: 3000}
  - tasks: [CartPole-v1]
    algorithms: [dron, dmq]
    steps: 20000
    overrides:
      dron: {opponent_features: 2} # the pole's angle and its rate
