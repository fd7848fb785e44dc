"""The programs that a benchmark's command line names."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from .options import existing_file
from .process import Words
from .toolchain import EXACT, annotate

SOURCE_SUFFIXES = (".c", ".cc", ".cpp")


def _is_linked(word: str) -> bool:
    return not word.startswith("-") and word.endswith((*SOURCE_SUFFIXES, ".o", ".a"))


@dataclass(frozen=True)
class Program:
    source: Path
    name: str  # Its path in a folder of programs or references.
    words: list[str]

    def build_words(self) -> list[str]:
        # An annotated copy lies elsewhere, and must find the source's own headers.
        return ["-iquote", str(self.source.parent), *self.words]

    def annotate(self, apb: Path, options: Words, output: Path) -> None:
        flags = [word for word in self.build_words() if not _is_linked(word)]
        annotate(apb, options, self.source, output, [*EXACT, *flags])


def programs(text: str) -> list[Program]:
    folder = Path(text).absolute()
    if folder.is_dir():
        sources = [p for p in sorted(folder.rglob("*")) if p.suffix in SOURCE_SUFFIXES]
        return [Program(p, str(p.relative_to(folder)), []) for p in sources]
    source, *words = [text] if Path(text).is_file() else shlex.split(text)
    return [Program(existing_file(source), Path(source).name, words)]
