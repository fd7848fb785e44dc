"""Loops whose iterations each fill and then read a scratch array or struct."""

from dataclasses import dataclass

from ..symbols import INT
from .kernel import WIDEST, Forms, Kernel, Storage, block, lines, observe

HUGE = 17000  # Elements, which take more than 64 KB.


@dataclass(frozen=True)
class Scratch:
    """An array with one element more than the loop uses."""

    name: str
    declaration: str = ""
    release: str = ""
    is_initialized: bool = True


def _scratch(k: Kernel, length: str) -> Scratch:
    t = k.element.name
    room = int(length) + 1 if length.isdigit() else k.one_of(WIDEST + 1, 80, HUGE)
    place = k.one_of(
        "local", "local", "vla", "static", "file", "global", "heap", "passed", "member"
    )
    if place in ("local", "vla"):
        extent = room if place == "local" else f"{length} + 1"
        return Scratch("work", f"{t} work[{extent}];", is_initialized=False)
    if place == "static":
        return Scratch("work", f"static {t} work[{room}];")
    if place == "file":
        k.definitions.append(f"static {t} work@[{room}];")
        return Scratch("work@")
    if place == "global":
        return Scratch(k.array(str(room), storage=Storage.GLOBAL_ARRAY))
    if place == "heap":
        declaration = f"{t} *work = malloc(({length} + 1) * sizeof *work);"
        return Scratch("work", declaration, "free(work);", is_initialized=False)
    if place == "member":
        declaration = f"struct {{ int tag; {t} items[{room}]; }} box;"
        return Scratch("box.items", declaration, is_initialized=False)
    return Scratch(k.array(f"{length} + 1", needed="1"))


def _length(k: Kernel) -> str:
    k.least_m = 1
    length = k.pick({"m": 12, "3": 2, "8": 2, "40": 1, str(HUGE): 1})
    k.most_n = 9 if length == str(HUGE) else 2000
    return length


def _fill(k: Kernel, work: str, count: str, value: str, twist: str) -> str:
    """Sets the first `count` elements, unless the twist leaves some out."""
    store = f"{work}[j] = {value};"
    first = f"{work}[0] = {k.value('i')};"
    recurrence = f"{work}[j] = {k.value(f'{work}[j - 1]', value)};"
    clear = f"memset({work}, 0, {count} * sizeof *{work});"
    add = k.each("j", count, f"{work}[j] += {value};")
    test = k.one_of("(i + j) % 3", f"{value} > 9", "flag")
    fills = {
        "recurrence": lines(first, k.each("j", count, recurrence, start="1")),
        "branches": k.each("j", count, f"if ({test}) {store} else {work}[j] = 2;"),
        "cleared": lines(clear, add),
        "mirrored": k.each("j", count, f"{work}[{count} - 1 - j] = {value};"),
        "not first": k.each("j", count, recurrence, start="1") + "\n" + first,
        "not last": k.each("j", f"{count} - 1", store),
        "conditional": k.each("j", count, f"if ({test}) {store}"),
        "skipped": block("if (i % 3 != 1)", k.each("j", count, store)),
        "strided": k.each("j", f"({count} + 1) / 2", f"{work}[2 * j] = {value};"),
        "broken off": k.each("j", count, "if (j > 0 && j == i % 5) break;", store),
        "half cleared": lines(clear.replace(f", {count} *", f", {count} / 2 *"), add),
        "preset": k.each("j", count, store, start="1"),
    }
    return fills.get(twist, k.each("j", count, store))


def array(k: Kernel) -> str:
    t, length = k.element.name, _length(k)
    scratch = _scratch(k, length)
    work = scratch.name
    source, target = k.input(f"n + {length}"), k.array("n")
    twist = k.variant(
        ["", "", "", "recurrence", "branches", "cleared", "mirrored", "varying"],
        ["not first", "not last", "conditional", "skipped", "strided", "broken off"]
        + ["half cleared", "preset", "varying", "varying", "beyond", "early", "after"],
    )
    written = read = length
    if twist == "varying" or (twist == "after" and k.chance(0.5)):
        written = f"(i % {length} + 1)"
        if k.chance(0.5):
            written = f"{k.indices('n', f'{length} + 1', INT)}[i]"
        read = length if k.near_miss and twist == "varying" else written
    value = k.value(f"{source}[i + j]", "j")
    fill = _fill(k, work, written, value, twist)
    if not twist and k.chance(0.4):
        signature = f"void fill@({t} *to, const {t} *from, {k.index.name} count)"
        k.define(signature, k.each("j", "count", f"to[j] = {k.value('from[j]')};"))
        fill = f"fill@({work}, {source} + i, {written});"
    at = k.one_of("j", "j", f"{read} - 1 - j", f"(j + i) % {read}")
    body = [
        f"{t} total = {k.value(f'{work}[{length} - 1]') if twist == 'early' else 0};",
        fill,
        k.each("j", read, f"total = {k.value('total', f'{work}[{at}]')};"),
        f"{target}[i] = total;",
    ]
    if twist == "beyond":
        body.append(f"{target}[i] += {k.value(f'{work}[{length}]')};")
        body.append(k.maybe(f"{work}[{length}] = {k.value('total')};"))
    # Without this, only what the loop has written may be read.
    preset = k.each("j", f"{length} + 1", f"{work}[j] = j % 50;")
    if not k.near_miss or (scratch.is_initialized and twist != "preset"):
        preset = k.maybe(preset, 0.2)
    after = ""
    is_defined = preset or scratch.is_initialized
    if twist == "after" or (is_defined and k.chance(0.3)):
        after = k.each("j", length, observe(k.element, f"{work}[j]"))
    if not k.near_miss and not preset and not after and k.chance(0.15):
        return k.loop(scratch.declaration, *body, scratch.release)
    return lines(scratch.declaration, preset, k.loop(*body), after, scratch.release)


def matrix(k: Kernel) -> str:
    t = k.element.name
    rows, columns = k.number(2, 4), k.number(2, 4)
    source, target = k.input("n + 8"), k.array("n")
    start = k.variant(["0"], ["r", "r % 2", "i % 2"])
    store = f"work[r][c] = {k.value(f'{source}[i + r + c]', 'c')};"
    use = f"total = {k.value('total', 'work[r][c]')};"
    loop = k.loop(
        k.each("r", str(rows), k.each("c", str(columns), store, start=start)),
        f"{t} total = 0;",
        k.each("c", str(columns), k.each("r", str(rows), use)),
        k.maybe(f"work[{rows - 1}][0] = total;"),
        f"{target}[i] = total;",
    )
    declaration = f"{k.maybe('static ', 0.3)}{t} work[{rows}][{columns}] = {{{{7}}}};"
    return lines(declaration, loop, k.maybe(observe(k.element, "work[1][0]"), 0.3))


def struct(k: Kernel) -> str:
    t = k.element.name
    source, target = k.input("n"), k.array("n")
    k.definitions.append(f"struct point@ {{ {t} x, y; char tag; {t} z[2]; }};")
    x, y = k.value(f"{source}[i]"), k.value(f"{source}[i]", "i")
    rest = f"p.z[0] = p.z[1] = {x};"
    signature = f"void set@(struct point@ *to, {t} x)"
    fill = k.variant(
        [
            f"p.x = {x}; p.y = {y}; {rest}",
            f"p = (struct point@){{{x}, {y}}};",
            f"p = origin; p.y = {y};",
            f"set@(&p, {x}); p.y = {y};",
        ],
        [
            f"p.x = p.y; p.y = {y}; {rest}",
            f"p.x = {x}; if ({k.condition(f'{source}[i]')}) p.y = {y}; {rest}",
            f"p.x = {x}; p.y = {y}; p.z[i / 2 % 2] = {x};",
            f"set@(&p, {x});",
            f"p = origin; origin.y = {y};",
        ],
    )
    if "set@" in fill:
        k.define(signature, "to->x = to->z[0] = to->z[1] = x;")
    return lines(
        f"{k.maybe('static ', 0.3)}struct point@ p = {{1, 2}}, origin = {{3, 4}};",
        k.loop(fill, f"{target}[i] = {k.value('p.x', 'p.y', 'p.z[i % 2]')};"),
        k.maybe(observe(k.element, "p.x", "p.y", "p.z[1]"), 0.3),
    )


FORMS: Forms = {array: 8, matrix: 1, struct: 2}
