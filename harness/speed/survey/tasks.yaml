# An algorithm gets the first task of each size that it accepts. `random:` is a data set of random play.
tasks:
  small:
    - Acrobot-v1
    - InvertedDoublePendulum-v5
    - mpe/simple_reference
    - mpe/simple_reference_continuous
    - random:InvertedDoublePendulum-v5
    - Pendulum-v1 # offers demonstrations
    - FrozenLake8x8-v1
    - goals/reach
    - games/connect-four
    - diagnostic/terrain
    - diagnostic/cluttered-catch
    - diagnostic/dec-tiger
    - diagnostic/grid-soccer
    - transfer/cartpoles-held-out
    - transfer/cartpole-permuted
    - transfer/mpe-pairs
    - transfer/point-family
  large:
    - Humanoid-v5
    - ALE/SpaceInvaders-v5 # whose episodes end whatever the player does
    - mpe/simple_world_comm
    - mpe/simple_world_comm_continuous
    - random:Ant-v5
    - Walker2d-v5 # offers demonstrations
    - Taxi-v4
    - goals/point-maze-large
    - games/go-5x5
    - diagnostic/lopsided-terrain
    - transfer/classic
    - transfer/mpe-quartets
    - transfer/cheetah-family

# Random steps before the first update are cut to this, so that the time goes to learning.
warm_up: 256

# Where one round of the defaults would take minutes, or needs a longer warm-up.
settings:
  dreamer: {batch_size: 4}
  r2d2: {batch_size: 4, n_envs: 2, learning_starts: 512}
  mbpo: {rollout_batch_size: 2000, model_patience: 1}
  mopo: {rollout_batch_size: 2000}
  pearl: {gradient_steps: 1}
  naf-imagination: {imagination_steps: 2000}
  mcts: {n_simulations: 100}
  alpha-beta: {depth: 3}
  alphago: {n_simulations: 16, teacher_depth: 2}
