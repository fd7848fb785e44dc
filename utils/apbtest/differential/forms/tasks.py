"""Recursions, nests of calls on blocks, and sequences of calls."""

from ..symbols import UNSIGNED
from .kernel import Forms, Kernel, block, lines, observe


def _define_sweep(k: Kernel, reach: str = "0") -> None:
    """`sweep@` updates `count` elements in order, and reads `reach` further on."""
    t, index = k.element.name, k.index.name
    value = k.value("last", f"from[i + {reach}]")
    k.define(
        f"void sweep@({t} *to, const {t} *from, {index} count)",
        f"{t} last = 1;",
        k.each("i", "count", f"last = to[i] = {value};"),
    )


def _combination(k: Kernel, first: str, end: str) -> str:
    """What a call does with its range of `a` and of `w`, before or after its parts."""
    index = k.index.name
    merge = lines(
        f"{index} x = {first}, y = mid, z = {first};",
        f"while (x < mid && y < {end}) w[z++] = a[x] < a[y] ? a[x++] : a[y++];",
        "while (x < mid) w[z++] = a[x++];",
        f"while (y < {end}) w[z++] = a[y++];",
        k.each("i", end, "a[i] = w[i];", start=first),
    )
    return k.one_of(
        "",
        block("", merge),
        f"sweep@(a + {first}, w + {first}, {end} - {first});",
        f"a[mid] = {k.value(f'a[{first}]', f'a[{end} - 1]')};",
    )


def halves(k: Kernel) -> str:
    t, index = k.element.name, k.index.name
    a, w = k.array("n + 4"), k.array("n + 4")
    _define_sweep(k)
    moves = k.chance(0.4)
    first, end = ("0", "count") if moves else ("lo", "hi")
    twist = k.variant([""], ["before", "after", "middle", "work", "far", "leaf"])
    shared = " + 1" * (twist == "middle")
    if moves:
        parameters, outer = f"{index} count", f"{a} + 1, {w} + 1, n"
        work = "w" if twist == "work" else "w + mid"
        calls = [f"a, w, mid{shared}", f"a + mid, {work}, count - mid"]
    else:
        parameters, outer = f"{index} lo, {index} hi", f"{a}, {w}, 1, n + 1"
        calls = [f"a, w, lo, mid{shared}", "a, w, mid, hi"]
    neighbour = {"before": "(long)i - 1", "after": "i + 1", "far": "1"}.get(twist, "i")
    store = f"a[i] = {k.value(f'a[{neighbour}]', 'w[i]')};"
    limit = end + " + 1" * (twist == "leaf")
    size = f"{end} - {first}"
    middle = k.one_of(
        f"({first} + {end}) / 2",
        f"{first} + ({size}) / 2",
        f"{first} + (({size}) >> 1)",
        f"{first} + ({size}) / 3",
    )
    k.random.shuffle(calls)
    steps = [f"{k.maybe('if (a != w) ', 0.2)}split@({call});" for call in calls]
    steps.insert(k.one_of(0, 2, 2, 2, 1), _combination(k, first, end))
    k.define(
        f"void split@({t} *a, {t} *w, {parameters})",
        block(
            f"if ({size} < {k.one_of(4, 9, 40)})",
            k.each("i", limit, store, start=first),
            "return;",
        ),
        f"{index} mid = {middle};",
        *steps,
    )
    return f"if (n > 0) split@({outer});"


def searches(k: Kernel) -> str:
    table = k.array("8", UNSIGNED, needed="1")
    twist = k.variant(
        [""],
        [
            "table[level % 8] += sum;",
            "sum *= 3;",
            "state ^= sum;",
            "if (sum % 7 == 0) break;",
        ],
    )
    call = f"search@(level - 1, state * 5 + {k.one_of('i', 'trail[0]')}, trail, table)"
    use = k.one_of(
        f"sum {k.one_of('+', '-', '^')}= {call};",
        f"sum = sum + 3 * {call};",
        f"if (state % 5 != 0) sum += {call};",
        f"unsigned found = {call};\nif (found > sum) sum = found;",
        f"unsigned found = {call};\nsum += found % 1000;",
    )
    trail = "unsigned trail[2] = {above[1], state};"
    inside = k.chance(0.5)
    body = [trail * inside, k.maybe("trail[0] += i;"), use, twist]
    if k.chance(0.6):
        calls = block("for (unsigned i = 0; i < 2 + state % 2; i++)", *body)
    else:
        calls = lines(*[block("", f"unsigned i = {i};", *body) for i in (0, 1)])
        calls = calls.replace("break;", "return sum;")
        if not inside:
            calls = lines("unsigned i = 0;", *body, f"sum += {call};")
            calls = calls.replace("break;", "return sum;")
    k.define(
        "unsigned search@(int level, unsigned state, const unsigned *above,"
        " unsigned *table)",
        "if (level <= 0) return table[state % 8] + above[0] * above[1];",
        "unsigned sum = level;",
        trail * (not inside),
        calls,
        "return sum;",
    )
    return observe(UNSIGNED, f"search@(n % 7, m, {table}, {table})")


def _define_tile(k: Kernel, reach: str) -> None:
    t, index = k.element.name, k.index.name
    value = k.value("to[i * row + j]", f"from[i * row + j + {reach}]")
    k.define(
        f"void tile@({t} *to, const {t} *from, {index} size, {index} row)",
        k.each("i", "size", k.each("j", "size", f"to[i * row + j] = {value};")),
    )


def blocks(k: Kernel) -> str:
    k.most_n = 300
    a = k.array("40 * (m + 1) * (m + 1)", needed="1")
    other = k.one_of(a, a, k.array("40 * (m + 1) * (m + 1)", needed="1"))
    twist = k.variant([""], ["reach", "size", "shift", "row"])
    _define_tile(k, "1" if twist == "reach" else "0")
    in_rows = k.chance(0.5)
    row = "count * m" if in_rows else "m"
    row += " + 1" * (twist == "row")

    def place(array: str, i: str, j: str) -> str:
        if in_rows:
            return f"{array} + ({i}) * m * row + ({j}) * m"
        return f"{array} + (({i}) * count + {j}) * m * m"

    def call(i: str, j: str, read_i: str, read_j: str) -> str:
        target = place(a, i, j) + " + 1" * (twist == "shift" and k.chance(0.5))
        size = "m" + " + 1" * (twist == "size")
        return f"tile@({target}, {place(other, read_i, read_j)}, {size}, row);"

    reads = [("i - 1", "j"), ("i", "j - 1"), ("j", "i"), ("0", "j"), ("i", "i")]
    inner = [call("i", "j", *read) for read in k.random.sample(reads, k.number(1, 2))]
    return lines(
        f"{k.index.name} count = n > 0 ? n % 5 : 0, row = {row};",
        k.each(
            "i",
            "count",
            call("i", "i", "i - 1", "i - 1"),
            k.each("j", "count", *inner, start=k.one_of("1", "i + 1")),
            start="1",
        ),
    )


def sequence(k: Kernel) -> str:
    arrays = [k.array("n + 2") for _ in range(3)]
    _define_sweep(k, k.variant(["0"], ["1"]))
    parts = [("0", "n"), ("0", "n / 2"), ("n / 2", "n - n / 2"), ("1", "n")]
    calls = []
    for _ in range(k.number(2, 5)):
        start, count = k.random.choice(parts)
        target, source = k.random.choices(arrays, k=2)
        calls.append(f"sweep@({target} + {start}, {source} + {start}, {count});")
    return block("if (n > 0)", *calls)


FORMS: Forms = {halves: 4, searches: 3, blocks: 3, sequence: 2}
