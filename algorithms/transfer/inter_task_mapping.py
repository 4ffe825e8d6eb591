"""Transfer through an inter-task mapping (Taylor and Stone, 2009; Taylor, Stone and Liu, 2007).

The task says which source variable and action each of the target's corresponds to. The target's value network
then starts with, on each link, the weight of the corresponding link of the source's.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import torch

from algorithms.parts.networks import MLP
from algorithms.transfer.per_part import one_per_part
from algorithms.transfer.teachers import Taught
from algorithms.value.dqn import DQN, DQNConfig
from harness.contracts.algorithm import Algorithm
from harness.contracts.policy import Policy
from harness.contracts.sequence import PartMapping
from harness.contracts.task import Trait


@dataclass(frozen=True)
class MappingConfig(DQNConfig):
    transfer: Literal["mapped", "unmapped", "none"] = "mapped"  # what becomes of the source's weights


@torch.no_grad()
def rewire(network: MLP, mapping: PartMapping) -> None:
    """Afterwards `Q(obs, a)` is what `Q(obs[mapping.observation], mapping.action[a])` was."""
    first: Any = (*network.hidden, network.head)[0]
    inputs = torch.as_tensor(mapping.observation, device=first.weight.device)
    first.weight.copy_(torch.zeros_like(first.weight).index_add(0, inputs, first.weight))
    for parameter in network.head.parameters():
        parameter.copy_(parameter[:, mapping.action.tolist()])


class InterTaskMapping(Taught):
    config: MappingConfig
    needs = (*Taught.needs, Trait.HELD_OUT_PART, Trait.PART_MAPPING, Trait.VECTOR_OBSERVATIONS)

    def build_learners(self) -> Sequence[Algorithm]:
        self.heir = DQN(self.config, self.held_out_setup())
        return [self.heir]

    def hand_over(self) -> None:
        if self.config.transfer == "none":
            return
        network: Any
        for network in (self.heir.q, self.heir.target_q):
            network.load_state_dict(self.teachers[-1].q.state_dict())
            if self.config.transfer == "mapped":
                rewire(network.mlp, self.task.part_mapping())

    def policy(self) -> Policy:
        return one_per_part([learner.policy() for learner in self.stages])
