"""Plain loops with hazards that the random nests lack."""

from ..symbols import INT, LONG
from .kernel import Forms, Kernel, lines, main_loop, observe


def changing_limit(k: Kernel) -> str:
    limit, target = k.indices("1", "n + 1", INT), k.indices("n", "n + 1", INT)
    bound = k.one_of(f"*{limit}", f"*{limit}", "end")
    change = k.variant(
        [""],
        [f"if (i % 5 == 2) {bound} -= 1;", f"if (i == m) {bound} = n;"]
        + [f"{bound} = MAX({target}[i], n / 2);"],
    )
    store = f"{target}[i] = {k.one_of('i', 'n - i', 'n / 2')};"
    loop = main_loop(f"for (i = 0; i < {bound}; i++)", change, store)
    start = f"if (n <= 0) return;\nint i, end = {k.one_of('n', 'n / 2')};"
    return lines(start, k.maybe(f"*{limit} = end;"), loop, observe(LONG, "i", "end"))


def chosen_pointer(k: Kernel) -> str:
    t = k.element.name
    a, b, c = k.array("n + 1"), k.array("n + 1"), k.array("n + 1")
    other = k.variant([b, b, c], [f"{c} + 1"])
    is_invariant = k.chance(0.5)
    test = "flag" if is_invariant else k.condition(f"{a}[i]")
    choice = f"{t} *p = {test} ? {a} : {other};"
    to, source = k.one_of(("p", c), (c, "p"))
    store = f"{to}[i] = {k.value(f'{source}[i]', 'i')};"
    if is_invariant:
        return lines("if (n <= 0) return;", choice, k.loop(store))
    return k.loop(choice, store)


def strides(k: Kernel) -> str:
    """Strided accesses that meet within an iteration, or just across two."""
    a, stride = k.array("n * (m + 4) + m + 5"), k.one_of("2", "3", "4", "m")
    last = f"{stride} - 1" if stride != "m" else "m / 2"
    offset = k.variant(["0", last, last], [stride, f"{stride} + flag"])
    first, second = f"{a}[{stride} * i]", f"{a}[{stride} * i + {offset}]"
    statements = [f"{first} = {k.value(second, 'i')};", f"{second} += 1;"]
    k.random.shuffle(statements)
    return k.loop(*statements)


FORMS: Forms = {changing_limit: 1, chosen_pointer: 1, strides: 1}
