"""Timing that is fair on a machine whose speed drifts."""

import statistics
from collections.abc import Callable


def interleaved_medians(runs: int, *measures: Callable[[], float]) -> list[float]:
    """Calls the measures in turn, `runs` times over, and gives each one's median."""
    rounds = [[measure() for measure in measures] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds)]
