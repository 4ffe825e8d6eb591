"""Times one run of d3rlpy on a flat HDF5 file. The argument is the job, as JSON."""

import json
import sys
from typing import Any

import d3rlpy
import h5py
import torch
from window import Window

job = json.loads(sys.argv[1])
window, settings = Window(job), job["settings"]
torch.set_num_threads(1)
torch.distributions.Distribution.set_default_validate_args(False)
d3rlpy.seed(job["seed"])

with h5py.File(job["task"]) as file:
    columns = {
        name: file[name][:] for name in ("observations", "actions", "rewards", "terminals", "timeouts")
    }
dataset = d3rlpy.dataset.MDPDataset(**columns)

encoder = d3rlpy.models.VectorEncoderFactory(settings.pop("net_arch"))
settings |= {"actor_encoder_factory": encoder, "critic_encoder_factory": encoder}
config: Any
if job["algorithm"] == "cql":
    config = d3rlpy.algos.CQLConfig(alpha_learning_rate=0.0, **settings)  # a fixed conservative weight
else:
    config = d3rlpy.algos.TD3PlusBCConfig(
        update_actor_interval=settings.pop("policy_delay"),
        observation_scaler=d3rlpy.preprocessing.StandardObservationScaler(),
        **settings,
    )
config.create(device="cpu:0").fit(
    dataset,
    n_steps=job["steps"],
    n_steps_per_epoch=job["steps"],
    logger_adapter=d3rlpy.logging.NoopAdapterFactory(),
    show_progress=False,
    callback=lambda algorithm, epoch, steps: window.between_rounds(steps),
)
window.close(job["steps"])
