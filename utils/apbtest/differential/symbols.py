"""The types, parameters, buffers and local variables of a random kernel.

Each kernel is printed twice. Its probe is a copy that reports every access and
iteration to the driver; text between « and » appears only there.
"""

import random
import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

T = TypeVar("T")

COLUMNS = 80  # Of an array with fixed rows; more than an ordinary call's sizes.


def kernel_text(text: str) -> str:
    return re.sub("«[^»]*»", "", text)


def probe_text(text: str) -> str:
    return re.sub("[«»]", "", text)


@dataclass(frozen=True)
class Type:
    name: str
    tag: str  # The kind and the width in bits.

    @property
    def real(self) -> bool:
        return self.tag[0] == "f"

    @property
    def unsigned(self) -> bool:
        return self.tag[0] == "u"


BYTE = Type("unsigned char", "u8")
SHORT = Type("short", "i16")
INT = Type("int", "i32")
UNSIGNED = Type("unsigned", "u32")
LONG = Type("long", "i64")
SIZE = Type("size_t", "u64")
FLOAT = Type("float", "f32")
DOUBLE = Type("double", "f64")

INTEGERS = {INT: 6, UNSIGNED: 2, LONG: 2, SHORT: 1, BYTE: 2}
ELEMENTS = {DOUBLE: 9, FLOAT: 3, **INTEGERS}
INDICES = {INT: 12, LONG: 3, UNSIGNED: 2, SIZE: 2, SHORT: 1}


class Place(Enum):
    ARGUMENT = auto()
    MEMBER = auto()  # Of a struct that the kernel gets a pointer to.
    GLOBAL = auto()


class Role(Enum):
    """What a parameter is for, which decides its values. The value is its name."""

    SIZE0 = "n"
    SIZE1 = "m"
    SIZE2 = "p"
    LOW = "lo"
    STEP = "step"
    STRIDE = "inc"
    OFFSET = "off"
    PITCH = "ld"
    COLUMNS = "cols"
    FLAG = "flag"
    FACTOR = "alpha"


SIZES = [Role.SIZE0, Role.SIZE1, Role.SIZE2]


class Shape(Enum):
    CELL = auto()
    FLAT = auto()
    FIXED_ROWS = auto()
    VARIABLE_ROWS = auto()


@dataclass
class Variable:
    """Something that the driver passes to the kernel."""

    name: str
    type: Type
    place: Place

    @property
    def text(self) -> str:
        return f"s->{self.name}" if self.place is Place.MEMBER else self.name

    def declaration(self) -> str:
        return f"{self.type.name} {self.name}"


@dataclass
class Buffer(Variable):
    """Memory that the driver fills: behind a pointer, or a global object."""

    number: int
    shape: Shape
    is_object: bool
    holds_indices: bool  # Its values are small and not negative.
    restrict: bool
    written: bool = False

    def declaration(self) -> str:
        if self.is_object:
            extents = {Shape.CELL: "", Shape.FLAT: f"[{COLUMNS * COLUMNS}]"}
            rows = f"[{COLUMNS}][{COLUMNS}]"
            return super().declaration() + extents.get(self.shape, rows)
        element = ("" if self.written else "const ") + self.type.name
        restrict = "restrict" if self.restrict else ""
        if self.shape is Shape.VARIABLE_ROWS:
            return f"{element} {self.name}[{restrict}][{Role.COLUMNS.value}]"
        pointer = f"*{restrict} {self.name}" if restrict else f"*{self.name}"
        if self.shape is Shape.FIXED_ROWS:
            return f"{element} ({pointer})[{COLUMNS}]"
        return f"{element} {pointer}"

    def element(self, subscripts: list[str]) -> str:
        access = self.text
        if self.shape is Shape.CELL and not self.is_object:
            access = f"*{access}"
        if subscripts:
            access += f"[{subscripts[0]}]"
        if len(subscripts) == 2:
            variable = self.shape is Shape.VARIABLE_ROWS
            columns = Role.COLUMNS.value if variable else COLUMNS
            access += f"[«within({columns}, »{subscripts[1]}«)»]"
        unit = f"*{self.text}" if subscripts else access
        return f"«AT({self.number}, sizeof {unit}, »{access}«)»"


class Dice:
    """The random choices of a seed."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.plainness = 0.0  # How often a choice is simply the likeliest one.

    def chance(self, probability: float) -> bool:
        if self.random.random() < self.plainness:
            return probability > 0.5
        return self.random.random() < probability

    def pick(self, weights: dict[T, int]) -> T:
        if self.random.random() < self.plainness:
            return max(weights, key=weights.__getitem__)
        return self.random.choices(list(weights), list(weights.values()))[0]

    def one_of(self, *choices: T) -> T:
        return self.random.choice(choices)

    def number(self, low: int, high: int) -> int:
        return self.random.randint(low, high)


class Symbols(Dice):
    """A kernel's random choices and names."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.parameters: dict[Role, Variable] = {}
        self.buffers: list[Buffer] = []
        self.locals: list[str] = []
        self.observed: list[tuple[str, Type]] = []
        self.names = 0
        # The kernel's style. Buffers of one type can be made to overlap.
        self.element = self.pick(ELEMENTS)
        self.index = self.pick(INDICES)
        self.places = self.random.choice(
            [{Place.ARGUMENT: 1}] * 3
            + [{Place.ARGUMENT: 1, Place.MEMBER: 3}]
            + [{Place.ARGUMENT: 2, Place.MEMBER: 1, Place.GLOBAL: 3}]
        )
        self.restrict = self.pick({0.0: 8, 0.5: 1, 1.0: 1})
        self.mischief = self.pick({0.0: 4, 0.1: 3, 0.3: 2})
        self.plainness = self.pick({0.0: 5, 0.35: 3, 0.7: 2})

    def mischievous(self) -> bool:
        """Whether to do something that is likely to keep a loop sequential."""
        return self.chance(self.mischief)

    def element_type(self, integer: bool = False) -> Type:
        if self.chance(0.75) and not (integer and self.element.real):
            return self.element
        return self.pick(INTEGERS if integer else ELEMENTS)

    def _linkable(self, name: str, place: Place) -> str:
        return f"{name}_{self.seed}" if place is Place.GLOBAL else name

    def parameter(self, role: Role) -> str:
        if role not in self.parameters:
            place = Place.ARGUMENT if role is Role.COLUMNS else self.pick(self.places)
            kind = self.index if self.chance(0.85) else INT
            kind = DOUBLE if role is Role.FACTOR else kind
            name = self._linkable(role.value, place)
            self.parameters[role] = Variable(name, kind, place)
        return self.parameters[role].text

    def new_buffer(
        self,
        kind: Type,
        shape: Shape,
        place: Place | None = None,
        holds_indices: bool = False,
    ) -> Buffer:
        number = len(self.buffers)
        place = place or self.pick(self.places)
        if shape is Shape.VARIABLE_ROWS:
            self.parameter(Role.COLUMNS)
            place = Place.ARGUMENT
        # The name starts with the element's width, which `plants` relies on.
        name = self._linkable(f"{kind.tag}_{number}", place)
        is_object = place is Place.GLOBAL and (shape is Shape.CELL or self.chance(0.7))
        restrict = place is Place.ARGUMENT and self.chance(self.restrict)
        self.buffers.append(
            Buffer(name, kind, place, number, shape, is_object, holds_indices, restrict)
        )
        return self.buffers[-1]

    def new_name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def new_local(self, stem: str, kind: Type, start: int | None) -> str:
        """Declares a variable before the nests.

        One with a starting value is read after them, and one without is not.
        """
        name = self.new_name(stem)
        if start is None:
            self.locals.append(f"{kind.name} {name};")
        else:
            self.locals.append(f"{kind.name} {name} = {start};")
            self.observed.append((name, kind))
        return name
