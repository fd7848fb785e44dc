"""What the device benchmarks share: their programs, inputs and builds."""

import argparse
from dataclasses import dataclass
from pathlib import Path

from . import ROOT, options
from .collection import INCLUDE, STANDARDS
from .process import Words, run
from .programs import Program, programs
from .speeds import SEQUENTIAL
from .toolchain import CLANG, EXACT, LIBOMP, Build

PARTS = ROOT / "benchmarks/gpu"
APB_TARGETS = {"apb": "gpu", "acc": "acc"}
OPTIMIZED = ("-O3", *EXACT)
HOST_DEVICE = Build(
    "Clang with the host device",
    CLANG,
    (*OPTIMIZED, "-fopenmp-targets=x86_64-pc-linux-gnu", *LIBOMP),
    {"OMP_TARGET_OFFLOAD": "mandatory"},
)


@dataclass(frozen=True)
class Subject:
    """A program with its input, and with its reference if it has one."""

    program: Program
    arguments: list[str]
    reference: Path | None

    def has(self, tool: str) -> bool:
        return tool != "reference" or self.reference is not None

    def link(
        self,
        tool: str,
        build: Build,
        args: argparse.Namespace,
        executable: Path,
        rest: Words = (),
    ) -> None:
        """An annotated source stays beside the executable."""
        source = self.program.source
        if tool in APB_TARGETS:
            source = executable.with_suffix(source.suffix)
            chosen = [f"--target={APB_TARGETS[tool]}", *args.option]
            self.program.annotate(args.apb, chosen, source)
        elif tool != SEQUENTIAL and self.reference:
            source = self.reference
        build.link(source, executable, [*self.program.build_words(), *rest])


def add_options(parser: argparse.ArgumentParser, size: str) -> None:
    add = parser.add_argument
    add("programs", nargs="*", type=programs, metavar="PROGRAM")
    add("--reference", type=Path, metavar="DIR", help="the programs with directives")
    add("--only", action="append", default=[], metavar="GLOB", help="these programs")
    add("--exclude", action="append", default=[], metavar="GLOB", help="not programs")
    add("--argument", action="append", default=[], help="for each run")
    add(
        "--size",
        choices=["small", "timing", "card"],
        default=size,
        help="the input of the collection's programs (default: %(default)s)",
    )
    options.add_annotate_option(parser)


def _card_sizes() -> dict[str, list[str]]:
    lines = (PARTS / "sizes.txt").read_text("utf-8").splitlines()
    rows = [line.partition("#")[0].split() for line in lines]
    return {row[0]: row[1:] for row in rows if row}


def _collection(size: str, work: Path) -> list[Program]:
    run([ROOT / "utils/unpack-collection", INCLUDE.parent, work]).check("unpack")
    flags = [f"-I{INCLUDE}"]
    if size == "card":
        flags += ["-include", str(PARTS / "sizes.h")]
    return [
        Program(each.source, each.name, [STANDARDS[each.source.suffix], *flags])
        for each in programs(str(work / "sequential"))
        if (work / "gpu" / each.name).exists()
    ]


def subjects(args: argparse.Namespace, common: list[str], work: Path) -> list[Subject]:
    """The chosen programs. By default they are the collection, unpacked in `work`."""
    found = [program for group in args.programs for program in group]
    references, inputs = args.reference, {}
    if not args.programs:
        found, references = _collection(args.size, work), references or work / "gpu"
        sizes = _card_sizes() if args.size == "card" else {}
        if args.size != "small":
            inputs = {p.name: ["timing", *sizes.get(p.name, [])] for p in found}

    def matches(program: Program, globs: list[str]) -> bool:
        return any(Path(program.name).match(glob) for glob in globs)

    return [
        Subject(
            Program(each.source, each.name, [*each.words, *common]),
            [*inputs.get(each.name, []), *args.argument],
            references / each.name if references else None,
        )
        for each in found
        if matches(each, args.only or ["*"]) and not matches(each, args.exclude)
    ]
