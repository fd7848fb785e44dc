"""The families of kernels: which one a seed belongs to, and how each fared."""

import random
from collections import defaultdict
from collections.abc import Iterable

from . import program
from .forms import (
    accumulators,
    containers,
    driver,
    hazards,
    headers,
    helpers,
    histograms,
    indirect,
    positions,
    regions,
    reordering,
    scratch,
    tasks,
)
from .forms.kernel import Forms, main_loop_is_annotated
from .program import CXX, NESTS, Program

FORMS: dict[str, Forms] = {
    "calls": helpers.FORMS,
    "scratch": scratch.FORMS,
    "histograms": histograms.FORMS,
    "accumulators": accumulators.FORMS,
    "positions": positions.FORMS,
    "indirect": indirect.FORMS,
    "headers": headers.FORMS,
    "hazards": hazards.FORMS,
    "reordering": reordering.FORMS,
    "regions": regions.FORMS,
    "tasks": tasks.FORMS,
    CXX: containers.FORMS,
}
NAMES = [NESTS, *FORMS]
WEIGHTS = {
    "calls": 4,
    "scratch": 4,
    "histograms": 2,
    "accumulators": 2,
    "positions": 3,
    "indirect": 4,
    "headers": 3,
    "hazards": 1,
    "reordering": 5,
    "regions": 4,
    "tasks": 4,
}
COLUMNS = ["generated", "annotated", "main loop", "near misses", "their main loop"]


def of(seed: int) -> str:
    if seed % 2 == 0:
        return NESTS
    if seed % 16 == 15:
        return CXX
    dice = random.Random(f"family {seed}")
    return dice.choices(list(WEIGHTS), list(WEIGHTS.values()))[0]


def generate(seed: int, family: str | None) -> Program:
    family = family or of(seed)
    if family == NESTS:
        return program.generate(seed)
    return driver.generate(seed, family, FORMS[family])


class Tally:
    """The seeds that count for each family and column."""

    def __init__(self) -> None:
        self.seeds: dict[tuple[str, str], set[int]] = defaultdict(set)

    def _note(self, each: Program, column: str, for_near_miss: str = "") -> None:
        self.seeds[each.family, column].add(each.seed)
        if each.near_miss and for_near_miss:
            self.seeds[each.family, for_near_miss].add(each.seed)

    def note_generated(self, programs: Iterable[Program]) -> None:
        for each in programs:
            self._note(each, "generated", "near misses")

    def note_annotated(self, each: Program, annotated: str) -> None:
        self._note(each, "annotated")
        if main_loop_is_annotated(annotated):
            self._note(each, "main loop", "their main loop")

    def add(self, other: "Tally") -> None:
        for key, seeds in other.seeds.items():
            self.seeds[key] |= seeds

    def table(self) -> str:
        rows = ["  ".join([f"{'family':12}", *COLUMNS])]
        for family in NAMES:
            if self.seeds[family, "generated"]:
                # A nest has no main loop, and is no near miss of anything.
                columns = COLUMNS[:2] if family == NESTS else COLUMNS
                cells = [f"{len(self.seeds[family, c]):{len(c)}}" for c in columns]
                rows.append("  ".join([f"{family:12}", *cells]))
        return "\n".join(rows)
