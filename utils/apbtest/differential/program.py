"""The C text of a seed: a kernel, and the part of the driver that calls it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from . import calls
from .nests import function_body, indented
from .symbols import Buffer, Place, Symbols, Variable, kernel_text, probe_text

RUNTIME = Path(__file__).parent / "runtime"
NESTS = "nests"
CXX = "cxx"


@dataclass(frozen=True)
class Program:
    seed: int
    kernel: str
    driver: str
    entry: str  # In the driver's table of tests.
    family: str = NESTS
    near_miss: bool = False


def _text(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _adapter(s: Symbols, variables: list[Variable]) -> list[str]:
    """The function that hands the driver's values and pointers to a kernel."""
    values = [f"values[{number}]" for number in range(len(s.parameters))]
    values += [f"pointers[{buffer.number}]" for buffer in s.buffers]
    lines, members, arguments = [], [], []
    for variable, value in zip(variables, values):
        if variable.place is Place.ARGUMENT:
            arguments.append(value)
        elif variable.place is Place.MEMBER:
            members.append(value)
        elif not (isinstance(variable, Buffer) and variable.is_object):
            lines.append(f"{variable.name} = {value};")
    if members:
        lines.append(f"struct state_{s.seed} s = {{{', '.join(members)}}};")
        arguments.append("&s")
    callee = f"(probing ? probe_{s.seed} : kernel_{s.seed})"
    lines.append(f"{callee}({', '.join(arguments)});")
    return [f"ADAPTER(invoke_{s.seed}) {{", *indented(lines), "}"]


def _tables(s: Symbols) -> list[str]:
    lines = [f"static const struct buffer buffers_{s.seed}[] = {{"]
    for buffer in s.buffers:
        fields = ["INDEX" if buffer.holds_indices else buffer.type.tag.upper()]
        if buffer.is_object:
            fields += [f"&{buffer.name}", f"sizeof {buffer.name}"]
        lines.append(f"  {{{', '.join(fields)}}},")
    lines += ["};", f"static const struct call calls_{s.seed}[] = {{"]
    for call in calls.plan(s):
        values = ", ".join(str(call.values[role]) for role in s.parameters)
        layout = f"{call.overlap}, {call.host}, {call.guest}, {call.shift}"
        lines.append(f"  {{{{{values}}}, {layout}}},")
    return [*lines, "};"]


def generate(seed: int) -> Program:
    s = Symbols(seed)
    body = _text([*indented(function_body(s)), "}"])
    variables = [*s.parameters.values(), *s.buffers]
    declared = {
        place: [each.declaration() for each in variables if each.place is place]
        for place in Place
    }
    struct = []
    if declared[Place.MEMBER]:
        members = [f"  {member};" for member in declared[Place.MEMBER]]
        struct = [f"struct state_{seed} {{", *members, "};"]
        declared[Place.ARGUMENT].append(f"struct state_{seed} *s")
    signature = f"({', '.join(declared[Place.ARGUMENT]) or 'void'})"
    kernel = [
        *struct,
        *[f"extern {declaration};" for declaration in declared[Place.GLOBAL]],
        f"void kernel_{seed}{signature} {{",
        kernel_text(body),
    ]
    driver = [
        *struct,
        *[f"{declaration};" for declaration in declared[Place.GLOBAL]],
        f"OPTIONAL void kernel_{seed}{signature};",
        f"static void probe_{seed}{signature} {{",
        probe_text(body),
        *_adapter(s, variables),
        *_tables(s),
    ]
    return Program(seed, _text(kernel), _text(driver), f"TEST({seed})")


def join_kernels(prelude: str, kernels: dict[int, str]) -> str:
    return prelude + "".join(f"// Seed {n}\n{text}" for n, text in kernels.items())


def split_kernels(text: str) -> tuple[str, dict[int, str]]:
    """The inverse of `join_kernels`, also after annotation."""
    prelude, *parts = re.split(r"^// Seed (\d+)\n", text, flags=re.M)
    return prelude, {int(n): kernel for n, kernel in zip(parts[::2], parts[1::2])}


def kernel_file(programs: list[Program]) -> str:
    prelude = (RUNTIME / "prelude.h").read_text() + "\n"
    if programs[0].family == CXX:
        prelude += (RUNTIME / "prelude.hpp").read_text() + "\n"
    return join_kernels(prelude, {each.seed: each.kernel for each in programs})


def driver_file(programs: list[Program]) -> str:
    return _text(
        [
            '#include "forms.h"',
            *[each.driver for each in programs],
            "const struct test tests[] = {",
            *[f"  {each.entry}," for each in programs],
            "  {.seed = -1},",
            "};",
        ]
    )
