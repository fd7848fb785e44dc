"""Counted loops with unusual headers, whose counters are read afterwards."""

from ..symbols import LONG
from .kernel import Forms, Kernel, lines, main_loop, observe


def _work(k: Kernel, target: str, source: str, skip: str = "continue;") -> str:
    """A store, which some iterations may skip."""
    test = f"{source} {k.one_of('> 20', '< 5')}"
    return lines(
        k.maybe(f"if ({test}) {skip}", 0.3), f"{target} = {k.value(source, target)};"
    )


def counting_up(k: Kernel) -> str:
    a, b = k.input("n + 3"), k.array("n + 3")
    test = k.one_of("i < n", "i < n", "n > i", "i + 1 < n", "i + 2 <= n", "i++ < n")
    step = "" if "++" in test else k.one_of("i++;", "++i;", "i += 2;", "i = i + 1;")
    work = _work(k, f"{b}[i]", f"{a}[i]", f"{{ {step} continue; }}")
    twist = k.variant(
        ["", "", "", "first"],
        [
            f"if ({a}[i] > 50) i++;",
            f"if ({a}[i] > 50) {{ i += 3; continue; }}",
            f"if ({a}[i] > 50) n -= n > 0;",
            f"if ({a}[i] > 90) break;",
            "if (i % 4 == 1 && again) { again = 0; continue; }",
        ],
    )
    body = [work, twist, step]
    if twist == "first":
        body = [step, _work(k, f"{b}[i]", f"{a}[i]")]
    loop = main_loop(f"while ({test})", *body)
    if step and twist != "first" and k.chance(0.3):
        work = _work(k, f"{b}[i]", f"{a}[i]")
        loop = main_loop(f"for (; {test}; {step[:-1]})", work, twist)
    start = f"{k.index.name} i = {k.one_of('0', '0', '1', 'flag', 'm')};"
    again = "int again = 1;" * ("again" in twist)
    return lines(start, again, loop, observe(LONG, "i", "n"))


def counting_down(k: Kernel) -> str:
    a, b = k.input("n + 1"), k.array("n + 1")
    head, at, step = k.one_of(
        ("while (n--)", "n", ""),
        ("while (n-- > 0)", "n", ""),
        ("while (i--)", "i", ""),
        ("for (i = n; i-- > 0;)", "i", ""),
        ("for (i = n; i--;)", "i", ""),
        ("while (i > 0)", "i", "i--;"),
        ("while (i)", "i", "--i;"),
        ("while (n)", "n", "n--;"),
        *[("while (--i >= 0)", "i", "")] * (not k.index.unsigned),
    )
    if ">" not in head:
        k.least_n = 0
    twist = k.variant(
        [""],
        [
            f"if ({at} > 1 && {a}[{at}] > 50) {at}--;",
            f"if ({a}[{at}] > 90) break;",
            f"{b}[{at} / 2] += 1;",
        ],
    )
    work = _work(k, f"{b}[{at}]", f"{a}[{at}]", f"{{ {step} continue; }}")
    loop = main_loop(head, work, twist, step)
    return lines(f"{k.index.name} i = n;", loop, observe(LONG, "i", "n"))


def pointers(k: Kernel) -> str:
    t = k.element.name
    k.least_n = 0
    a, b = k.array("n", needed="1"), k.array("2 * n + 1", needed="1")
    test = k.one_of("p != end", "p != end", "p < end", "n--", "end - p > 0")
    twist = k.variant(
        ["", "", "q++;"], ["if (p[-1] > 20) q++;", "if (p[-1] > 20) q--;", "*q += 1;"]
    )
    shape = k.one_of("postfix", "statements", "for")
    head, work = f"while ({test})", f"{t} x = *p++;\n*q++ = {k.value('x')};"
    if shape == "statements":
        work = lines(_work(k, "*q", "*p", "{ p++, q++; continue; }"), "p++;", "++q;")
    elif shape == "for":
        head, work = f"for (; {test}; p++, q++)", _work(k, "*q", "*p")
        twist = k.variant(["", "", "q++;"], ["if (*p > 20) q++;", "q[1] += 1;"])
    return lines(
        f"const {t} *p = {a}, *end = {a} + n;",
        f"{t} *q = {b};",
        main_loop(head, work, twist),
        observe(LONG, f"p - {a}", f"q - {b}", "n"),
    )


def commas(k: Kernel) -> str:
    a, b = k.input("n"), k.array("4 * n + 3")
    step = k.variant(
        ["j++", "j += 2", "j += 3", "j += flag + 1", "j++, other -= 2"],
        ["j += flag", "j += i % 2", "j = i / 2", "j += other, other = !other"],
    )
    steps = ", ".join(["i++", step][:: k.one_of(1, -1)])
    starts = f"i = 0, j = {k.one_of('0', '2', 'i + 1', 'flag')}"
    is_local = k.chance(0.3)
    head = f"for ({f'{k.index.name} ' * is_local}{starts}; i < n; {steps})"
    return lines(
        f"{k.index.name} i = 7, j = 8, other = 1;",
        main_loop(head, _work(k, f"{b}[j]", f"{a}[i]")),
        observe(LONG, "i", "j", "other"),
    )


def meeting(k: Kernel) -> str:
    """Two counters that move towards each other."""
    a = k.array("n + 2")
    k.least_n = 1 if k.index.unsigned else k.least_n
    test = k.one_of("i < j", "i < j", "j > i", *["i <= j"] * (not k.index.unsigned))
    steps = k.one_of("i++, j--", "i++, j--", "--j, ++i", "i += 2, j--")
    other = k.variant(["j"], ["j + 1", "i + 1", "j", "j"])
    work = lines(
        f"{k.element.name} x = {a}[i];",
        f"{a}[i] = {k.value(f'{a}[{other}]')};",
        f"{a}[j] = x;",
        "if (x > 20) i++;" * (k.near_miss and other == "j"),
    )
    if k.chance(0.5):
        loop = main_loop(f"while ({test})", work, f"{steps};")
    else:
        skip = k.maybe(f"if ({a}[i] > 50) continue;", 0.3)
        loop = main_loop(f"for (i = 0, j = n - 1; {test}; {steps})", skip, work)
    return lines(f"{k.index.name} i = 0, j = n - 1;", loop, observe(LONG, "i", "j"))


FORMS: Forms = {counting_up: 3, counting_down: 3, pointers: 2, commas: 2, meeting: 2}
