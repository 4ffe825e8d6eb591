"""A comparison without drlbench: trains both sides with Stable-Baselines3, evaluates them and calls rliable.

The argument is the job, as JSON. Both sides run the same code, since a harmless change costs the same.
"""

import json
import multiprocessing
import sys
import time

import numpy as np
from rliable import library, metrics
from sb3_models import make_env, make_model
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.vec_env import VecNormalize

RESAMPLES = 2000


def score_and_seconds(run: dict) -> tuple[float, float]:
    model = make_model(run)
    start = time.perf_counter()  # Building a worker's first model also imports much of torch.
    model.set_logger(Logger(None, []))
    model.learn(run["steps"], log_interval=None)
    env = make_env(run["task"], run["episodes"], run["seed"] + 1000)
    if trained := model.get_vec_normalize_env():
        env = VecNormalize(env, training=False, norm_reward=False)
        env.obs_rms = trained.obs_rms
    score, _ = evaluate_policy(model, env, run["episodes"])
    return (score - run["low"]) / (run["high"] - run["low"]), time.perf_counter() - start


def main() -> None:
    job = json.loads(sys.argv[1])
    runs = [task | {"seed": seed} for seed in range(2 * job["seeds"]) for task in job["tasks"]]
    with multiprocessing.Pool(job["cores"]) as pool:
        flat, seconds = np.transpose(pool.map(score_and_seconds, runs, chunksize=1))
    scores = flat.reshape(2, job["seeds"], -1)
    # With fewer seeds trained, rows repeat, so that the statistics still cost what they would.
    baseline, candidate = (np.resize(side, (job["full_seeds"], side.shape[1])) for side in scores)
    sides = {"baseline": baseline, "candidate": candidate}
    library.get_interval_estimates(sides, lambda x: np.array([metrics.aggregate_iqm(x)]), reps=RESAMPLES)
    library.get_interval_estimates(
        {"pair": (candidate, baseline)}, metrics.probability_of_improvement, reps=RESAMPLES
    )
    print(json.dumps({"training_seconds": seconds.sum() / job["cores"]}))


if __name__ == "__main__":
    main()
