"""Single changes to a reference that are meant to change its meaning."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .directives import Clause, Directive, Line, directives, split_outside_brackets

# These say how work is spread, and not what is computed.
ADVICE = ("schedule", "dist_schedule", "grainsize", "num_tasks", "simdlen", "final")
LISTS = ("private", "firstprivate", "lastprivate", "reduction", "map", "to", "from")
OTHER_OPERATOR = {"+": "*", "-": "*", "*": "+", "max": "min", "min": "max"}
OTHER_OPERATOR |= {"&": "|", "|": "&", "^": "|", "&&": "||", "||": "&&"}
WEAKER_MAPS = {"to": ["alloc"], "from": ["alloc"], "tofrom": ["to", "from"]}
ON_DEPENDENT_LOOP = {
    "cpu": ("parallel", "for"),
    "simd": ("simd",),
    "gpu": ("parallel", "for"),
}


@dataclass(frozen=True)
class Mutant:
    change: str  # Its kind, and perhaps a colon and the details.
    position: int
    line: Line

    def apply(self, lines: list[Line]) -> list[Line]:
        return [*lines[: self.position], self.line, *lines[self.position + 1:]]


def _shorter(item: str) -> Iterator[str]:
    """The first dimension, without its last element and without its first."""
    base, _, rest = item.partition("[")
    depth = 1
    for end, character in enumerate(rest):
        depth += (character == "[") - (character == "]")
        if depth == 0:
            bounds = split_outside_brackets(rest[:end], ":")
            if len(bounds) == 2 and bounds[1] not in ("", "1"):
                lower, length = bounds[0] or "0", f"({bounds[1]}) - 1"
                yield f"{base}[{lower} : {length}{rest[end:]}"
                yield f"{base}[({lower}) + 1 : {length}{rest[end:]}"
            return


def _item_changes(clause: Clause) -> Iterator[tuple[str, list[Clause]]]:
    head, items = clause.as_list()
    word = head.rstrip(": ")
    for item in items:
        others = ", ".join(other for other in items if other != item)
        kept = [Clause(clause.name, head + others)] if others else []
        name = Clause(clause.name, head + item)
        yield f"drop a clause: {name}", kept
        for short in _shorter(item):
            changed = Clause(clause.name, head + short)
            yield f"shorten a section: {changed}", [*kept, changed]
        if clause.name == "reduction" and word in OTHER_OPERATOR:
            changed = Clause("reduction", f"{OTHER_OPERATOR[word]}: {item}")
            yield f"change an operator: {changed}", [*kept, changed]
        for weaker in WEAKER_MAPS.get(word, []) if clause.name == "map" else []:
            changed = Clause("map", f"{weaker}: {item}")
            yield f"weaken a clause: {name} to {weaker}", [*kept, changed]
        if clause.name in ("firstprivate", "lastprivate") and ":" not in item:
            yield f"weaken a clause: {name}", [*kept, Clause("private", item)]


def _weaker_for_task(clause: Clause) -> Iterator[Clause]:
    kind, _, items = (clause.argument or "").partition(":")
    if clause.name == "shared":
        yield Clause("private", clause.argument)
    elif clause.name == "depend" and kind.strip() in ("out", "inout"):
        yield Clause("depend", f"in:{items}")


def _changes(directive: Directive) -> Iterator[tuple[str, Line]]:
    if directive.words[0] in ("declare", "end"):
        return
    if not directive.is_on_loop:
        yield f"drop a directive: {' '.join(directive.words)}", ""
    if directive.words[0] == "atomic":
        return
    for position, clause in enumerate(directive.clauses):
        if clause.name in LISTS:
            for change, clauses in _item_changes(clause):
                yield change, directive.replacing(position, *clauses)
        elif clause.name not in (*ADVICE, "nowait"):
            yield f"drop a clause: {clause}", directive.replacing(position)
        for weaker in _weaker_for_task(clause) if directive.words == ("task",) else []:
            yield f"weaken a clause: {clause}", directive.replacing(position, weaker)


def mutants(lines: list[Line], target: str) -> Iterator[Mutant]:
    for position, directive in directives(lines):
        for change, line in _changes(directive):
            yield Mutant(change, position, line)
    for position, line in enumerate(lines[:-1]):
        is_reason = re.match(r"\s*// sequential: ", str(line))
        if is_reason and re.match(r"\s*for \(", str(lines[position + 1])):
            added = Directive(ON_DEPENDENT_LOOP[target])
            yield Mutant("annotate a dependent loop", position, added)
