# Settings repeat some defaults, so that neither a preset nor a peer's own default can unbalance the work.
# Budgets are whole rounds of collecting and updating, sized for a steady window of about 3 seconds or more.
ppo-cartpole: &ppo-cartpole
  title: PPO, CartPole, Zoo settings
  algorithm: ppo
  task: CartPole-v1
  steps: 102400
  peers: {stable_baselines3: 24576, sbx: 49152}
  settings: {n_envs: 8, n_steps: 32, batch_size: 256, n_epochs: 20, net_arch: [64, 64], gamma: 0.98,
    gae_lambda: 0.8, learning_rate: 0.001, anneal_learning_rate: true, clip_range: 0.2, anneal_clip_range: true}
  targets: {cpu: {sbx: 2}}
  differences: &ppo-differences
    - SBX has one Adam and one gradient clip for the actor and another for the critic.
    - Both peers also work out the KL divergence and the clipped share of each minibatch, and cannot be told not to.
ppo-cartpole-compiled: # The Zoo's budget is too short to compile by default.
  <<: *ppo-cartpole
  title: The same with `--compile on`
  compile: "on"
  peers: {sbx: 49152}
ppo-halfcheetah:
  title: PPO, HalfCheetah, SB3 defaults
  algorithm: ppo
  task: HalfCheetah-v5
  steps: 65536
  peers: {stable_baselines3: 12288, sbx: 12288}
  settings: &ppo-defaults {n_envs: 1, n_steps: 2048, batch_size: 64, n_epochs: 10, net_arch: [64, 64],
    normalize: false, anneal_learning_rate: false}
  targets: {cpu: {stable_baselines3: 5, sbx: 5}}
  differences: *ppo-differences
ppo-hopper:
  title: PPO, Hopper, SB3 defaults
  algorithm: ppo
  task: Hopper-v5
  steps: 32768
  peers: {stable_baselines3: 12288, sbx: 12288}
  settings: *ppo-defaults
  targets: {cpu: {stable_baselines3: 3, sbx: 3}}
  differences: *ppo-differences
dqn-cartpole:
  title: DQN, CartPole, 64x64, batch 32
  algorithm: dqn
  task: CartPole-v1
  steps: 80000
  peers: {stable_baselines3: 14000, sbx: 14000}
  settings: {n_envs: 1, net_arch: [64, 64], batch_size: 32, train_freq: 4, gradient_steps: 1, learning_starts: 100,
    learning_rate: 0.0001, buffer_size: 80000, target_update_interval: 10000, exploration_fraction: 0.1,
    exploration_final_eps: 0.05}
  targets: {cpu: {stable_baselines3: 5, sbx: 5}}
  differences:
    - SBX does not clip the gradient.
sac-halfcheetah:
  title: SAC, HalfCheetah
  algorithm: sac
  task: HalfCheetah-v5
  steps: 1400
  peers: {stable_baselines3: 440, sbx: 800}
  settings: &continuous {n_envs: 1, net_arch: [256, 256], batch_size: 256, train_freq: 1, gradient_steps: 1,
    learning_starts: 100, learning_rate: 0.0003, buffer_size: 10000}
  own_settings: {n_critics: 2}
  targets: &large-networks {cpu: {sbx: 1.3}, cpu-bf16: {sbx: 2}}
td3-halfcheetah:
  title: TD3, HalfCheetah, 256x256
  algorithm: td3
  task: HalfCheetah-v5
  steps: 2000
  peers: {stable_baselines3: 600, sbx: 1100}
  settings: {<<: *continuous, policy_delay: 2, noise_std: 0.1}
  own_settings: {n_critics: 2}
  targets: *large-networks
ppo-breakout:
  title: PPO, Breakout, Zoo settings
  algorithm: ppo
  task: ALE/Breakout-v5
  steps: 4096
  peers: {stable_baselines3: 2048}
  settings: {n_envs: 8, n_steps: 128, batch_size: 256, n_epochs: 4, learning_rate: 0.00025,
    anneal_learning_rate: true, clip_range: 0.1, anneal_clip_range: true, ent_coef: 0.01}
  targets: {cpu: {stable_baselines3: 1.6}, cpu-bf16: {stable_baselines3: 2.5}}
  differences:
    - &atari-wrappers >-
      Both play whole games with sticky actions. Stable-Baselines3's Atari wrappers press FIRE after a reset
      and read every frame in colour; drlbench reads two frames of four, in grey.
dqn-breakout:
  title: DQN, Breakout
  algorithm: dqn
  task: ALE/Breakout-v5
  steps: 1400
  peers: {stable_baselines3: 480}
  settings: {n_envs: 1, batch_size: 32, train_freq: 4, gradient_steps: 1, learning_starts: 100,
    learning_rate: 0.0001, buffer_size: 10000, target_update_interval: 1000, exploration_fraction: 0.1,
    exploration_final_eps: 0.01}
  own_settings: {evaluation_eps: 0.5} # An untrained greedy policy seldom serves, and its episodes last minutes.
  targets: {cpu: {stable_baselines3: 2}, cpu-bf16: {stable_baselines3: 3}}
  differences: [*atari-wrappers]
cql-hopper:
  title: CQL, Hopper
  algorithm: cql
  task: random:Hopper-v5
  steps: 150
  peers: {d3rlpy: 44}
  settings: {net_arch: [256, 256], batch_size: 256, n_critics: 2, n_action_samples: 10, conservative_weight: 5.0}
  targets: {cpu: {d3rlpy: 2}}
  differences:
    - &small-set Both read one file of 20,000 transitions of random play. A step is a gradient step.
    - >-
      Both value 30 sampled actions for each state, with a fixed conservative weight. d3rlpy values the data's
      actions twice, and backs up the policy's mean action where drlbench draws one.
    - &d3rlpy-is-eager d3rlpy compiles only on a GPU.
td3-bc-hopper:
  title: TD3+BC, Hopper
  algorithm: td3-bc
  task: random:Hopper-v5
  steps: 1600
  peers: {d3rlpy: 500}
  settings: {net_arch: [256, 256], batch_size: 256, n_critics: 2, policy_delay: 2}
  targets: {cpu: {d3rlpy: 2}}
  differences:
    - *small-set
    - d3rlpy standardises each batch, and drlbench the data set once.
    - *d3rlpy-is-eager
qmix-spread:
  title: QMIX, simple_spread
  algorithm: qmix
  task: mpe/simple_spread
  steps: 12000
  peers: {benchmarl: 6000}
  # BenchMARL's batch size and updates per step, on the papers' 64 units, in rounds of one episode.
  settings: {<<: &team {n_envs: 60, train_freq: 25, gradient_steps: 250, batch_size: 128, net_arch: [64, 64],
    learning_starts: 0, learning_rate: 0.0005}, mixing_size: 32}
  own_settings: {share_parameters: true, target_update_interval: 1500}
  targets: {cpu: {benchmarl: 2}}
  differences:
    - &vmas >-
      BenchMARL plays VMAS's simple_spread, which steps all 60 copies as one tensor; drlbench plays mpe2's.
      Both have 3 agents and episodes of 25 steps. An agent sees 14 numbers in VMAS and 18 in mpe2.
    - >-
      An agent has 9 actions in VMAS and 5 in mpe2. drlbench's shared network is also told which agent it serves.
      Neither side is recurrent or uses double Q-learning.
maddpg-spread:
  title: MADDPG, simple_spread
  algorithm: maddpg
  task: mpe/simple_spread_continuous
  steps: 9000
  peers: {benchmarl: 3000}
  settings: *team
  targets: {cpu: {benchmarl: 2}}
  differences:
    - *vmas
    - >-
      An action is 2 numbers in VMAS and 5 in mpe2. Each agent has an actor and a critic of its own on both sides.
      BenchMARL has no target actors, and clips the gradient of all agents together.
