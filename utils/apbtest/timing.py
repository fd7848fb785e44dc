"""Timing that is fair on a machine whose speed drifts."""

import statistics
from collections.abc import Callable


def interleaved(runs: int, *measures: Callable[[], float]) -> list[list[float]]:
    """Calls the measures in turn, `runs` times over, and gives each one's times."""
    rounds = [[measure() for measure in measures] for _ in range(runs)]
    return [list(times) for times in zip(*rounds)]


def interleaved_medians(runs: int, *measures: Callable[[], float]) -> list[float]:
    return [statistics.median(times) for times in interleaved(runs, *measures)]
