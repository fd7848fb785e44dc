"""Random loop headers."""

from .expressions import Expressions, Index, Scope
from .symbols import INDICES, INT, SIZES, Role, Shape, Symbols


def _bounds(e: Expressions, scope: Scope) -> tuple[str, str, str]:
    """A loop's lower and upper bound, and its extent."""
    s = e.symbols
    low = s.pick({"0": 12, "1": 3, "2": 1, "": 2}) or s.parameter(Role.LOW)
    forms = {"size": 24, "shorter": 3, "constant": 2, "least": 1, "cell": 1}
    if scope.indices:
        forms |= {"lower": 4, "upper": 3, "band": 1, "counted": 2, "listed": 1}
    form = s.pick(forms)
    if form == "constant":
        count = str(s.one_of(3, 8, 17) if scope.indices else s.one_of(8, 17, 64))
        return low, count, count
    if form == "cell":
        cell = s.new_buffer(INT, Shape.CELL, holds_indices=True)
        return low, cell.element([]), "12"
    if form in ("size", "shorter", "least"):
        size = s.parameter(SIZES[len(scope.indices)])
        if form == "least":
            return low, f"MIN({size}, {s.number(5, 40)})", size
        return low, size if form == "size" else f"{size} - 1", size
    outer = e.index(scope)
    i = outer.name
    if form == "lower":
        return low, s.one_of(i, f"{i} + 1"), outer.extent
    if form == "upper":
        return s.one_of(i, f"{i} + 1"), outer.extent, outer.extent
    if form == "band":
        return i, f"MIN({i} + 4, {outer.extent})", outer.extent
    if form == "counted":
        return low, e.lookup(i), "12"
    return e.lookup(i), e.lookup(f"{i} + 1"), "12"


def _advance(s: Symbols, i: str, sign: str, unit: bool) -> str:
    if unit:
        twice = sign * 2
        return s.one_of(f"{i}{twice}", f"{i}{twice}", f"{twice}{i}", f"{i} {sign}= 1")
    step = s.one_of("2", "3", "") or s.parameter(Role.STEP)
    return s.one_of(f"{i} {sign}= {step}", f"{i} = {i} {sign} {step}")


def header(e: Expressions, scope: Scope) -> tuple[str, Index]:
    """A `for` line up to its closing parenthesis, and its index."""
    s = e.symbols
    kind = s.index if s.chance(0.9) else s.pick(INDICES)
    low, high, extent = _bounds(e, scope)
    stem = "ijk"[len(scope.indices)]
    if s.chance(0.7):
        i = s.new_name(stem)
        declared = f"{kind.name} {i}"
    else:
        i = declared = s.new_local(stem, kind, s.one_of(None, 77))
    unit = s.chance(0.8)
    # An unsigned index that counts down may neither reach nor step over zero.
    unsigned = kind.unsigned or s.index.unsigned
    if s.chance(0.8):
        start, sign = low, "+"
        tests = {f"{i} < {high}": 12, f"{i} <= {high}": 3, f"{high} > {i}": 1}
        tests[f"{i} != {high}"] = 2 * unit
    elif unsigned or s.chance(0.3):
        start, sign, unit = high, "-", unit or unsigned
        tests = {f"{i} > {low}": 3, f"{i} != {low}": unit}
    else:
        start, sign = f"{high} - 1", "-"
        tests = {f"{i} >= {low}": 5, f"{low} <= {i}": 1}
    advance = _advance(s, i, sign, unit)
    line = f"for ({declared} = {start}; «tick(), »{s.pick(tests)}; {advance})"
    return line, Index(i, kind, extent)
