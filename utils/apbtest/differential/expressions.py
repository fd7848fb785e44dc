"""Random subscripts, values and conditions.

Values are small and subscripts mostly in range, so that few calls are
undefined. The probe finds those that are, and the driver leaves them out.
"""

from dataclasses import dataclass, field, replace

from .symbols import (
    COLUMNS,
    DOUBLE,
    INT,
    Buffer,
    Role,
    Shape,
    Symbols,
    Type,
    probe_text,
)

ENOUGH_BUFFERS = 5


@dataclass(frozen=True)
class Index:
    name: str
    type: Type
    extent: str  # Roughly its upper bound; invariant in the nest.


@dataclass(frozen=True)
class Scope:
    """What a statement can name: the loops around it, and assigned scalars."""

    indices: tuple[Index, ...] = ()
    scalars: tuple[tuple[str, Type], ...] = ()

    def with_index(self, index: Index) -> "Scope":
        return replace(self, indices=(*self.indices, index))

    def with_scalar(self, name: str, kind: Type) -> "Scope":
        return replace(self, scalars=(*self.scalars, (name, kind)))


@dataclass(frozen=True)
class Output:
    """A buffer that the nest writes, and where an iteration writes it."""

    buffer: Buffer
    indices: tuple[Index, ...]
    subscripts: list[str]

    def visible(self, scope: Scope) -> bool:
        return self.indices == scope.indices[: len(self.indices)]


@dataclass
class Expressions:
    """The expressions of one nest."""

    symbols: Symbols
    inputs: list[Buffer]
    outputs: list[Output] = field(default_factory=list)

    def index(self, scope: Scope) -> Index:
        return self.symbols.one_of(*scope.indices, scope.indices[-1])

    def shifted(self, index: Index, signed: bool) -> str:
        s = self.symbols
        if s.chance(0.6):
            return index.name
        if s.chance(0.25):
            return f"{index.name} + {s.parameter(Role.OFFSET)}"
        down = signed and not index.type.unsigned and s.chance(0.4)
        return f"{index.name} {'-' if down else '+'} {s.number(1, 4)}"

    def linear(self, index: Index, signed: bool) -> str:
        s = self.symbols
        form = s.pick({"unit": 12, "constant": 2, "symbolic": 2, "reversed": 1})
        if form == "constant":
            return f"{s.number(2, 3)} * {index.name}" + s.one_of("", " + 1")
        if form == "symbolic":
            return f"{index.name} * {s.parameter(Role.STRIDE)}"
        if form == "reversed":
            return f"{index.extent} - {index.name}"
        return self.shifted(index, signed)

    def flattened(self, indices: list[Index], signed: bool) -> str:
        s = self.symbols
        if len(indices) == 1:
            return self.linear(indices[0], signed)
        *outer, last = indices
        row = outer[0].name
        if len(outer) > 1:
            row = f"({self.flattened(outer, signed)})"
        elif s.chance(0.15):
            row = f"({row} + 1)"
        pitch = s.pick({last.extent: 5, "": 3, str(COLUMNS): 1})
        pitch = pitch or s.parameter(Role.PITCH)
        return f"{row} * {pitch} + {self.shifted(last, signed)}"

    def lookup(self, subscript: str) -> str:
        """A small number from memory."""
        tables = [old for old in self.symbols.buffers if old.holds_indices]
        tables = [table for table in tables if table.shape is Shape.FLAT]
        if not tables:
            tables = [self.symbols.new_buffer(INT, Shape.FLAT, holds_indices=True)]
        return tables[0].element([subscript])

    def irregular(self, scope: Scope) -> str:
        s = self.symbols
        index, other = self.index(scope), self.index(scope)
        i, limit = index.name, s.number(2, 9)
        if s.chance(0.25):
            return self.lookup(i) + s.one_of("", f" + {other.name}")
        return s.one_of(
            f"{i} % {limit}",
            f"({i} + 1) % {index.extent}",
            f"{i} / {s.number(2, 4)}",
            f"{i} >> 1",
            f"{i} ^ 1",
            f"{i} & 7",
            f"{i} + {other.name}",
            f"{i} < {limit} ? {i} : {limit}",
            f"{i} > 0 ? {i} - 1 : 0",
            f"MIN({i} + 1, {index.extent} - 1)",
            f"MAX({i}, {limit})",
            f"clamp({i} + 2, {index.extent})",
            f"(unsigned char)({i} + 250)",
            str(limit),
        )

    def subscripts(
        self, buffer: Buffer, indices: list[Index], scope: Scope, irregular: bool
    ) -> list[str]:
        s = self.symbols
        signed = not buffer.is_object
        if buffer.shape is Shape.CELL:
            return []
        if s.chance(0.15):
            s.random.shuffle(indices)
        if buffer.shape is Shape.FLAT:
            if irregular:
                return [self.irregular(scope)]
            return [self.flattened(indices, signed)]
        column = self.shifted(indices[-1], False)
        if irregular:
            return [self.irregular(scope), column]
        if len(indices) == 1:
            return s.one_of([column, str(s.number(0, 3))], ["1", column], [column] * 2)
        if len(indices) == 2:
            return [self.shifted(indices[0], signed), column]
        return [self.flattened(indices[:-1], signed), column]

    def new_array(self, kind: Type, scope: Scope) -> Buffer:
        flat = 3 if len(scope.indices) > 1 else 20
        shapes = {Shape.FLAT: flat, Shape.FIXED_ROWS: 1, Shape.VARIABLE_ROWS: 1}
        return self.symbols.new_buffer(kind, self.symbols.pick(shapes))

    def revisit(self, output: Output) -> str:
        """The element that this iteration writes or, mischievously, a neighbour."""
        s = self.symbols
        subscripts = list(output.subscripts)
        if subscripts and s.chance(2 * s.mischief):
            which = s.random.randrange(len(subscripts))
            distance = s.one_of("1", "1", "2", "8", output.indices[-1].extent, "")
            distance = distance or s.parameter(Role.OFFSET)
            sign = "-" if which == 0 and s.chance(0.3) else "+"
            subscripts[which] = f"({subscripts[which]}) {sign} {distance}"
        return output.buffer.element(subscripts)

    def target(self, scope: Scope, integer: bool = False) -> tuple[str, Type]:
        """An element to write, usually a different one in each iteration."""
        s = self.symbols
        old = [
            output
            for output in self.outputs
            if output.visible(scope) and not (integer and output.buffer.type.real)
        ]
        own = [output for output in old if output.indices == scope.indices]
        old = old if s.mischievous() else own
        if old and (s.chance(0.4) or len(s.buffers) >= ENOUGH_BUFFERS):
            output = s.random.choice(old)
            return self.revisit(output), output.buffer.type
        inputs = [x for x in self.inputs if not (integer and x.type.real)]
        if inputs and s.mischievous():
            buffer = s.random.choice(inputs)
        else:
            buffer = self.new_array(s.element_type(integer), scope)
        indices = list(scope.indices)
        if len(indices) > 1 and s.chance(0.15):
            indices.remove(s.random.choice(indices))
        subscripts = self.subscripts(buffer, indices, scope, s.mischievous())
        buffer.written = True
        self.outputs.append(Output(buffer, scope.indices, subscripts))
        return buffer.element(subscripts), buffer.type

    def load(self, scope: Scope, integer: bool) -> str:
        s = self.symbols
        outputs = [
            output
            for output in self.outputs
            if output.visible(scope) and not (integer and output.buffer.type.real)
        ]
        if outputs and s.chance(0.25):
            return self.revisit(s.random.choice(outputs))
        inputs = [x for x in self.inputs if not (integer and x.type.real)]
        if inputs and (s.chance(0.6) or len(s.buffers) >= ENOUGH_BUFFERS):
            buffer = s.random.choice(inputs)
        else:
            kind = s.element_type(integer)
            if s.chance(0.08):
                buffer = s.new_buffer(kind, Shape.CELL)
            else:
                buffer = self.new_array(kind, scope)
            self.inputs.append(buffer)
        indices = [index for index in scope.indices if s.chance(0.8)]
        indices = indices or [self.index(scope)]
        subscripts = self.subscripts(buffer, indices, scope, s.chance(0.12))
        element = buffer.element(subscripts)
        if buffer.shape is Shape.FLAT and buffer.type == DOUBLE and s.chance(0.08):
            following = probe_text(buffer.element([f"({subscripts[0]}) + 1"]))
            return f"«({following}, »mean_with_next(&{element})«)»"
        return element

    def leaf(self, scope: Scope, integer: bool) -> str:
        s = self.symbols
        scalars = [name for name, kind in scope.scalars if not (integer and kind.real)]
        if scalars and s.chance(0.35):
            return s.random.choice(scalars)
        form = s.pick({"load": 7, "index": 1, "constant": 1, "parameter": 1})
        if form == "load":
            return self.load(scope, integer)
        if form == "index":
            return self.index(scope).name
        if form == "parameter":
            return s.parameter(Role.OFFSET if integer else Role.FACTOR)
        return str(s.number(1, 9)) if integer else s.one_of("0.3", "1.7", "0.1f")

    def value(self, scope: Scope, kind: Type, depth: int = 1) -> str:
        """An expression to convert to `kind`; it can be any operator's operand."""
        s = self.symbols
        if depth == 0 or s.chance(0.25):
            return self.leaf(scope, not kind.real)
        left = self.value(scope, kind, depth - 1)
        if s.chance(0.2):
            if kind.real:
                forms = ["fabs({})", "sqrt(fabs({}))", "floor({})", "({} / 3.0)"]
            else:
                forms = ["({} % 7)", "({} / 3)", "({} >> 1)", "(~{})", "scramble({})"]
            return s.random.choice(forms).format(left)
        right = self.value(scope, kind, depth - 1)
        if s.chance(0.08):
            return f"({self.condition(scope)} ? {left} : {right})"
        if kind.real and s.chance(0.1):
            return f"blend({left}, {right})"
        operator = s.random.choice("++-*" if kind.real else "++--*&|^")
        return f"({left} {operator} {right})"

    def condition(self, scope: Scope) -> str:
        s = self.symbols
        form = s.pick({"affine": 4, "invariant": 2, "data": 4, "joined": 1})
        if form == "joined":
            operator = s.one_of("&&", "||")
            return f"({self.condition(scope)} {operator} {self.condition(scope)})"
        if form == "invariant":
            return s.one_of("", "!") + s.parameter(Role.FLAG)
        if form == "data":
            threshold = s.one_of(0, 5, 60)
            return f"{self.load(scope, False)} {s.one_of('<', '>')} {threshold}"
        index = self.index(scope)
        others = [other.name for other in scope.indices if other != index]
        if s.chance(0.2):
            return f"{index.name} % {s.number(2, 3)} == {s.number(0, 1)}"
        bound = s.one_of("0", "3", f"{index.extent} - 1", *others, *others)
        return f"{index.name} {s.one_of('<', '<=', '>', '>', '==', '!=')} {bound}"
