"""The arrays, helpers and random choices of a form, and pieces of its text.

Every kernel takes the sizes `n` and `m`, and a `flag`. In its text, `@` ends the
names that must be unique among the seeds of a file.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from ..symbols import BYTE, DOUBLE, FLOAT, INT, LONG, SIZE, UNSIGNED, Dice, Type

WIDEST = 66  # The largest `m`.
EXIT_FLAG = 2  # The `flag` of the call that makes a kernel exit.
EXIT_STATUS = 3


class Storage(Enum):
    ARGUMENT = auto()
    GLOBAL_POINTER = auto()
    GLOBAL_ARRAY = auto()


@dataclass(frozen=True)
class Array:
    """A `struct array` of runtime/forms.h, and its name in the kernel."""

    name: str
    type: Type
    length: str
    meaning: str
    limit: str
    storage: Storage
    const: bool


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)


def block(head: str, *body: str) -> str:
    return lines(f"{head} {{", *body, "}")


def main_loop(head: str, *body: str) -> str:
    """The loop that a form is about, marked for `main_loop_is_annotated`."""
    return lines("// Main loop", block(head, "// Body", *body))


def main_loop_is_annotated(text: str) -> bool:
    return "#pragma" in "".join(re.findall("// Main loop.*?// Body", text, re.S))


def observe(kind: Type, *values: str) -> str:
    function = "observe_real" if kind.real else "observe_integer"
    return lines(*[f"{function}({value});" for value in values])


class Kernel(Dice):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.near_miss = self.chance(1 / 3)
        self.element = self.pick({DOUBLE: 6, FLOAT: 1, INT: 4, LONG: 1, UNSIGNED: 2})
        self.index = self.pick({INT: 8, LONG: 2, UNSIGNED: 1, SIZE: 2})
        self.arrays: list[Array] = []
        self.types: list[str] = []  # Declarations that the driver needs too.
        self.definitions: list[str] = []  # These precede the kernel.
        self.preparations: list[str] = []  # The driver's, before each call.
        # What the driver may pass.
        self.least_n = 0 if self.index.unsigned else -5
        self.most_n = 30000
        self.large_n = 0  # If set, there are always large calls, with this `n`.
        self.least_m = 0
        self.may_overlap = True
        self.exits = False

    def variant(self, benign: list[str], near_misses: list[str]) -> str:
        return self.random.choice(near_misses if self.near_miss else benign)

    def maybe(self, text: str, probability: float = 0.5) -> str:
        return text if self.chance(probability) else ""

    def prefer_integers(self) -> Type:
        """Changes most real elements, whose sums may not be reordered."""
        if self.element.real and self.chance(0.8):
            self.element = self.one_of(INT, INT, LONG, UNSIGNED)
        return self.element

    def array(
        self,
        length: str,
        kind: Type | None = None,
        *,
        needed: str = "n > 0",
        meaning: str = "VALUES",
        limit: str = "0",
        storage: Storage | None = None,
        const: bool = False,
    ) -> str:
        """Declares an array, which is null in the calls where it is not `needed`."""
        kind = kind or self.element
        storage = storage or self.pick({Storage.ARGUMENT: 9, Storage.GLOBAL_POINTER: 1})
        # The name starts with the element's width, which `plants` relies on.
        name = f"{kind.tag}_{len(self.arrays)}" + "@" * (storage != Storage.ARGUMENT)
        if storage is not Storage.GLOBAL_ARRAY:
            length = f"{needed} ? MAX({length}, 0) : -1"
        self.arrays.append(Array(name, kind, length, meaning, limit, storage, const))
        return name

    def input(self, length: str, kind: Type | None = None) -> str:
        return self.array(length, kind, const=self.chance(0.7))

    def index_type(self) -> Type:
        return self.pick({INT: 5, UNSIGNED: 2, SIZE: 2, BYTE: 2})

    def indices(self, length: str, limit: str, kind: Type | None = None) -> str:
        if limit == "m":
            self.least_m = 1
        kind = kind or self.index_type()
        return self.array(length, kind, meaning="INDICES", limit=limit)

    def value(self, first: str, *others: str, kind: Type | None = None) -> str:
        """An expression of all operands. A signed one lies within ±100."""
        kind = kind or self.element
        factors = ["", " * 0.5", " * 0.75"] if kind.real else ["", " * 3"]
        text = first + self.random.choice(factors)
        for other in others:
            text += f" {self.one_of('+', '+', '-')} {other}"
        if kind.real or kind.unsigned:
            return f"({text} + {self.number(1, 9)})"
        return f"(({text}) {self.one_of('% 97', '% 31', '& 63')})"

    def condition(self, element: str) -> str:
        tests = [f"{element} > {self.one_of(0, 20, 90)}", f"{element} < 30"]
        return self.one_of(*tests, *tests, f"i % {self.number(2, 5)} == 1")

    def each(self, name: str, count: str, *body: str, start: str = "0") -> str:
        head = f"for ({self.index.name} {name} = {start}; {name} < {count}; {name}++)"
        return block(head, *body)

    def loop(self, *body: str) -> str:
        """The main loop, in which `i` takes each value from 0 to below `n`."""
        index = self.index.name
        shape = self.pick({"up": 14, "outside": 2, "down": 2, "while": 1})
        if shape == "down" and not self.index.unsigned:
            return main_loop(f"for ({index} i = n - 1; i >= 0; i--)", *body)
        if shape == "while" and "continue" not in lines(*body):
            loop = main_loop("while (i < n)", *body, "i++;")
            return lines(f"{index} i = 0;", loop)
        if shape == "outside":
            return lines(f"{index} i;", main_loop("for (i = 0; i < n; i++)", *body))
        return main_loop(f"for ({index} i = 0; i < n; i++)", *body)

    def define(self, signature: str, *body: str) -> None:
        linkage = self.one_of("static ", "static ", "static inline ", "")
        self.definitions.append(block(linkage + signature, *body))


Forms = dict[Callable[[Kernel], str], int]  # With their weights.
