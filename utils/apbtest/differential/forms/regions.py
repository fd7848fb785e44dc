"""Loops that can share a team of threads, or data on a device.

Each array ends with the last element that the original accesses, and is null in a
call that accesses none.
"""

import re
from dataclasses import dataclass, replace

from ..symbols import DOUBLE, FLOAT, LONG, UNSIGNED
from .kernel import Forms, Kernel, block, lines, main_loop, observe

STEPS = "m % 9"


@dataclass(frozen=True)
class Use:
    """`name` is accessed below `end` if `when` holds. Both are the driver's C."""

    name: str
    end: str
    when: str


class Fields:
    """Pointers `p0`, `p1`, ..., the loops over them, and what those access."""

    def __init__(self, k: Kernel, large_n: int = 50000) -> None:
        self.k = k
        k.element = k.pick({DOUBLE: 5, FLOAT: 2, UNSIGNED: 2})
        k.large_n = large_n
        self.arrays = [k.array("") for _ in range(k.one_of(2, 3, 3, 4))]
        self.names = [f"p{number}" for number in range(len(self.arrays))]
        self.uses: list[Use] = []
        self.when = "1"  # The condition of the statements that are made next.
        self.declared = k.one_of("", f"{k.index.name} ", f"{k.index.name} ")

    def use(self, name: str, end: str, when: str) -> None:
        self.uses.append(Use(name, end, f"{self.when} && {when}"))

    def costly(self, *operands: str) -> str:
        """Enough work for threads in the large calls."""
        divisors = [self.k.number(3, 9) for _ in operands]
        terms = " + ".join(f"{each} / {by}" for each, by in zip(operands, divisors))
        return f"({terms} + {self.k.number(1, 99)}) / 3 + {operands[0]} / 11"

    def sweep(self, *, timed: bool = False, callee: bool = False) -> str:
        """A parallel loop from some of the pointers to another one."""
        k = self.k
        target, *others = k.random.sample(self.names, len(self.names))
        first, spare = k.one_of(0, 0, 1), k.one_of(0, 0, 1, 2)
        runs = f"n > {first + spare}"

        def element(name: str, subscript: str) -> str:
            ends = {
                "i": f"n - {spare}",
                "i + 1": f"n - {spare} + 1",
                "i - 1": f"n - {spare} - 1",
                "2 * i": f"2 * (n - {spare}) - 1",
                "n - 1 - i": f"n - {first}",
                "0": "1",
            }
            self.use(name, ends[subscript], runs)
            return f"{name}[{subscript}]"

        shapes = {"i": 8, "i + 1": 2, "i - 1": 2 * first, "n - 1 - i": 2, "2 * i": 1}
        written = element(target, k.pick({"i": 10, "i + 1": 1, "2 * i": 1}))
        operands = [
            element(k.random.choice(others), k.pick({**shapes, "0": 1}))
            for _ in range(k.number(2, 3))
        ]
        scalars = ["t"] * timed + ["level", "total"] * (not callee)
        if scalars and k.chance(0.25):
            operands.append(f"({k.element.name}){k.random.choice(scalars)}")
        body = f"{written} {k.one_of('=', '=', '+=')} {self.costly(*operands)};"
        if callee or (k.chance(0.25) and "total" not in body):
            body += f"\ntotal += {written} > {k.number(5, 30)};"
        limit = f"n - {spare}" if spare else "n"
        if spare and k.index.unsigned:
            k.least_n = 2
        declared = f"{k.index.name} " if callee else self.declared
        loop = block(f"for ({declared}i = {first}; i < {limit}; i++)", body)
        return self._call(loop) if callee else loop

    def _call(self, loop: str) -> str:
        k = self.k
        name = f"sweep{len(k.definitions)}@"
        passed = sorted(set(re.findall(r"\bp\d\b", loop)), reverse=True)
        parameters = [f"{k.index.name} n", *[f"{k.element.name} *{p}" for p in passed]]
        counts = k.chance(0.4)
        if counts:
            loop = lines("long total = 0;", loop, "return total;")
        else:
            loop = re.sub(r"\ntotal .*", "", loop)
        result = "long" if counts else "void"
        k.define(f"{result} {name}({', '.join(parameters)})", loop)
        return f"{'total += ' * counts}{name}({', '.join(['n', *passed])});"

    def _element(self) -> str:
        name = self.k.random.choice(self.names)
        subscript = self.k.one_of("0", "1", "n - 1", "n / 2", "n")
        self.k.least_n = max(self.k.least_n, 1)
        self.use(name, f"{subscript} + 1", "1")
        return f"{name}[{subscript}]"

    def statement(self) -> str:
        """What one thread, or the host, does between two loops."""
        k = self.k
        kind = k.one_of("store", "store", "copy", "load", "count", "block")
        if kind == "count":
            return k.one_of("total /= 2;", "total = 0;", "level = total % 5;")
        if kind == "store":
            return f"{self._element()} {k.one_of('=', '+=')} level + 1;"
        if kind == "load":
            return f"level = {self._element()} / 4;"
        if kind == "copy":
            return f"{self._element()} = {self._element()};"
        edge = f"edge{len(self.uses)}"
        definition = f"{k.element.name} {edge} = {self._element()};"
        return lines(definition, f"{self._element()} = {edge} / 2;")

    def twist(self) -> str:
        """A statement that a region must either refuse or take special care of."""
        k = self.k
        name = k.random.choice(self.names)
        kind = k.one_of("scan", "hidden", "rare", "rare loop", "fill", "observed")
        if kind == "observed":
            return observe(k.element, self._element())
        if kind.startswith("rare"):
            outer, self.when = self.when, f"{self.when} && flag"
            text = self.statement() if kind == "rare" else self.sweep()
            self.when = outer
            return block("if (flag)", text)
        if kind == "fill":
            self.use(name, "n / 2", "n > 1")
            return block("if (n > 1)", f"memset({name}, 0, n / 2 * sizeof *{name});")
        self.use(name, "n", "n > 1")
        if kind == "scan":
            return k.each("j", "n", f"{name}[j] += {name}[j - 1] / 8;", start="1")
        helper = f"touch{len(k.definitions)}@"
        k.define(f"void {helper}({k.element.name} *p, long at)", "p[at] += p[0];")
        return block("if (n > 1)", f"{helper}({name}, n - 1);")

    def sequence(self, *, timed: bool, calls: float = 0, between: float = 0) -> str:
        k = self.k
        parts = []
        for _ in range(k.one_of(2, 2, 3)):
            callee = k.chance(calls)
            parts.append(self.sweep(timed=timed and not callee, callee=callee))
            if k.chance(between):
                parts.append(self.statement())
        if k.near_miss:
            parts.insert(k.number(0, len(parts)), self.twist())
        return lines(*parts)

    def rotation(self, count: int) -> str:
        """Ends a step: `p0` gets `p1`'s array, and so on among `count` pointers."""
        names = self.names[:count]
        for use in list(self.uses):
            if use.name in names:
                for step in range(1, count):
                    holder = names[(names.index(use.name) + step) % count]
                    when = f"{use.when} && {STEPS} > {step}"
                    self.uses.append(Use(holder, use.end, when))
        moves = [f"{to} = {source};" for to, source in zip(names, [*names[1:], "old"])]
        return lines(f"{self.k.element.name} *old = p0;", *moves)

    def finish(self, *body: str) -> str:
        k = self.k
        for number, name in enumerate(self.names):
            uses = [use for use in self.uses if use.name == name]
            ends = sorted({f"{use.when} ? {use.end} : -1" for use in uses} | {"-1"})
            length = f"LONGEST({', '.join(ends)})"
            k.arrays[number] = replace(k.arrays[number], length=length)
        pointers = [f"*{name} = {a}" for name, a in zip(self.names, self.arrays)]
        return lines(
            f"{k.element.name} {', '.join(pointers)}, level = 2;",
            f"{k.index.name} steps = {STEPS}{', i, j, t' * (not self.declared)};",
            "long total = 0;",
            *body,
            observe(LONG, "total"),
            k.maybe(observe(k.element, "level")),
        )

    def time_loop(self, *body: str) -> str:
        return main_loop(f"for ({self.declared}t = 0; t < steps; t++)", *body)


def _stepping(k: Kernel) -> Fields:
    fields = Fields(k)
    fields.when = f"{STEPS} > 0"
    return fields


def neighbours(k: Kernel) -> str:
    fields = Fields(k)
    return fields.finish("// Main loop", fields.sequence(timed=False), "// Body")


def time_loop(k: Kernel) -> str:
    fields = _stepping(k)
    body = fields.sequence(timed=True, between=k.one_of(0, 0.4, 0.7))
    return fields.finish(fields.time_loop(body))


def framed(k: Kernel) -> str:
    """A time loop with loops right before or after it."""
    fields = Fields(k)
    sides = k.one_of((1, 0), (1, 0), (0, 1), (1, 1))
    before, after = [fields.sweep() if side else "" for side in sides]
    fields.when = f"{STEPS} > 0"
    body = fields.sequence(timed=True, calls=k.one_of(0, 0, 0.5), between=0.2)
    return fields.finish(before, fields.time_loop(body), after)


def swapped(k: Kernel) -> str:
    fields = _stepping(k)
    body = fields.sequence(timed=True, calls=k.one_of(0, 0, 0.7), between=0.15)
    rotation = fields.rotation(k.number(2, min(3, len(fields.names))))
    return fields.finish(fields.time_loop(body, rotation))


def callees(k: Kernel) -> str:
    fields = _stepping(k)
    body = fields.sequence(timed=True, calls=0.8, between=0.2)
    return fields.finish(fields.time_loop(body))


def convergence(k: Kernel) -> str:
    """The data can end the loop after the first step, and `flag` within it."""
    fields = _stepping(k)
    body = [k.maybe("total = 0;"), fields.sequence(timed=True, between=0.2)]
    if k.chance(0.4):
        fields.when += " && !flag"
        body += [block("if (flag)", k.one_of("break;", "break;", "return;"))]
        body += [fields.sweep(timed=True)]
    done = k.one_of("total % 3 == 1", "total > 40", "level > 9")
    if k.chance(0.5):
        loop = fields.time_loop(*body, block(f"if ({done})", "break;"))
    else:
        loop = main_loop(f"while (t < steps && !({done}))", *body, "t++;")
        loop = lines(f"{fields.declared}t = 0;", loop, observe(LONG, "t"))
    return fields.finish(loop)


def transposed(k: Kernel) -> str:
    """Rectangular nests whose outer index may be the one that runs along a row."""
    fields = Fields(k, large_n=2500)
    timed = k.chance(0.5)
    fields.when = f"{STEPS} > 0" if timed else "1"

    def nest() -> str:
        target, *others = k.random.sample(fields.names, len(fields.names))
        first = k.one_of(0, 0, 1)

        def element(name: str) -> str:
            fields.use(name, "n * m", f"n > 0 && m > {first}")
            return f"{name}[{k.pick({'j * n + i': 3, 'i * m + j': 1})}]"

        value = fields.costly(*[element(k.random.choice(others)) for _ in range(2)])
        body = f"{element(target)} = {value};{k.maybe(' total += i > j;', 0.2)}"
        start = str(first)
        if k.near_miss and not first:
            # This header cannot move out. The last element is still reached.
            start = k.one_of("MIN(i, m - 1) * (m > 0)", "(i + 1 < n)")
        inner = block(f"for ({fields.declared}j = {start}; j < m; j++)", body)
        return block(f"for ({fields.declared}i = 0; i < n; i++)", inner)

    nests = [nest() for _ in range(k.number(1, 2))]
    if timed:
        return fields.finish(fields.time_loop(*nests))
    return fields.finish("// Main loop", *nests, "// Body")


FORMS: Forms = {
    neighbours: 3,
    time_loop: 5,
    framed: 3,
    swapped: 2,
    callees: 2,
    convergence: 2,
    transposed: 2,
}
