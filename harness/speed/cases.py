"""What is timed beside the peers, from cases.yaml."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from harness.runs.files import read_yaml

PARTS = 4  # The first of this many equal parts of a run is its warm-up.


@dataclass(frozen=True)
class Peer:
    title: str
    environment: str
    program: str
    compiles: bool = False


PeerName = Literal["stable_baselines3", "sbx", "d3rlpy", "benchmarl"]
PEERS: dict[str, Peer] = {
    "stable_baselines3": Peer("Stable-Baselines3", "sbx", "sb3_training.py"),
    "sbx": Peer("SBX", "sbx", "sb3_training.py", compiles=True),
    "d3rlpy": Peer("d3rlpy", "d3rlpy", "d3rlpy_training.py"),
    "benchmarl": Peer("BenchMARL", "benchmarl", "benchmarl_training.py"),
}


class Case(BaseModel):
    title: str
    algorithm: str
    task: str
    steps: int
    peers: dict[PeerName, int]  # each with its steps in the turns that time only its rate
    settings: dict[str, Any]  # for every side
    own_settings: dict[str, Any] = {}  # for drlbench alone
    targets: dict[str, dict[PeerName, float]]  # the least lead, by profile and peer
    compile: Literal["auto", "on"] = "auto"  # for a run of the suite's full length
    differences: list[str] = []  # in the work, that no setting removes

    @property
    def variant(self) -> str:
        settings = self.settings | self.own_settings
        return self.algorithm + "".join(f"@{name}={json.dumps(value)}" for name, value in settings.items())

    def steps_of(self, peer: PeerName, turn: int) -> int:
        """The whole budget in the cold turn, and in the first warm one if there is a cache to warm."""
        return self.steps if turn <= PEERS[peer].compiles else self.peers[peer]


def all_cases() -> dict[str, Case]:
    return read_yaml(Path(__file__).with_name("cases.yaml"), dict[str, Case])
