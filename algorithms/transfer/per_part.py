"""The policy of a method that keeps one for each part of a sequence."""

from collections.abc import Sequence

import numpy as np

from harness.contracts.policy import Carry, Policy


class PerPart(Policy):
    """Each part is played by its own policy, and a part that has not been met by the latest one."""

    def __init__(self, policies: Sequence[Policy], reached: np.ndarray) -> None:
        self.policies, self.reached = list(policies), reached

    def on_part(self, number: int) -> Policy:
        return self.policies[min(number, int(self.reached))]

    def start(self, seeds: Sequence[int]) -> Carry:
        return self.policies[self.reached].start(seeds)

    def act(self, obs: np.ndarray, carry: Carry) -> tuple[np.ndarray, Carry]:
        return self.policies[self.reached].act(obs, carry)


def one_per_part(policies: Sequence[Policy]) -> Policy:
    return PerPart(policies, reached=np.array(len(policies) - 1))
