"""Reductions into the elements of an array."""

from ..symbols import BYTE, INT
from .kernel import Forms, Kernel, Storage, block, lines, observe
from .updates import update


def _bins(k: Kernel, count: str) -> tuple[str, str, str]:
    """An array's name, and the statements before and after the loop."""
    t = k.element.name
    place = k.one_of("passed", "passed", "global", "local", "static", "heap")
    if place == "global" and count != "m":
        return k.array(count, storage=Storage.GLOBAL_ARRAY), "", ""
    if place in ("passed", "global"):
        return k.array(count), "", ""
    declaration = f"{k.maybe('static ') * (count != 'm')}{t} bins[{count}];"
    after = k.each("j", count, observe(k.element, "bins[j]"))
    if place == "heap":
        declaration = f"{t} *bins = malloc({count} * sizeof *bins);"
        after += "\nfree(bins);"
    return "bins", lines(declaration, k.each("j", count, "bins[j] = j % 7;")), after


def _key(k: Kernel, count: str) -> str:
    source = k.one_of("indices", "indices", "values", "position")
    if source == "position":
        return k.one_of(f"i % {count}", f"scramble(i) % {count}")
    if source == "indices":
        return f"{k.indices('n', count)}[i]"
    if count == "256":
        return f"{k.input('n', BYTE)}[i]"
    # These keys may share their memory with the bins.
    keys = k.input("n", INT if k.element.real else k.element)
    return f"(unsigned){keys}[i] % {count}"


def histogram(k: Kernel) -> str:
    k.prefer_integers()
    k.least_m = 1
    count = k.pick({"m": 8, "4": 3, "16": 3, "256": 4, "20000": 1})
    bins, before, after = _bins(k, count)
    weight = f"{k.input('n')}[i]"
    twist = k.variant(["", "", "", "conditional", "twice"], ["form", "read", "mixed"])
    body = [f"{k.index.name} key = {_key(k, count)};"]
    body.append(update(k, f"{bins}[key]", weight, twist != "form"))
    other = f"{bins}[(key + 1) % {count}]"
    if twist == "conditional":
        body[1] = block(f"if ({k.condition(weight)})", body[1])
    elif twist == "twice":
        body.append(body[1].replace(f"{bins}[key]", other))
    elif twist == "mixed":
        body[1] = f"{bins}[key] += {k.value(weight)};"
        body.append(k.one_of(f"{other} *= -1;", f"{other} = MAX({other}, 9);"))
    elif twist == "read":
        cell = k.one_of(f"{bins}[key]", f"{bins}[0]", other)
        reader = k.one_of(f"{k.array('n')}[i] =", f"{bins}[key] +=")
        body.append(f"{reader} {k.value(cell)};")
    return lines(before, k.loop(*body), after)


def columns(k: Kernel) -> str:
    k.prefer_integers()
    k.least_m, k.most_n = 1, 2000
    count = k.one_of("m", "m", "5")
    bins, before, after = _bins(k, count)
    operand = f"{k.input(f'n * {count}')}[i * {count} + j]"
    twist = k.variant([""], ["form", "neighbour"])
    if twist == "neighbour":
        operand = f"({operand} + {bins}[j / 2])"
    inner = k.each("j", count, update(k, f"{bins}[j]", operand, twist != "form"))
    return lines(before, k.loop(inner), after)


FORMS: Forms = {histogram: 3, columns: 1}
