"""Checks many seeds with one translation unit, and blames failures on seeds."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ..process import Failure, Words
from ..toolchain import (
    BUILDS,
    CHECKED,
    CLANG,
    EXACT,
    MODES,
    SEQUENTIAL,
    Build,
    annotate,
)
from . import families, program, restrictify
from .forms.kernel import EXIT_STATUS
from .plants import PLANTS

# The original kernels run under sanitizers, which checks the generator itself.
REFERENCE = Build(
    "original",
    CLANG,
    (*CHECKED, "-O0", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
    {"ASAN_OPTIONS": "detect_leaks=0"},
)
# Undefined behaviour in a probe calls the driver's `reject`.
PROBE_FLAGS = [
    f"-I{program.RUNTIME}",
    "-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift,"
    "float-cast-overflow,pointer-overflow",
    "-fsanitize-trap=all",
    "-ftrap-function=reject",
]
RESULTS = re.compile(r"^seed (\d+)\n(.*?)^end\n", re.M | re.S)

Comparison = Callable[[list[int]], None]  # Of some seeds with their originals.


@dataclass(frozen=True)
class Settings:
    apb: Path
    targets: list[str]
    plant: str | None
    family: str | None  # Of all seeds, if they are not to choose their own.
    runtime: list[Path]  # The object files of runtime/*.c.


@dataclass
class Report:
    failures: dict[int, Failure] = field(default_factory=dict)  # Each seed's first.
    annotated: Counter[str] = field(default_factory=Counter)  # By apb's options.
    regions: Counter[str] = field(default_factory=Counter)  # Likewise.
    versioned: Counter[str] = field(default_factory=Counter)  # Nests, by route.
    calls: int = 0
    tally: families.Tally = field(default_factory=families.Tally)

    def add(self, other: "Report") -> None:
        self.failures |= other.failures
        self.annotated.update(other.annotated)
        self.regions.update(other.regions)
        self.versioned.update(other.versioned)
        self.calls += other.calls
        self.tally.add(other.tally)


def build_runtime(folder: Path) -> list[Path]:
    objects = []
    for source in sorted(program.RUNTIME.glob("*.c")):
        objects.append(folder / f"{source.stem}.o")
        SEQUENTIAL.compile(source, objects[-1], ["-O2"])
    return objects


def _has_region(kernel: str) -> bool:
    # Each OpenACC kernel has `acc data`, so that says nothing about regions.
    return bool(re.search("#pragma omp (parallel(?! for)|target data)", kernel))


def _difference(expected: str, actual: str) -> Failure:
    wrong = [
        f"expected {want}\n     got {got}"
        for want, got in zip(expected.splitlines(), actual.splitlines())
        if want != got
    ]
    return Failure("results differ from the original's", "\n".join(wrong))


class Batch:
    """Some seeds of one language, with their files in one folder."""

    def __init__(self, seeds: list[int], settings: Settings, work: Path) -> None:
        self.settings = settings
        self.work = work
        self.programs = {n: families.generate(n, settings.family) for n in seeds}
        is_cxx = self.programs[seeds[0]].family == program.CXX
        self.suffix, self.flags = (".cpp", ["-std=c++20"]) if is_cxx else (".c", [])
        self.driver = work / "driver.o"
        self.expected: dict[int, str] = {}
        self.checked: set[tuple[str, str]] = set()  # Targets and kernels.
        self.report = Report()

    def write(self, name: str, text: str) -> Path:
        (self.work / name).write_text(text)
        return self.work / name

    def fail(self, seed: int, step: str, failure: Failure) -> None:
        self.report.failures.setdefault(seed, failure.within(step))

    def execute(
        self, build: Build, source: Path, seeds: list[int]
    ) -> Iterator[tuple[int, str | Failure]]:
        """Gives each seed's results. After a crash or exit, goes on with the next."""
        executable = self.work / "program"
        rest: Words = [*self.flags, self.driver, *self.settings.runtime]
        build.link(source, executable, rest)
        while seeds:
            # A whole batch under ThreadSanitizer takes minutes on a busy machine.
            outcome = build.run([executable, *map(str, seeds)], timeout=600)
            results = [text for _, text in RESULTS.findall(outcome.stdout)]
            if outcome.stdout.endswith("exited\nend\n") and results:
                if outcome.status != EXIT_STATUS:
                    results[-1] = outcome.failure("run")
            elif outcome.status != 0 or len(results) < len(seeds):
                results = [*results[: len(seeds) - 1], outcome.failure("run")]
            yield from zip(seeds, results)
            seeds = seeds[len(results):]

    def run_originals(self) -> None:
        programs = list(self.programs.values())
        driver = self.write("driver.c", program.driver_file(programs))
        SEQUENTIAL.compile(driver, self.driver, PROBE_FLAGS)
        source = self.write(f"kernel{self.suffix}", program.kernel_file(programs))
        for seed, result in self.execute(REFERENCE, source, list(self.programs)):
            if isinstance(result, Failure):
                self.fail(seed, REFERENCE.label, result)
            else:
                self.expected[seed] = result
                self.report.calls += result.count("call ")

    def annotate(self, options: list[str], seeds: list[int]) -> tuple[str, list[int]]:
        """The annotated file, and the seeds whose kernels changed."""
        text = program.kernel_file([self.programs[seed] for seed in seeds])
        output = self.work / f"annotated{self.suffix}"
        source = self.write(f"input{self.suffix}", text)
        annotate(self.settings.apb, options, source, output, [*EXACT, *self.flags])
        text = output.read_text()
        _, kernels = program.split_kernels(text)
        if list(kernels) != seeds:
            raise Failure("annotate: the comments between the kernels are lost")
        return text, [n for n in seeds if kernels[n] != self.programs[n].kernel]

    def expect_originals(
        self, step: str, build: Build, source: Path, seeds: list[int]
    ) -> None:
        for seed, result in self.execute(build, source, seeds):
            if isinstance(result, str) and result != self.expected[seed]:
                result = _difference(self.expected[seed], result)
            if isinstance(result, Failure):
                self.fail(seed, step, result)

    def compare(self, target: str, options: list[str], seeds: list[int]) -> None:
        """Raises a Failure only for a step that cannot tell the seeds apart."""
        step = " ".join(options)
        text, changed = self.annotate(options, seeds)
        if self.settings.plant:
            text = PLANTS[self.settings.plant](text)
        prelude, kernels = program.split_kernels(text)
        # Another mode may have given the same text.
        new = [seed for seed in changed if (target, kernels[seed]) not in self.checked]
        mode = "".join(word[1:] for word in options if "=" not in word)
        source = self.write(
            f"{target}{mode}{self.suffix}",
            program.join_kernels(prelude, {seed: kernels[seed] for seed in new}),
        )
        for build in BUILDS[target]:
            passing = [seed for seed in new if seed not in self.report.failures]
            if not passing:
                break
            try:
                self.expect_originals(f"{step}: {build.label}", build, source, passing)
            except Failure as failure:
                raise failure.within(build.label) from None
        self.checked.update((target, kernels[seed]) for seed in new)
        counted = new if "--restructure" in step else changed
        self.report.annotated[step] += len(counted)
        self.report.regions[step] += sum(_has_region(kernels[n]) for n in counted)
        for seed in changed:
            self.report.tally.note_annotated(self.programs[seed], kernels[seed])

    def compare_restrictified(self, route: str, seeds: list[int]) -> None:
        text = program.kernel_file([self.programs[seed] for seed in seeds])
        source = self.write(f"input{self.suffix}", text)
        plugins = self.settings.apb.resolve().parent.parent / "lib"
        output = self.work / "restrictified.o"
        remarks = restrictify.ROUTES[route](plugins, source, output, self.flags)
        self.expect_originals(route, SEQUENTIAL, output, seeds)
        self.report.versioned[route] += restrictify.count_versions(remarks)

    def bisect(self, step: str, compare: Comparison, seeds: list[int]) -> None:
        """Compares; where annotating or building fails, tries each half alone."""
        try:
            compare(seeds)
        except Failure as failure:
            known = len(self.report.failures)
            if len(seeds) > 1:
                self.bisect(step, compare, seeds[: len(seeds) // 2])
                self.bisect(step, compare, seeds[len(seeds) // 2:])
                failure = failure.within(f"with seeds {seeds[0]}:{seeds[-1] + 1}")
            if len(self.report.failures) == known:
                self.fail(seeds[0], step, failure)

    def steps(self, target: str) -> Iterator[tuple[str, Comparison]]:
        if target == restrictify.TARGET:
            for route in restrictify.ROUTES:
                yield route, partial(self.compare_restrictified, route)
        else:
            for mode in MODES[target]:
                options = [f"--target={target}", *mode]
                yield " ".join(options), partial(self.compare, target, options)

    def check(self) -> Report:
        self.report.tally.note_generated(self.programs.values())
        self.run_originals()
        for target in self.settings.targets:
            for step, compare in self.steps(target):
                seeds = [n for n in self.programs if n not in self.report.failures]
                if seeds:
                    self.bisect(step, compare, seeds)
        return self.report
