"""Random statements that carry scalars across iterations or out of a loop."""

from .expressions import Expressions, Scope
from .symbols import (
    DOUBLE,
    FLOAT,
    INT,
    INTEGERS,
    LONG,
    UNSIGNED,
    Place,
    Role,
    Shape,
    Type,
)

# {s} is the accumulator, {x} a value and {c} a condition.
EXTREMES = [
    "if ({x} > {s}) {s} = {x};",
    "if ({s} >= {x}) {s} = {x};",
    "{s} = {x} < {s} ? {x} : {s};",
    "{s} = MAX({s}, {x});",
]
SUMS = ["{s} += {x};", "{s} = {s} + {x};", "{s} = {x} + {s};", "{s} -= {x};"]
INTEGER_REDUCTIONS = [
    *SUMS,
    *EXTREMES,
    "if ({c}) {s} += {x};",
    "if ({c}) ++{s};",
    "{s} += {x}; {s} -= 3;",
    "{s} *= ({x} & 2) ? -1 : 1;",
    "{s} &= {x} | 0x55;",
    "{s} |= {x} & 0x1f3;",
    "{s} ^= {x};",
    "{s} = {s} && {x} != 7;",
    "{s} = {s} || {x} == 7;",
    "if ({x} == 7) {s} = 1;",
    "if ({x} > 90) {s} = 0;",
]
NEAR_MISSES = [
    "{s} = {x} - {s};",
    "{s} = {s} / 2 + {x};",
    "{s} += {x}; {s} ^= 5;",
    "{s} += {x} + ({s} & 1);",
    "{s} = ({s} + {x}) % 1000;",
    "{s} = !{s} || {x} == 7;",
    "{s} = (signed char){s} + {x};",
    "{s} += ({x} & 7) * 0.4 - 1;",
    "if ({s} < 50) {s} += {x};",
    "if ({c}) {s} += {x}; else {s} |= 8;",
    "if ({c}) {s} = 0; else {s} += 1;",
    "if ({x} > {s}) {s} = {x} + 1;",
    "if ({x} > {s}) {s} = {x}; else {s} -= 1;",
    "if ((unsigned char){x} > {s}) {s} = {x};",
]


def _accumulator(e: Expressions, kind: Type) -> str:
    s = e.symbols
    place = s.pick({None: 7, Place.GLOBAL: 2, Place.ARGUMENT: 1})
    if place is None:
        return s.new_local("acc", kind, s.one_of(0, 1, 5, -1, 100))
    cell = s.new_buffer(kind, Shape.CELL, place)
    cell.written = True
    return cell.element([])


def reduction(e: Expressions, scope: Scope) -> list[str]:
    s = e.symbols
    if s.chance(0.15):
        kind = s.one_of(DOUBLE, FLOAT)
        forms = SUMS + EXTREMES
    else:
        kind = s.element_type(integer=True)
        forms = NEAR_MISSES if s.mischievous() else INTEGER_REDUCTIONS
    if kind == UNSIGNED and s.chance(0.3):
        forms = ["{s} *= {x} | 1;", "{s} = ({x} | 1) * {s};"]
    if kind == LONG and s.chance(0.3):
        forms = ["add_to(&{s}, {x});"]
    form = s.random.choice(forms)
    name = _accumulator(e, kind)
    condition = e.condition(scope) if "{c}" in form else ""
    value = e.value(scope, kind) if "{x}" in form else ""
    lines = [form.format(s=name, x=value, c=condition)]
    if s.mischievous():
        lines.append(f"{e.target(scope, not kind.real)[0]} = {name};")
    return lines


def position_of_extreme(e: Expressions, scope: Scope) -> list[str]:
    s = e.symbols
    best, where = s.new_local("best", INT, 0), s.new_local("where", LONG, -1)
    value, index = e.value(scope, INT, 0), e.index(scope).name
    test = s.one_of(">", ">=", "<")
    return [f"if ({value} {test} {best}) {{ {best} = {value}; {where} = {index}; }}"]


def last_value(e: Expressions, scope: Scope) -> list[str]:
    s = e.symbols
    kind = s.element_type()
    name = s.new_local("last", kind, -1)
    line = f"{name} = {e.value(scope, kind)};"
    if s.mischievous():
        return [f"{e.target(scope, not kind.real)[0]} = {name};", line]
    return [f"if ({e.condition(scope)}) {line}" if s.chance(0.4) else line]


def counter(e: Expressions, scope: Scope) -> list[str]:
    """A second counter, and a store at it."""
    s = e.symbols
    kind = s.index if s.chance(0.8) else s.pick(INTEGERS)
    name = s.new_local("at", kind, s.number(0, 3))
    buffer = s.new_buffer(s.element_type(), Shape.FLAT)
    buffer.written = True
    value = e.value(scope, buffer.type)
    if s.chance(0.3):
        line = f"{buffer.element([name + '++'])} = {value};"
        return [f"if ({e.condition(scope)}) {line}" if s.mischievous() else line]
    step = s.one_of("1", "2", "") or s.parameter(Role.STRIDE)
    sign = "-" if not kind.unsigned and not buffer.is_object and s.chance(0.2) else "+"
    advance = f"{name} {sign}= {step};"
    if s.mischievous():
        advance = s.one_of(
            f"if ({e.condition(scope)}) {advance}", f"{name} = {e.index(scope).name};"
        )
    lines = [f"{buffer.element([name])} {s.one_of('=', '+=')} {value};", advance]
    s.random.shuffle(lines)
    return lines
