"""Loops that call helpers and library functions."""

from ..symbols import DOUBLE, INT, UNSIGNED
from .kernel import (
    EXIT_FLAG,
    EXIT_STATUS,
    Forms,
    Kernel,
    Storage,
    block,
    lines,
    observe,
)


def _define(k: Kernel, signature: str, key: str, *body: str) -> None:
    """Defines a helper whose body uses `noise`. Some are too large to inline."""
    start = f"int noise = {key} & 7;"
    if k.chance(0.25):
        k.most_n = 500
        start = lines(f"unsigned u = {key}, v = 1;", "STIR(u, v)", "int noise = v & 7;")
    k.define(signature, start, *body)


def rows(k: Kernel) -> str:
    t, index = k.element.name, k.index.name
    source, target = k.input("n * m + 1"), k.array("n * m + 2")
    to, length, operand, extra = f"{target} + i * m", "m", "from[j]", ""
    twist = k.variant(
        ["", "", "update", "mirror", "shorter"],
        ["longer", "shared", "before", "after", "fixed"],
    )
    if twist in ("longer", "shorter"):
        length = "m + 1" if twist == "longer" else "m / 2"
    elif twist in ("shared", "fixed"):
        to = f"{target} + i / 2 * m" if twist == "shared" else target
    elif twist == "before":
        to, operand = f"{to} + 1", "*(to + j - 1)"
    elif twist == "after":
        extra = f"if (noise == 3) to[length] = {k.value('noise')};"
    elif twist:
        operand = "to[j]" if twist == "update" else "from[length - 1 - j]"
    parameters = f"({t} *to, const {t} *from, {index} length, int key)"
    store = f"to[j] = {k.value(operand, 'from[j]', 'noise')};"
    _define(k, f"void row@{parameters}", "key", k.each("j", "length", store), extra)
    if k.chance(0.3):
        k.define(f"void outer@{parameters}", "row@(to, from, length, key + 1);")
        return k.loop(f"outer@({to}, {source} + i * m, {length}, i);")
    return k.loop(f"row@({to}, {source} + i * m, {length}, i);")


def scalars_by_address(k: Kernel) -> str:
    t = k.element.name
    source, target = k.input("n"), k.array("n")
    second = k.variant(
        [f"*high = {k.value('x')};", f"*high = {k.value('*low', 'x')};"],
        [f"if (x > 20) *high = {k.value('x')};", f"*high = {k.value('*high', 'x')};"],
    )
    signature = f"void split@({t} x, int key, {t} *low, {t} *high)"
    _define(k, signature, "key", f"*low = {k.value('x', 'noise')};", second)
    declaration = f"{t} low = 1, high = 2;"
    high = k.one_of("high", "high", "high", "low")
    body = lines(
        f"split@({source}[i], i, &low, &{high});",
        f"{target}[i] = {k.value('low', 'high')};",
    )
    if not k.near_miss and k.chance(0.4):
        return k.loop(declaration, body)
    return lines(declaration, k.loop(body), k.maybe(observe(k.element, "low", "high")))


def hidden_globals(k: Kernel) -> str:
    t = k.element.name
    if k.chance(0.5):
        k.most_n = 500
        hidden = k.array("501", storage=Storage.GLOBAL_ARRAY)
    else:
        hidden = k.array("n + 1", storage=Storage.GLOBAL_POINTER)
    target = k.array("n")
    read, written = k.variant(
        ["at/", "at + 1/", "0/", "at/at"], ["at + 1/at", "at/at >> 1", "0/at", "at/0"]
    ).split("/")
    _define(
        k,
        f"{t} look_up@({k.index.name} at)",
        "at",
        f"{t} found = {k.value(f'{hidden}[{read}]', 'noise')};",
        f"{hidden}[{written}] = {k.value('found')};" if written else "",
        "return found;",
    )
    return k.loop(f"{target}[i] = look_up@(i);")


def state(k: Kernel) -> str:
    keys, target = k.input("n", UNSIGNED), k.array("n", UNSIGNED)
    step = k.variant(
        ["x += state@;", "state@ += x;", "state@ = x * 3; x ^= state@;", "state@++;"],
        [
            "state@ = state@ * 1103515245 + 12345; x += state@ >> 16;",
            "x += state@++;",
            "if (x % 5 == 0) state@ = x; x += state@;",
            "if (!(state@ & 1)) state@ = x | 1; x += state@;",
        ],
    )
    declaration = "static unsigned state@ = 4;"
    is_local = k.chance(0.4)
    if not is_local:
        k.definitions.append(declaration)
    body = [declaration * is_local, step, "return x + noise;"]
    _define(k, "unsigned next@(unsigned x)", "x", *body)
    after = observe(UNSIGNED, "next@(1)" if is_local else "state@")
    return lines(k.loop(f"{target}[i] = next@({keys}[i]);"), after)


def recursion(k: Kernel) -> str:
    k.most_n = 3000
    keys, target = k.input("n", UNSIGNED), k.array("n + 1", UNSIGNED)
    k.definitions.append("static unsigned last@;")
    effect = k.variant(
        ["", "", "x += last@;", "*cell += x;"],
        ["if (depth == 2) last@ = last@ * 3 + x;", "if (depth == 1) cell[1] ^= x;"],
    )
    parameters = "(unsigned x, int depth, unsigned *cell)"
    callee = k.one_of("descend@", "descend@", "bounce@")
    k.definitions.append(f"static unsigned descend@{parameters};")
    if callee == "bounce@":
        k.define(f"unsigned bounce@{parameters}", "return descend@(~x, depth, cell);")
    descend = block(
        f"static unsigned descend@{parameters}",
        "if (depth <= 0) return x;",
        effect,
        f"x += {callee}(x * 3, depth - 1, cell);",
        k.maybe("x ^= descend@(x, depth - 2, cell);"),
        "return x;",
    )
    k.definitions.append(descend)
    call = f"unsigned found = descend@({keys}[i], {keys}[i] % 5, {target} + i);"
    return lines(k.loop(call, f"{target}[i] += found;"), observe(UNSIGNED, "last@"))


def memory_functions(k: Kernel) -> str:
    source, target = k.input("n * m + n + 1"), k.array("n * m + n + 1")
    length = k.variant(
        ["m", "m", "m / 2", "i % (m + 1)", "each"], ["m + 1", "i", "each + 1"]
    )
    if "each" in length:
        length = length.replace("each", f"{k.indices('n', 'm + 1', INT)}[i]")
    row, size = f"{target} + i * m", f"({length}) * sizeof *{target}"
    function = k.one_of("memcpy", "memmove", "memset", "shift")
    k.may_overlap = function != "memcpy"
    if function == "memset":
        byte = k.one_of("0", "i % 2 ? 0 : 255")
        call = f"memset({row}, {byte}, {size});"
    elif function == "shift":
        call = f"memmove({row}, {row} + {k.one_of('1', 'm / 2 % 2')}, {size});"
        if not k.near_miss:
            k.least_m = 1
            call = f"memmove({row}, {row} + 1, (m - 1) * sizeof *{target});"
    else:
        call = f"{function}({row}, {source} + i * m, {size});"
    mark = f"if (m > 0) {target}[i * m] = {k.value(f'{source}[i]')};"
    return k.loop(call, mark if function == "memset" else k.maybe(mark))


def heap_temporary(k: Kernel) -> str:
    t = k.element.name
    k.least_m = 1
    source, target = k.input("n * m"), k.array("n")
    allocation = k.one_of(f"malloc(m * sizeof({t}))", f"calloc(m, sizeof({t}))")
    fill = k.each("j", "m", f"work[j] = {k.value(f'{source}[i * m + j]', 'j')};")
    operands = ["work[0]", "work[m - 1]", "work[i % m]"]
    twist = k.variant([""], ["kept", "reused"])
    start, end = f"{t} *work = {allocation};", "free(work);"
    if twist == "kept":
        operands.append("(kept ? kept[0] : 0)")
        end = "free(kept); kept = work;"
    elif twist == "reused":
        start = f"if (!kept) kept = calloc(m, sizeof({t}));\n{t} *work = kept;"
        fill, end = f"work[i % m] = {k.value(f'{source}[i]')};", ""
    loop = k.loop(start, fill, f"{target}[i] = {k.value(*operands)};", end)
    return lines(f"{t} *kept = NULL;", loop, "free(kept);") if twist else loop


def math_with_results(k: Kernel) -> str:
    # The argument is finite, since frexp leaves the exponent open otherwise.
    source, target = k.input("n", INT), k.array("n", DOUBLE)
    function, kind = k.one_of(("frexp", INT), ("modf", DOUBLE))
    place = k.variant(["inside", "outside", "array"], ["stale", "shared"])
    part = "part"
    if place in ("array", "shared"):
        part = f"{k.array('n', kind)}[{'i' if place == 'array' else 'i / 2'}]"
    call = f"x = {function}({source}[i] * 0.37, &{part});"
    if place == "stale":
        call = f"if ({k.condition(f'{source}[i]')}) {call}"
    body = lines("double x = 1;", call, f"{target}[i] = x + {part};")
    if place == "inside":
        return k.loop(f"{kind.name} part;", body)
    return lines(f"{kind.name} part = 0;", k.loop(body), k.maybe(observe(kind, "part")))


def fatal_check(k: Kernel) -> str:
    k.exits = k.chance(0.6)
    keys, target = k.input("n", INT), k.array("n")
    action = k.variant([f"exit({EXIT_STATUS});"], ["return;"])
    message = 'printf("bad key %d at %ld\\n", key, at);'
    report = block("if (key > most)", message, action)
    k.define("void check@(int key, int most, long at)", report)
    most = "(flag && n < 99 ? 55 : 63)" if k.near_miss else "63"
    statements = [
        f"check@({keys}[i] & 63, most, i);",
        f"{target}[i] = {k.value(f'{keys}[i]', 'i')};",
    ]
    k.random.shuffle(statements)
    limit = f"int most = flag == {EXIT_FLAG} ? 40 : {most};"
    return lines(limit, k.loop(*statements))


FORMS: Forms = {
    rows: 5,
    scalars_by_address: 3,
    hidden_globals: 3,
    state: 2,
    recursion: 2,
    memory_functions: 4,
    heap_temporary: 2,
    math_with_results: 2,
    fatal_check: 2,
}
