"""Statements that update a cell of a reduction."""

from ..symbols import UNSIGNED
from .kernel import Kernel

# {s} is the cell and {x} a value.
ANY_TYPE = [
    "{s} += {x};",
    "{s} += {x};",
    "{s} += 1;",
    "++{s};",
    "{s} -= {x};",
    "{s} = {x} + {s};",
    "{s} += {x}; {s} -= 2;",
    "{s} *= {x} > 20 ? -1 : 1;",
    "if ({x} > {s}) {s} = {x};",
    "if ({x} <= {s}) {s} = {x};",
    "{s} = MIN({s}, {x});",
    "{s} = MAX({x}, {s});",
]
BITWISE = ["{s} &= ~(1 << ({x} & 15));", "{s} |= 1 << ({x} & 15);", "{s} ^= {x};"]
NEAR_MISSES = [
    "{s} = {x} - {s};",
    "{s} = {s} / 2 + {x};",
    "if ({s} < 50) {s} += {x};",
    "if (i % 4) {s} += {x}; else {s} = 1;",
    "if (i % 3) {s} += {x}; else {s} *= -1;",
    "if ({x} > {s}) {s} = {x} + 1;",
    "if ({x} > {s}) {s} = {x}; else {s} -= 1;",
    "{s} = {x};",
]


def update(k: Kernel, cell: str, operand: str, is_reduction: bool) -> str:
    forms = NEAR_MISSES
    if is_reduction:
        forms = ANY_TYPE + BITWISE * (not k.element.real)
        forms += ["{s} *= {x} | 1;"] * 3 * (k.element == UNSIGNED)
    return k.random.choice(forms).format(s=cell, x=k.value(operand))
