"""Builds a model of Stable-Baselines3 or SBX, which share an interface, from a job's settings."""

from importlib import import_module
from typing import Any

import numpy as np
import torch
from stable_baselines3.common.env_util import make_atari_env, make_vec_env
from stable_baselines3.common.noise import NormalActionNoise
from stable_baselines3.common.vec_env import VecEnv, VecFrameStack, VecNormalize

torch.set_num_threads(1)
torch.distributions.Distribution.set_default_validate_args(False)


def make_env(task: str, n_envs: int, seed: int) -> VecEnv:
    if not task.startswith("ALE/"):
        return make_vec_env(task, n_envs, seed)
    import_module("ale_py")
    # Sticky actions and whole games, as drlbench plays them. The wrapper skips the frames.
    wrappers = {"noop_max": 0, "terminal_on_life_loss": False}
    return VecFrameStack(
        make_atari_env(task, n_envs, seed, wrapper_kwargs=wrappers, env_kwargs={"frameskip": 1}), 4
    )


def make_model(job: dict[str, Any]) -> Any:
    settings = dict(job["settings"])
    env = make_env(job["task"], settings.pop("n_envs"), job["seed"])
    if settings.pop("normalize", False):
        env = VecNormalize(env, gamma=settings["gamma"])
    for name in ("learning_rate", "clip_range"):
        if settings.pop(f"anneal_{name}", False):
            settings[name] = lambda remaining, start=settings[name]: remaining * start
    if deviation := settings.pop("noise_std", 0):
        zeros = np.zeros(env.action_space.shape or ())
        settings["action_noise"] = NormalActionNoise(zeros, zeros + deviation)
    sizes = {"net_arch": settings.pop("net_arch")} if "net_arch" in settings else {}
    policy = "CnnPolicy" if job["task"].startswith("ALE/") else "MlpPolicy"
    model_class = getattr(import_module(job["library"]), job["algorithm"].upper())
    return model_class(policy, env, seed=job["seed"], device="cpu", policy_kwargs=sizes, **settings)
