"""Reductions into one cell of memory."""

from ..symbols import INT, Type
from .kernel import Forms, Kernel, block, lines
from .updates import update


def _accumulate(k: Kernel, cell: str, operand: str) -> str:
    twist = k.variant([""], ["form", "form", "read"])
    statement = update(k, cell, operand, twist != "form")
    if twist == "read":
        return lines(statement, f"{k.array('n')}[i] = {k.value(cell)};")
    return statement


def pointer(k: Kernel) -> str:
    k.prefer_integers()
    operand = f"{k.input('n')}[i]"
    body = [_accumulate(k, f"(*{k.array('1')})", operand)]
    if k.chance(0.4):
        body.append(update(k, f"{k.array('1')}[0]", operand, is_reduction=True))
    if k.chance(0.3):
        body.append(f"{k.array('n')}[i] = {k.value(operand)};")
    return k.loop(*body)


def member(k: Kernel) -> str:
    kind = k.prefer_integers()
    k.types.append(f"struct totals@ {{ {kind.name} scale, total, count; }};")
    s = k.array("3", Type("struct totals@", kind.tag))
    scale = k.one_of("1", f"{s}->scale", "*scale")
    operand = f"({k.input('n')}[i] + {scale})"
    choice = f"n <= 0 ? NULL : flag ? &{s}->total : &{s}->scale"
    return lines(
        f"const {kind.name} *scale = {choice};" * (scale == "*scale"),
        k.loop(_accumulate(k, f"{s}->total", operand), k.maybe(f"{s}->count++;")),
    )


def conditional(k: Kernel) -> str:
    """The accumulator is null in the calls that never update it."""
    k.prefer_integers()
    operand = f"{k.input('n')}[i]"
    total = k.array("1", needed="n > 0 && flag")
    test = k.one_of("flag", total, "data", "data")
    if test == "data":
        test = f"({k.input('n', INT)}[i] & 63) >= (flag ? {k.one_of(20, 62)} : 64)"
    return k.loop(
        block(f"if ({test})", _accumulate(k, f"(*{total})", operand)),
        k.maybe(f"{k.array('n')}[i] = {k.value(operand)};"),
    )


def element(k: Kernel) -> str:
    k.prefer_integers()
    k.least_m = 1
    source = k.input("n + m")
    if k.chance(0.5):
        body = _accumulate(k, f"{k.array('m')}[row]", f"{source}[i + row]")
        return k.each("row", "m", k.loop(body))
    cells = k.array("n + m")
    # The cell lies just past the elements that the loop reads, or among them.
    at = k.variant(["n", "n + m - 1"], ["n - 1", "n / 2", "m - 1"])
    operand = f"({source}[i] + {cells}[i])"
    return k.loop(update(k, f"{cells}[{at}]", operand, is_reduction=True))


FORMS: Forms = {pointer: 3, member: 2, conditional: 3, element: 3}
