"""The timings of the cases, as tables of drlbench's lead over each peer."""

from collections import defaultdict
from statistics import median

from harness.speed.cases import PEERS, Case
from harness.speed.tables import lead, markdown, verdict
from harness.speed.turns import Measured, Timing

_SHORT_WINDOW = 2.0

_METHOD = """\
- Rates are medians over the turns. They leave out the first quarter of a run, which holds the random steps \
and any compiling. A lead is the median, and the range, of the ratios within each turn.
- drlbench is compiled where a run of the suite's full length would be by default, whatever the budget here.
- A peer runs the whole budget once, and SBX twice. Its later turns are shorter, and give only a rate.
- The first turn is cold: drlbench and SBX start it with an empty compile cache, though torch's precompiled \
C++ headers may be there. The other peers keep no cache, so one time stands for both.
- drlbench's whole command also plays up to four evaluation episodes and stores the run. The peers do neither.
- Memory is the most that all of a command's processes held together, warm, sampled four times a second.
- `cpu-bf16` is reduced precision, set against peers in fp32."""


def report(cases: dict[str, Case], measured: dict[str, Measured], hardware: str) -> str:
    pairs = [(case, measured[name]) for name, case in cases.items() if name in measured]
    titles = defaultdict(list)
    for case, _ in pairs:
        for difference in case.differences:
            titles[difference].append(case.title)
    return "\n\n".join(
        [
            f"On {hardware}.",
            markdown([row for pair in pairs for row in rate_rows(*pair)]),
            markdown([row for pair in pairs for row in command_rows(*pair)]),
            _METHOD,
            "What still differs between the sides:",
            "\n".join(f"- **{'; '.join(where)}.** {difference}" for difference, where in titles.items()),
        ]
    )


def rate_rows(case: Case, measured: Measured) -> list[dict[str, str]]:
    rows = []
    for profile, targets in case.targets.items():
        ours = measured.timings[profile]
        for peer in case.peers:
            theirs = measured.timings[peer]
            ratios = [own.rate / other.rate for own, other in zip(ours, theirs, strict=True)]
            target = targets.get(peer)
            rows.append(
                {
                    "Work": case.title,
                    "Profile": _mode(profile, measured),
                    "drlbench, steps/s": _rate(ours),
                    "Peer": PEERS[peer].title,
                    "Peer, steps/s": _rate(theirs),
                    "Lead (range)": lead(ratios),
                    "Target": verdict(f"{target:g}x", median(ratios) >= target) if target else "",
                }
            )
    return rows


def command_rows(case: Case, measured: Measured) -> list[dict[str, str]]:
    rows = []
    for side, timings in measured.timings.items():
        peer = PEERS.get(side)
        cold, *warm = (timing for timing in timings if timing.budget == case.steps)
        if peer and not peer.compiles:
            warm = [cold, *warm]
        rows.append(
            {
                "Work": f"{case.title}, {case.steps:,} steps",
                "Side": peer.title if peer else f"drlbench {_mode(side, measured)}",
                "Whole command, cold": f"{cold.whole_seconds:.1f} s",
                "Warm": f"{median(timing.whole_seconds for timing in warm):.1f} s" if warm else "",
                "Peak memory": f"{max(timing.peak_memory for timing in warm) / 1e6:,.0f} MB" if warm else "",
            }
        )
    return rows


def _mode(profile: str, measured: Measured) -> str:
    return f"`{profile}`, {'compiled' if measured.compiled[profile] else 'eager'}"


def _rate(timings: list[Timing]) -> str:
    rate, window = median(timing.rate for timing in timings), median(each.steady_seconds for each in timings)
    return f"{rate:,.{int(rate < 100)}f}" + (f" (over only {window:.1f} s)" if window < _SHORT_WINDOW else "")
