"""Scalars whose final value depends on the order of the iterations."""

from ..symbols import LONG
from .kernel import Forms, Kernel, lines, observe


def extreme(k: Kernel) -> str:
    """The first or last minimum or maximum, and where it is."""
    t, is_nest = k.element.name, k.chance(0.25)
    source = k.input("n * m + 1" if is_nest else "n")
    x = f"{source}[i * m + j]" if is_nest else f"{source}[i]"
    order = k.one_of("<", "<=", ">", ">=")
    test = k.one_of(f"x {order} best", f"x {order} best", f"best {order} x")
    test = k.one_of(test, test, test, f"!({test})", f"i % 3 && {test}")
    where = "where = i;" + " also = j;" * is_nest
    step = k.variant(
        [
            f"if ({test}) {{ best = x; {where} }}",
            f"if ({test}) {{ {where} best = x; }}",
            f"if ({test}) {{ best = x; {where} also = i % 7 * 2; }}",
            f"where = {test} ? (long)i : where; best = {test} ? x : best;",
            f"if (where < 0 || ({test})) {{ best = x; {where} }}",
        ],
        [
            f"if ({test}) {{ best = x; {where} also++; }}",
            f"if ({test}) {{ best = x; also = where; where = i; }}",
            f"if ({test}) {{ best = x + 1; {where} }}",
            f"if ({test}) {{ best = x; if (i % 2) where = i; }}",
            f"if ({test}) {{ best = x; {where} }} else also = i;",
            f"if ({test}) best = x; if (x == best) where = i;",
            f"if (x {order} best + 9) {{ best = x; {where} }}",
            f"if ({test}) {{ best = x; {where} }} also += where & 3;",
        ],
    )
    body = lines(f"{t} x = {x};", step)
    starts = ["0", "100", "-100", "1000", f"n > 0 ? {source}[0] : 0"]
    starts += ["INFINITY", "-INFINITY"] * k.element.real
    return lines(
        f"{t} best = {k.random.choice(starts)};",
        f"{k.one_of('int', 'long')} where = {k.one_of(-1, -1, 0, 1000)}, also = -1;",
        k.loop(k.each("j", "m", body) if is_nest else body),
        k.maybe(observe(k.element, "best"), 0.9),
        observe(LONG, "where", "also"),
    )


def last_match(k: Kernel) -> str:
    x = f"{k.input('n')}[i]"
    test, value = k.condition(x), k.value(x, "i")
    step = k.variant(
        [
            f"if ({test}) last = {value};",
            f"if ({test}) where = i;",
            f"if ({test}) {{ last = {value}; where = n - i; }}",
            f"if ({test}) last = {value}; else if ({k.condition(x)}) where = i;",
            f"if ({test}) last = {value}; if ({k.condition(x)}) last = 3;",
            f"if (!({test})) continue; last = {x}; where = i;",
            f"last = {test} ? {x} : last;",
        ],
        [
            f"if ({test} && where < 0) where = i;",
            f"if ({test}) last = {k.value('last', x)};",
            f"if ({test}) {{ last = where; where = i; }}",
            f"if ({test}) {{ where = i; break; }}",
            f"if ({test}) last = {value}; where += last > 9;",
            f"if ({x} != last) {{ last = {x}; where = i; }}",
        ],
    )
    return lines(
        f"{k.element.name} last = 5;",
        "long where = -1;",
        k.loop(k.maybe(f"{k.array('n')}[i] = {k.value(x)};"), step),
        observe(k.element, "last"),
        observe(LONG, "where"),
    )


def running_counter(k: Kernel) -> str:
    """A counter that advances across a whole nest."""
    k.most_n = 200
    start, end = k.one_of(
        *[("0", "m"), ("0", "m"), ("1", "m"), ("2", "m"), ("0", "3"), ("i", "m")],
        *[("0", "i"), ("0", "i + 1"), ("i", "n"), ("i + 1", "n")],
    )
    packed, source = k.array("2 * n * (n + m + 5) + 4"), k.input("n + m + 3")
    value = k.value(f"{source}[j]", "i")
    store = f"{packed}[at++] = {value};"
    inner, _, outer = k.variant(
        [
            store,
            store,
            f"{packed}[++at] = {value};",
            f"{packed}[at] = {value}; at += 2;",
            f"{store} {packed}[at++] = 1;",
            f"{store}|at++;",
            f"{packed}[at + j] = {value};|at += n + m + 3;",
        ],
        [
            f"if ({k.condition(f'{source}[j]')}) {store}",
            f"{store}|if (at > 0) at--;",
            f"{store}|if (i % 4 == 3) at = 0;",
            f"{store} {packed}[at] += 1;",
            f"{packed}[at] = {value}; at += flag;",
            f"if (j == i % 7) continue; {store}",
            f"if (j == i % 7) break; {store}",
        ],
    ).partition("|")
    return lines(
        f"{k.one_of(k.index.name, 'int', 'long')} at = {k.number(0, 2)};",
        k.loop(k.each("j", end, inner, start=start), outer),
        k.maybe(observe(LONG, "at"), 0.8),
    )


FORMS: Forms = {extreme: 3, last_match: 2, running_counter: 2}
