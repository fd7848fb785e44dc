"""Runs a labelled program's references, and compares them with the program."""

import argparse
import math
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path

from . import ROOT
from .labels import LabelError, programs, references, unpack
from .process import Failure
from .toolchain import BUILDS, CLANG, EXACT, SEQUENTIAL, Build

INCLUDE = ROOT / "benchmarks/collection/include"
STANDARDS = {".c": "-std=c11", ".cpp": "-std=c++17"}
TOLERANCE = 1e-7
DEEPEST_NEST = 4

STRICT = Build(
    "Clang with AddressSanitizer and UBSan",
    CLANG,
    (
        *("-Wall", "-Wextra", "-Werror", "-g1", "-O0", *EXACT),
        *("-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
    ),
)


@dataclass(frozen=True)
class Trial:
    """A build, and what each of its runs adds to the environment."""

    build: Build
    runs: Sequence[Mapping[str, str]] = ({},)


# Without this, a league has no more threads than the machine has cores.
LEAGUE = {"KMP_TEAMS_THREAD_LIMIT": "16"}
# Archer misses the wait for a league's other teams, and reports false races.
ONE_TEAM = {**LEAGUE, "OMP_NUM_TEAMS": "1", "OMP_TEAMS_THREAD_LIMIT": "4"}
# A region inside an active one gets one thread, which hides its races. So each
# depth of a nest has a run in which it alone has several.
DEPTHS = [
    {**ONE_TEAM, "OMP_MAX_ACTIVE_LEVELS": "1", "OMP_NUM_THREADS": "1," * depth + "4,1"}
    for depth in range(DEEPEST_NEST)
]
# Reused device memory could still hold the values that a map fails to copy.
FRESH_DEVICE = {**LEAGUE, "LIBOMPTARGET_MEMORY_MANAGER_THRESHOLD": "0"}

RACES = BUILDS["cpu"][0]
TRIALS = {
    "cpu": [Trial(RACES, DEPTHS)],
    "tasks": [Trial(RACES)],
    "simd": [Trial(BUILDS["simd"][0]), Trial(RACES)],
    "gpu": [
        Trial(BUILDS["gpu"][0], [FRESH_DEVICE]),
        Trial(replace(RACES, label=f"{RACES.label} and no device"), DEPTHS),
    ],
}


def labelled(text: str) -> list[Path]:
    """The programs that a command-line argument names."""
    path = Path(text)
    if not path.exists():
        raise argparse.ArgumentTypeError(f"{text}: no such file or folder")
    found = programs(path) if path.is_dir() else [path]
    if not found or found[0].suffix not in STANDARDS:
        raise argparse.ArgumentTypeError(f"{text}: no C or C++ program")
    return found


def _words_agree(word: str, expected: str) -> bool:
    try:
        return math.isclose(float(word), float(expected), rel_tol=TOLERANCE)
    except ValueError:
        return word == expected


def compare(output: str, expected: str) -> None:
    lines = zip_longest(output.splitlines(), expected.splitlines(), fillvalue="")
    for line, wanted in lines:
        words = zip_longest(line.split(), wanted.split(), fillvalue="")
        if not all(_words_agree(*pair) for pair in words):
            raise Failure(f"prints '{line}' instead of '{wanted}'")


def _outputs(trial: Trial, source: Path) -> Iterator[str]:
    program = source.with_suffix("")
    trial.build.link(source, program, [STANDARDS[source.suffix], f"-I{INCLUDE}"])
    for environment in trial.runs:
        yield trial.build.run([program], environment).check("run").stdout


def _unpack_all(path: Path, work: Path) -> dict[str, Path]:
    text = path.read_text("utf-8-sig", "surrogateescape")
    sources = {}
    for target in (None, *references(text)):
        name = target or "sequential"
        sources[name] = work / name / path.name
        sources[name].parent.mkdir()
        sources[name].write_text(unpack(text, target), "utf-8", "surrogateescape")
    return sources


def _disagreements(source: Path, target: str, expected: str) -> Iterator[Failure]:
    for trial in TRIALS[target]:
        try:
            for output in _outputs(trial, source):
                compare(output, expected)
        except Failure as failure:
            yield failure.within(f"{target}: {trial.build.label}")


def _failures(path: Path, work: Path) -> Iterator[Failure]:
    try:
        sources = _unpack_all(path, work)
        (expected,) = _outputs(Trial(STRICT), sources["sequential"])
        if not expected.strip():
            raise Failure("prints nothing to compare")
    except LabelError as error:
        yield Failure(f"label on line {error}")
        return
    except Failure as failure:
        yield failure.within("sequential")
        return
    for target, source in sources.items():
        if target != "sequential":
            yield from _disagreements(source, target, expected)


def check_reference(path: Path, source: Path, target: str) -> list[Failure]:
    """Tries `source` as the reference of the labelled program `path`."""
    with tempfile.TemporaryDirectory() as work:
        sequential = _unpack_all(path, Path(work))["sequential"]
        (expected,) = _outputs(Trial(SEQUENTIAL), sequential)
        return list(_disagreements(source, target, expected))


def check_program(path: Path) -> list[Failure]:
    with tempfile.TemporaryDirectory() as work:
        return list(_failures(path, Path(work)))
