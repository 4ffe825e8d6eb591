"""Times one run of Stable-Baselines3 or SBX. The argument is the job, as JSON."""

import json
import os
import sys

from sb3_models import make_model
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger
from window import Window

job = json.loads(sys.argv[1])
window = Window(job)

# JAX reads these when SBX imports it. Its threads keep to the one core that this process may use.
os.environ |= {
    "JAX_PLATFORMS": "cpu",
    "JAX_COMPILATION_CACHE_DIR": job["compile_cache"],
    "JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS": "0",
}


class Rounds(BaseCallback):
    def _on_rollout_start(self) -> None:
        window.between_rounds(self.model.num_timesteps)

    def _on_step(self) -> bool:
        return True


model = make_model(job)
model.set_logger(Logger(None, []))
model.learn(job["steps"], callback=Rounds(), log_interval=None)
window.close(model.num_timesteps)
