"""The calls that the driver makes of a kernel."""

from dataclasses import dataclass

from .symbols import BYTE, SIZES, Buffer, Role, Shape, Symbols

INT_MIN = -(2**31)
# Sizes that pass the cost model's thresholds, by the number of sizes in use.
LARGE = {1: [30000], 2: [60, 1000], 3: [20, 10, 300]}


@dataclass(frozen=True)
class Call:
    """A `struct call` of runtime/driver.h."""

    values: dict[Role, int]
    overlap: str = "DISJOINT"
    host: int = 0
    guest: int = 0
    shift: int = 0


def _used_sizes(s: Symbols) -> list[Role]:
    return [role for role in SIZES if role in s.parameters]


def _values(s: Symbols, sizes: dict[Role, int], plain: bool) -> dict[Role, int]:
    """Values for all roles. Plain ones are those that should pass a guard."""
    sizes = {role: s.number(2, 7) for role in SIZES} | sizes
    widest = max(sizes[role] for role in _used_sizes(s) or SIZES)
    row = sizes[s.one_of(*_used_sizes(s)[-2:], Role.SIZE1)]
    return sizes | {
        Role.LOW: s.number(0 if plain else -2, 2),
        Role.STEP: s.number(1, 3),
        Role.STRIDE: s.number(1, 3) if plain else s.one_of(0, 0, -1, -2, 1),
        Role.OFFSET: s.number(0, 3) if plain else s.one_of(-1, 1, row - 1, row),
        Role.PITCH: widest + 5 if plain else s.one_of(row, row - 1, row + 1, 0, -row),
        Role.COLUMNS: max(widest, 64 * (not _used_sizes(s)), 17) + 8,
        Role.FLAG: s.number(0, 1),
        Role.FACTOR: s.one_of(-2, 1, 3),
    }


def _ordinary(s: Symbols, plain: bool = True) -> dict[Role, int]:
    """Small sizes, of which one may be long enough to fill vectors and threads."""
    sizes = {}
    if _used_sizes(s) and s.chance(0.5):
        sizes[s.random.choice(_used_sizes(s))] = s.number(17, 66)
    return _values(s, sizes, plain)


def _may_overlap(host: Buffer, guest: Buffer) -> bool:
    """Whether C allows `guest` to point into `host`."""
    if guest is host or guest.is_object:
        return False
    if host.is_object and host.shape is Shape.FIXED_ROWS:
        return False
    if (host.restrict or guest.restrict) and (host.written or guest.written):
        return False
    # A NaN's bytes depend on the compiler, so reals are not read as bytes.
    return guest.type == host.type or (guest.type == BYTE and not host.type.real)


def _overlapping(s: Symbols, large: dict[Role, int] | None) -> list[Call]:
    pairs = [(a, b) for a in s.buffers for b in s.buffers if _may_overlap(a, b)]
    if not pairs:
        return []
    weights = [4 if a.written or b.written else 1 for a, b in pairs]
    layouts = ["SHIFTED", "AT_START", "AT_END", "AT_START", "AT_END", "ADJACENT"]
    plans = [(_ordinary(s), layout, 0) for layout in layouts]
    for shift in (s.one_of(-1, 1), s.number(-9, 9), s.number(-70, 70)):
        plans.append((_ordinary(s), "SHIFTED", shift))
    if large:
        plans.append((large, s.one_of("AT_START", "AT_END", "SHIFTED"), 1))
    calls = []
    for values, layout, shift in plans:
        host, guest = s.random.choices(pairs, weights)[0]
        calls.append(Call(values, layout, host.number, guest.number, shift))
    return calls


def plan(s: Symbols) -> list[Call]:
    used = _used_sizes(s)
    calls = [Call(_ordinary(s, plain)) for plain in (True, True, False, False)]
    for role in used:
        for size in (0, s.one_of(-1, -5, INT_MIN), 1):
            if size >= 0 or not s.parameters[role].type.unsigned:
                calls.append(Call(_values(s, {role: size}, plain=True)))
    large = None
    if used and s.chance(0.25):
        large = _values(s, dict(zip(used, LARGE[len(used)])), plain=True)
        calls.append(Call(large))
    return calls + _overlapping(s, large)
