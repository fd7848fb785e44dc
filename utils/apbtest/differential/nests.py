"""Random loop nests."""

from collections.abc import Callable
from functools import partial

from . import loops, scalars
from .expressions import Expressions, Scope
from .symbols import DOUBLE, INT, Symbols, Type


def indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]


class Nest:
    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        # What an earlier nest wrote is this one's input.
        self.expressions = Expressions(symbols, list(symbols.buffers))

    def store(self, scope: Scope) -> list[str]:
        s, e = self.symbols, self.expressions
        target, kind = e.target(scope)
        value = e.value(scope, kind, s.one_of(1, 1, 2))
        if kind == DOUBLE and s.chance(0.08):
            return [f"put(&{target}, {value});"]
        operator = s.pick({"=": 10, "+=": 4, "-=": 1, "*=" if kind.real else "^=": 1})
        return [f"{target} {operator} {value};"]

    def temporary(self, kind: Type, value: str) -> tuple[str, str]:
        """A scalar that is set before each use: its name, and the statement."""
        s = self.symbols
        if s.chance(0.5):
            name = s.new_name("t")
            return name, f"{kind.name} {name} = {value};"
        name = s.new_local("t", kind, s.one_of(None, -1))
        return name, f"{name} = {value};"

    def use(self, scope: Scope, name: str, kind: Type) -> list[str]:
        e = self.expressions
        target, element = e.target(scope, integer=not kind.real)
        if kind.real and not element.real:
            return [f"{target} = {name} > 1;"]
        return [f"{target} = {name} + {e.value(scope, element, 0)};"]

    def through_temporary(self, scope: Scope) -> list[str]:
        s, e = self.symbols, self.expressions
        kind = s.element_type()
        name, line = self.temporary(kind, e.value(scope, kind))
        lines = [line]
        if s.chance(0.25):
            lines.append(f"if ({e.condition(scope)}) {name} = {e.value(scope, kind)};")
        return lines + self.use(scope.with_scalar(name, kind), name, kind)

    def branch(self, scope: Scope) -> list[str]:
        condition = self.expressions.condition(scope)
        lines = [f"if ({condition}) {{", *indented(self.statement(scope, 0))]
        if self.symbols.chance(0.4):
            lines += ["} else {", *indented(self.statement(scope, 0))]
        return [*lines, "}"]

    def jump(self, scope: Scope) -> list[str]:
        s = self.symbols
        action = "continue;"
        if s.chance(0.1) or s.mischievous():
            action = s.one_of("break;", "break;", f"{scope.indices[-1].name}++;")
        condition = self.expressions.condition(scope)
        return [f"if ({condition}) {action}", *self.store(scope)]

    def while_loop(self, scope: Scope) -> list[str]:
        s, e = self.symbols, self.expressions
        rest, start = self.temporary(INT, f"{e.value(scope, INT, 0)} & 7")
        count, clear = self.temporary(INT, "0")
        term = e.lookup(rest) if s.chance(0.4) else e.value(scope, INT, 0)
        return [
            start,
            clear,
            f"while («tick(), »{rest} > 0) {{",
            f"  {count} += {term};",
            f"  {s.one_of(f'{rest}--;', f'{rest} /= 2;')}",
            "}",
            *self.use(scope, count, INT),
        ]

    def statement(self, scope: Scope, branching: int = 1) -> list[str]:
        e = self.expressions
        writers: dict[Callable[[Scope], list[str]], int] = {
            self.store: 20,
            self.through_temporary: 5,
            self.branch: 4 * branching,
            self.jump: 2,
            self.while_loop: 1,
            partial(scalars.reduction, e): 9,
            partial(scalars.last_value, e): 2,
            partial(scalars.counter, e): 2,
            partial(scalars.position_of_extreme, e): 1,
        }
        return self.symbols.pick(writers)(scope)

    def inner_sum(self, scope: Scope) -> list[str]:
        """A loop that accumulates a value for each iteration of those around it."""
        s, e = self.symbols, self.expressions
        kind = s.element_type()
        name, clear = self.temporary(kind, "0")
        line, index = loops.header(e, scope)
        update = s.random.choice(scalars.SUMS + scalars.EXTREMES[:1])
        value = e.value(scope.with_index(index), kind)
        body = update.format(s=name, x=value)
        return [clear, line, f"  {body}", *self.use(scope, name, kind)]

    def body(self, scope: Scope, depth: int) -> list[str]:
        s, e = self.symbols, self.expressions
        if depth == 0:
            count = s.pick({1: 6, 2: 3, 3: 1})
            return [line for _ in range(count) for line in self.statement(scope)]
        lines = self.statement(scope) if s.chance(0.15) else []
        if s.chance(0.12):
            kind = s.element_type()
            name, line = self.temporary(kind, e.value(scope, kind))
            lines.append(line)
            scope = scope.with_scalar(name, kind)
        for _ in range(s.pick({1: 12, 2: 1})):
            if depth == 1 and s.chance(0.2):
                lines += self.inner_sum(scope)
            else:
                lines += self.loop(scope, depth)
        return lines + (self.statement(scope) if s.chance(0.12) else [])

    def loop(self, scope: Scope, depth: int) -> list[str]:
        line, index = loops.header(self.expressions, scope)
        body = self.body(scope.with_index(index), depth - 1)
        one_statement = len(body) == 1 and body[0].count(";") == 1
        if one_statement and self.symbols.chance(0.7):
            return [line, *indented(body)]
        return [f"{line} {{", *indented(body), "}"]


def function_body(symbols: Symbols) -> list[str]:
    """One or two nests, between the locals' declarations and their last reads."""
    lines = []
    for _ in range(symbols.pick({1: 7, 2: 1})):
        lines += Nest(symbols).loop(Scope(), symbols.pick({1: 9, 2: 8, 3: 3}))
    for name, kind in symbols.observed:
        lines.append(f"observe_{'real' if kind.real else 'integer'}({name});")
    return symbols.locals + lines
