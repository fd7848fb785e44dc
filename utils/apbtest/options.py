"""Command-line options that several scripts take."""

import argparse
import os
import sys
from pathlib import Path

from . import ROOT
from .toolchain import BUILDS

CORES = len(os.sched_getaffinity(0))


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not positive")
    return int(text)


def existing_file(text: str) -> Path:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"{text}: no such file")
    return Path(text).absolute()


def _targets(text: str) -> list[str]:
    for target in text.split(","):
        if target not in BUILDS:
            raise argparse.ArgumentTypeError(f"unknown target '{target}'")
    return text.split(",")


def new_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--apb",
        type=existing_file,
        default=str(ROOT / "build/bin/apb"),
        help="the apb command (default: build/bin/apb)",
    )
    return parser


def add_targets(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--targets",
        type=_targets,
        default=",".join(BUILDS),
        help="the targets to check (default: %(default)s)",
    )


def add_benchmark_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--runs", type=positive, default=5, help="runs for each median (default: 5)"
    )
    add_annotate_option(parser)


def add_annotate_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--option",
        action="append",
        default=[],
        help="an option for `apb annotate`, as in --option=--all; may be repeated",
    )


def parse_with_flags(
    parser: argparse.ArgumentParser,
) -> tuple[argparse.Namespace, list[str]]:
    """Parses the command line; the words after `--` are compiler flags."""
    words = sys.argv[1:]
    end = words.index("--") if "--" in words else len(words)
    return parser.parse_args(words[:end]), words[end + 1:]
