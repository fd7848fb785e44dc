"""A reference as lines of code and OpenMP directives that can be altered."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

PRAGMA = re.compile(r"\s*#pragma omp (.*)")
NAME_WORDS = {
    *("target", "teams", "distribute", "parallel", "for", "simd", "loop"),
    *("data", "enter", "exit", "update", "taskloop", "task", "single"),
}


def split_outside_brackets(text: str, separators: str) -> list[str]:
    parts, depth = [""], 0
    for character in text:
        depth += (character in "([") - (character in ")]")
        if depth == 0 and character in separators:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts]


@dataclass(frozen=True)
class Clause:
    name: str
    argument: str | None = None

    def __str__(self) -> str:
        return self.name + ("" if self.argument is None else f"({self.argument})")

    def as_list(self) -> tuple[str, list[str]]:
        """What comes before the colon, with it, and the items after it."""
        parts = split_outside_brackets(self.argument or "", ":")
        if self.name in ("map", "reduction") and len(parts) == 2:
            return f"{parts[0]}: ", split_outside_brackets(parts[1], ",")
        return "", split_outside_brackets(self.argument or "", ",")


@dataclass(frozen=True)
class Directive:
    words: tuple[str, ...]
    clauses: tuple[Clause, ...] = ()

    def __str__(self) -> str:
        return " ".join(["#pragma omp", *self.words, *map(str, self.clauses)])

    def named(self, *names: str) -> tuple[Clause, ...]:
        return tuple(clause for clause in self.clauses if clause.name in names)

    def without(self, *names: str) -> "Directive":
        kept = tuple(clause for clause in self.clauses if clause.name not in names)
        return replace(self, clauses=kept)

    def replacing(self, position: int, *new: Clause) -> "Directive":
        before, after = self.clauses[:position], self.clauses[position + 1:]
        return replace(self, clauses=(*before, *new, *after))

    @property
    def is_on_loop(self) -> bool:
        return self.words[-1] in ("for", "simd", "loop", "taskloop", "distribute")


Line = str | Directive


def _directive(text: str) -> Directive:
    parts = [part for part in split_outside_brackets(text, " ") if part]
    words = [parts.pop(0)]
    while parts and parts[0] in NAME_WORDS and words[0] in NAME_WORDS:
        words.append(parts.pop(0))
    clauses = []
    for part in parts:
        name, bracket, rest = part.partition("(")
        clauses.append(Clause(name, rest[:-1] if bracket else None))
    return Directive(tuple(words), tuple(clauses))


def parse(text: str) -> list[Line]:
    lines: list[Line] = []
    for line in text.replace("\\\n", " ").splitlines():
        pragma = PRAGMA.fullmatch(re.sub(r"\bif \(", "if(", line))
        lines.append(_directive(pragma[1]) if pragma else line)
    return lines


def directives(lines: list[Line]) -> Iterator[tuple[int, Directive]]:
    for position, line in enumerate(lines):
        if isinstance(line, Directive):
            yield position, line


def render(lines: list[Line]) -> str:
    return "\n".join(map(str, lines)) + "\n"
