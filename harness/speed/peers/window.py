"""The steady part of a peer's run. The programs in this folder import nothing of drlbench's."""

import json
import time


class Window:
    """Opens at the end of the first round of collecting and updating that reaches `job["warm_up"]`."""

    def __init__(self, job: dict) -> None:
        self._warm_up = job["warm_up"]
        self._start: tuple[int, float] | None = None

    def between_rounds(self, steps: int) -> None:
        if not self._start and steps >= self._warm_up:
            self._start = steps, time.perf_counter()

    def close(self, steps: int) -> None:
        assert self._start
        print(json.dumps({"steps": steps - self._start[0], "seconds": time.perf_counter() - self._start[1]}))
