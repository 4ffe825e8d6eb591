description: Every built-in data set at full length
seeds: 5
experiments:
  - {suites: [offline], algorithms: [random, bc, cql, td3-bc, implicit-q]}
