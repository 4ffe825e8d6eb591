"""Times one run of BenchMARL on VMAS's simple_spread. The argument is the job, as JSON."""

import json
import sys
from dataclasses import replace

import torch
from benchmarl.algorithms import MaddpgConfig, QmixConfig
from benchmarl.environments import VmasTask
from benchmarl.experiment import Callback, Experiment, ExperimentConfig
from benchmarl.models import MlpConfig
from window import Window

job = json.loads(sys.argv[1])
window, settings, is_qmix = Window(job), job["settings"], job["algorithm"] == "qmix"
torch.set_num_threads(1)
torch.distributions.Distribution.set_default_validate_args(False)


class Rounds(Callback):
    def on_train_end(self, training_td: object, group: str) -> None:
        window.between_rounds(self.experiment.total_frames)


config = replace(
    ExperimentConfig.get_from_yaml(),
    max_n_frames=job["steps"],
    lr=settings["learning_rate"],
    share_policy_params=is_qmix,
    soft_target_update=not is_qmix,
    hard_target_update_frequency=settings["gradient_steps"],
    off_policy_n_envs_per_worker=settings["n_envs"],
    off_policy_collected_frames_per_batch=settings["n_envs"] * settings["train_freq"],
    off_policy_n_optimizer_steps=settings["gradient_steps"],
    off_policy_train_batch_size=settings["batch_size"],
    off_policy_memory_size=job["steps"],
    off_policy_init_random_frames=settings["learning_starts"],
    evaluation=False,
    render=False,
    loggers=[],
    create_json=False,
)
if is_qmix:
    algorithm = replace(QmixConfig.get_from_yaml(), mixing_embed_dim=settings["mixing_size"])
else:
    algorithm = replace(MaddpgConfig.get_from_yaml(), share_param_critic=False)
network = replace(MlpConfig.get_from_yaml(), num_cells=settings["net_arch"], activation_class=torch.nn.ReLU)
task = VmasTask.SIMPLE_SPREAD.get_from_yaml()
task.config["max_steps"] = 25
experiment = Experiment(
    task=task,
    algorithm_config=algorithm,
    model_config=network,
    critic_model_config=network,
    seed=job["seed"],
    config=config,
    callbacks=[Rounds()],
)
experiment.run()
window.close(experiment.total_frames)
