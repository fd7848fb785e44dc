"""Nests with linear limits and subscripts, which `--restructure` may reorder."""

from ..symbols import DOUBLE, FLOAT, UNSIGNED
from .kernel import Forms, Kernel, block, lines, main_loop, observe

SIDE = "(n + m + 16)"  # Longer than any index, with its offset.


class Nest:
    """Square arrays, and loops and statements over them."""

    def __init__(self, k: Kernel, dimensions: int = 2) -> None:
        self.k = k
        k.element = k.pick({DOUBLE: 5, FLOAT: 2, UNSIGNED: 2})
        k.least_n, k.most_n = 0, 90 if dimensions < 3 else 12
        length = " * ".join([SIDE] * dimensions)
        self.arrays = [k.array(length, needed="1") for _ in range(3)]
        self.outside = k.chance(0.3)
        self.prelude = f"const {k.index.name} side = {SIDE};"
        if self.outside:
            self.prelude += f"\n{k.index.name} t, i, j, k;"

    def at(self, array: str, *indices: str) -> str:
        offset = f"({indices[0]})"
        for index in indices[1:]:
            offset = f"({offset} * side + {index})"
        return f"{array}[{offset[1:-1]}]"

    def scaled(self, text: str) -> str:
        return f"({text}) * {'0.25' if self.k.element.real else '3'}"

    def loop(self, name: str, around: str, *body: str, plain: bool = False) -> str:
        """`around` has a letter for each index that the limits may follow."""
        k = self.k
        first, limit = k.one_of("0", "0", "1"), k.one_of("n", "n", "m")
        if around and k.chance(0.35):
            other = k.random.choice(around)
            first, limit = k.one_of(
                (first, other), (first, f"{other} + 1"), (f"{other} + 1", limit)
            )
        declared = f"{'' if self.outside else k.index.name + ' '}{name}"
        way = "up" if plain else k.pick({"up": 12, "down": 2, "strided": 1})
        if way == "down" and not k.index.unsigned:
            head = f"for ({declared} = {limit} - 1; {name} >= {first}; {name}--)"
        else:
            step = f"{name} += {k.number(2, 3)}" if way == "strided" else f"{name}++"
            head = f"for ({declared} = {first}; {name} < {limit}; {step})"
        return block(head, *body)

    def finish(self, nest: str, before: str = "", after: str = "") -> str:
        head, _, rest = nest.partition(" {\n")
        return lines(self.prelude, before, main_loop(head, rest[:-2]), after)


def product(k: Kernel) -> str:
    nest = Nest(k)
    c, a, b = nest.arrays
    # Factorizations read the array that they write.
    a, b = k.one_of(a, a, c), k.one_of(b, b, a, c)
    left = nest.at(a, *k.one_of("ik", "ki"))
    right = nest.at(b, *k.one_of("kj", "jk", "kj", ("i", "k")))
    target = nest.at(c, *k.one_of("ij", "ij", "ji", ("i + 1", "j")))
    term = nest.scaled(f"{left} * {right}" if k.chance(0.7) else f"{left} - {right}")
    t = k.element.name
    holder = k.one_of("element", "element", "declared", "outer", "kept")
    definition = before = after = ""
    if k.chance(0.3):
        definition = f"const {t} *row = {a} + i * side;"
        term = term.replace(left, "row[k]")
    total = target if holder == "element" else "sum"
    update = k.one_of(f"{total} += {term};", f"{total} = {total} - {term};")
    if holder == "element":
        first = k.maybe(f"{target} = {nest.scaled(target)};")
        last = k.maybe(f"{nest.at(c, *k.one_of('ij', 'ji'))} = {target} + 1;")
    else:
        first = f"{f'{t} ' * (holder == 'declared')}sum = {k.one_of('0', target)};"
        if holder != "declared" and k.near_miss:
            first = f"if (j > 0) {first}"
        last = f"{target} = sum;"
        before = f"{t} sum = 1;" * (holder != "declared")
        after = observe(k.element, "sum") * (holder == "kept")
    columns = nest.loop("j", "i", first, nest.loop("k", "ij", update), last)
    if holder == "element" and k.chance(0.3):
        columns = nest.loop("k", "i", nest.loop("j", "ik", update))
    return nest.finish(nest.loop("i", "", definition, columns), before, after)


def stencil(k: Kernel) -> str:
    names = k.one_of("i", "ij", "ij", "ij", "ijk")
    nest = Nest(k, len(names))

    def sweep(target: str, source: str) -> str:
        def near() -> str:
            return nest.at(source, *[f"{n} + {k.number(0, 2)}" for n in names])

        terms = " + ".join(near() for _ in range(k.number(2, 6)))
        text = f"{nest.at(target, *[f'{n} + 1' for n in names])} = "
        text += f"{nest.scaled(terms)}{k.maybe(' / 3')}{k.maybe(' + t')};"
        for name in reversed(names):
            text = nest.loop(name, "", text, plain=k.chance(0.8))
        return text

    a, b, c = nest.arrays
    pairs = k.one_of([(a, a)], [(b, a), (a, b)], [(b, a), (c, b), (a, c)])
    sweeps = [sweep(*pair) for pair in pairs]
    if len(names) < 3:
        return nest.finish(nest.loop("t", "", *sweeps))
    nest.prelude += "\nm = m % 7 + 5;"
    return nest.finish(nest.loop("t", "", *sweeps, plain=True))


def mixture(k: Kernel) -> str:
    """Random statements at random depths, with scalars between them."""
    nest = Nest(k)
    count = 0

    def element(around: str) -> str:
        def subscript() -> str:
            return k.random.choice(around + around[-1] + "0") + k.maybe(" + 1", 0.2)

        if len(around) > 1 and k.chance(0.6):
            return nest.at(k.random.choice(nest.arrays), *k.random.sample(around, 2))
        return nest.at(k.random.choice(nest.arrays), subscript(), subscript())

    def statement(around: str, scalars: list[str]) -> str:
        def operand() -> str:
            is_scalar = scalars and k.chance(0.4)
            return k.random.choice(scalars) if is_scalar else element(around)

        value = nest.scaled(f"{operand()} {k.one_of('+', '-')} {operand()}")
        text = f"{operand()} {k.one_of('=', '+=')} {value};"
        tests = [f"{around[-1]} % 3 == 1", f"{around[-1]} > 2", f"{operand()} > 9"]
        return block(f"if ({k.one_of(*tests)})", text) if k.chance(0.15) else text

    def body(around: str, scalars: list[str]) -> list[str]:
        nonlocal count
        parts = []
        if len(around) < 3 and k.chance(0.4):
            count += 1
            name = k.one_of("s", f"s{count}")
            declaration = "" if name == "s" else f"{k.element.name} "
            parts.append(f"{declaration}{name} = {element(around)};")
            scalars = [*scalars, name]
        for number in range(k.one_of(1, 1, 2, 3)):
            deepens = k.chance(0.6) or (len(around) == 1 and number == 0)
            if len(around) < 3 and deepens:
                name = "ijk"[len(around)]
                parts.append(nest.loop(name, around, *body(around + name, scalars)))
            else:
                parts.append(statement(around, scalars))
        return parts

    loops = nest.loop("i", "", *body("i", ["s"] * k.near_miss))
    after = k.maybe(observe(k.element, "s"), 0.2)
    return nest.finish(loops, f"{k.element.name} s = 1;", after)


FORMS: Forms = {product: 4, stencil: 2, mixture: 5}
