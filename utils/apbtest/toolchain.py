"""The ways to annotate a source, and to build and run the result."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from .process import Failure, Outcome, Words, run

CLANG = ("clang-22", "clang++-22")
GCC = ("gcc", "g++")
LLVM_LIB = run(["llvm-config-22", "--libdir"]).check("llvm-config").stdout.strip()
ASAN = run(["gcc", "-print-file-name=libasan.so"]).check("gcc").stdout.strip()

LIBOMP = ("-fopenmp", f"-Wl,-rpath,{LLVM_LIB}")
POLLY = tuple(
    word
    for name in ("", "-parallel", "-omp-backend=LLVM", "-vectorizer=stripmine")
    for word in ("-mllvm", f"-polly{name}")
)
# Without contraction, all compilers round alike.
EXACT = ("-ffp-contract=off",)
CHECKED = ("-w", "-g1", *EXACT)
# libomp reuses the memory of finished tasks, which ThreadSanitizer takes for a race.
RECYCLED = re.compile(r"Location is heap block.*\n +#0 malloc .*\n +#1 .*\(libomp\.so")


@dataclass(frozen=True)
class Build:
    """A compiler with its flags, and the environment that its programs run in."""

    label: str
    compilers: tuple[str, str]  # For C and for C++.
    flags: tuple[str, ...]
    environment: Mapping[str, str] = field(default_factory=dict)

    def _invoke(self, source: Path, words: Words) -> Outcome:
        compiler = self.compilers[source.suffix != ".c"]
        return run([compiler, *self.flags, source, *words]).check("build")

    def compile(self, source: Path, output: Path, flags: Words = ()) -> Outcome:
        return self._invoke(source, [*flags, "-c", "-o", output])

    def link(self, source: Path, program: Path, rest: Words = ()) -> None:
        """Builds `program` from `source` and further sources, objects and flags."""
        self._invoke(source, [*rest, "-lm", "-o", program])

    def run(
        self,
        command: Words,
        environment: Mapping[str, str] | None = None,
        timeout: float | None = 120,
    ) -> Outcome:
        variables = {**self.environment, **(environment or {})}
        outcome = run(command, variables, timeout)
        if not RECYCLED.search(outcome.stderr):
            return outcome
        # The first report hides any others.
        variables["TSAN_OPTIONS"] += ":halt_on_error=0:exitcode=0"
        outcome = run(command, variables, timeout)
        reports = outcome.stderr.split("WARNING: ThreadSanitizer")[1:]
        has_race = not all(RECYCLED.search(report) for report in reports)
        return replace(outcome, status=66) if has_race else outcome


def _threads(count: int) -> dict[str, str]:
    # Waiting threads sleep, because the tests share their cores.
    return {"OMP_NUM_THREADS": str(count), "OMP_WAIT_POLICY": "passive"}


SEQUENTIAL = Build("sequential", CLANG, (*CHECKED, "-O0"))

# How each target's output is checked.
BUILDS = {
    "cpu": [
        Build(
            "Clang with ThreadSanitizer",
            CLANG,
            (*CHECKED, "-O1", "-fsanitize=thread", *LIBOMP),
            {
                **_threads(7),
                # Archer tells ThreadSanitizer about OpenMP's synchronization.
                "OMP_TOOL_LIBRARIES": f"{LLVM_LIB}/libarcher.so",
                "TSAN_OPTIONS": "ignore_noninstrumented_modules=1:halt_on_error=1"
                ":atexit_sleep_ms=0",
            },
        ),
        Build(
            "GCC with OpenMP",
            GCC,
            (*CHECKED, "-O3", "-fopenmp", "-foffload=disable"),
            _threads(2),
        ),
        Build(
            "GCC without OpenMP",
            GCC,
            (*CHECKED, "-O0", "-fsanitize=undefined", "-fno-sanitize-recover"),
        ),
    ],
    "simd": [Build("Clang with SIMD", CLANG, (*CHECKED, "-O3", "-fopenmp-simd"))],
    "gpu": [
        Build(
            "Clang with the host device",
            CLANG,
            (*CHECKED, "-O1", "-fopenmp-targets=x86_64-pc-linux-gnu", *LIBOMP),
            {
                **_threads(4),
                "OMP_NUM_TEAMS": "4",
                # Offloading does not link with -fsanitize=address. Preloaded,
                # it still checks the runtime's copies.
                "LD_PRELOAD": ASAN,
                "ASAN_OPTIONS": "detect_leaks=0:max_malloc_fill_size=10000000",
            },
        ),
        Build(
            "GCC with OpenMP",
            GCC,
            (*CHECKED, "-O1", "-fopenmp", "-foffload=disable"),
            _threads(2),
        ),
    ],
    "acc": [
        Build(
            "GCC with OpenACC",
            GCC,
            (*CHECKED, "-O2", "-fopenacc", "-foffload=disable"),
        )
    ],
}

# With and without the cost model. Tiny caches give small inputs many tiles.
_PLAIN: list[list[str]] = [["--all"], []]
_TINY_TILES = ["--all", "--restructure", "--cache-sizes=256,2048"]
MODES = {
    "cpu": [*_PLAIN, _TINY_TILES, ["--restructure"]],
    "simd": [*_PLAIN, _TINY_TILES],
    "gpu": _PLAIN,
    "acc": _PLAIN,
}


def annotate(
    apb: Path, options: Words, source: Path, output: Path, flags: Words = ()
) -> Outcome:
    output.unlink(missing_ok=True)
    outcome = run([apb, "annotate", *options, source, "-o", output, "--", *flags])
    outcome.check("annotate")
    if not output.exists():
        raise Failure("annotate: no output file")
    return outcome
