description: Every particle task, with discrete and with continuous actions
seeds: 5
experiments:
  - {suites: [mpe], algorithms: [random, independent-q, vdn, qmix, maddpg, mappo]}
  - {suites: [mpe-continuous], algorithms: [random, maddpg, mappo]}
