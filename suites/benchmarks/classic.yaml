description: Classic control at RL Baselines3 Zoo's budgets, beside Stable-Baselines3
seeds: 5
experiments:
  - {tasks: [CartPole-v1, Pendulum-v1], algorithms: [random, ppo, sb3-ppo], steps: 100000}
  - {tasks: [Acrobot-v1, MountainCar-v0], algorithms: [random, ppo, sb3-ppo], steps: 1000000}
  - {tasks: [CartPole-v1, Acrobot-v1], algorithms: [a2c, sb3-a2c], steps: 500000}
  - {tasks: [MountainCar-v0, Pendulum-v1], algorithms: [a2c, sb3-a2c], steps: 1000000}
  - {tasks: [CartPole-v1], algorithms: [dqn, sb3-dqn], steps: 50000}
  - {tasks: [Acrobot-v1], algorithms: [dqn, sb3-dqn], steps: 100000}
  - {tasks: [MountainCar-v0], algorithms: [dqn, sb3-dqn], steps: 120000}
  - {tasks: [Pendulum-v1], algorithms: [sac, td3, ddpg, sb3-sac, sb3-td3, sb3-ddpg], steps: 20000}
