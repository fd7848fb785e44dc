"""The calls of a form, and the text of its kernel and driver."""

import re
from dataclasses import astuple, dataclass, replace

from ..program import CXX, Program
from .kernel import EXIT_FLAG, WIDEST, Array, Forms, Kernel, Storage, block, lines

CONFLICTS = ["ONE_TWICE", "ONE_TWICE", "DUPLICATES", "ALL_SAME", "OVERLAPPING"]


@dataclass(frozen=True)
class Input:
    """A `struct input` of runtime/forms.h."""

    n: int
    m: int
    flag: int
    order: str
    spread: str = "RANDOM"
    overlap: str = "DISJOINT"
    host: int = 0
    guest: int = 0
    shift: int = 0


def _ordinary(k: Kernel) -> Input:
    n = k.one_of(k.number(2, 9), k.number(17, 66), k.number(17, 66))
    m = k.one_of(k.number(2, 7), k.number(2, 7), k.number(17, WIDEST))
    order = k.one_of("SORTED", "SHUFFLED")
    return Input(min(n, k.most_n), m, int(k.chance(0.4)), order)


def _may_overlap(host: Array, guest: Array) -> bool:
    if guest is host or guest.storage is Storage.GLOBAL_ARRAY:
        return False
    same_values = (host.meaning, host.limit) == (guest.meaning, guest.limit)
    return host.type == guest.type and same_values


def _overlapping(k: Kernel, bases: list[Input]) -> list[Input]:
    pairs = [(a, b) for a in k.arrays for b in k.arrays if _may_overlap(a, b)]
    if not pairs or not k.may_overlap:
        return []
    inputs = []
    for base in bases:
        host, guest = map(k.arrays.index, k.random.choice(pairs))
        overlap = k.pick({"SHIFTED": 7, "AT_START": 2, "AT_END": 2, "ADJACENT": 1})
        shift = k.one_of(0, 0, 1, -1, base.m, base.n // 2, k.number(-9, 9))
        inputs.append(
            replace(base, overlap=overlap, host=host, guest=guest, shift=shift)
        )
    return inputs


def _plan(k: Kernel, is_nest: bool) -> list[Input]:
    inputs = [replace(_ordinary(k), flag=flag) for flag in (0, 0, 1, 1)]
    for spread in ("TIES", "TIES", "RISING", "EQUAL", "NANS", "NANS"):
        inputs.append(replace(_ordinary(k), spread=spread))
    if any(array.meaning != "VALUES" for array in k.arrays):
        inputs += [replace(_ordinary(k), order=order) for order in CONFLICTS]
    inputs += [replace(_ordinary(k), n=n) for n in (-5, 0, 1) if n >= k.least_n]
    inputs += [replace(_ordinary(k), m=m) for m in (0, 1) if m >= k.least_m]
    bases = [_ordinary(k) for _ in range(10)]
    if k.large_n or k.chance(0.25):
        n = k.large_n or (min(k.most_n, 2000) if is_nest else k.most_n)
        large = replace(_ordinary(k), n=n, m=30, flag=0)
        inputs += [large, replace(large, flag=1, order="ONE_TWICE", spread="TIES")]
        bases.append(large)
    inputs += _overlapping(k, bases)
    return inputs + [replace(_ordinary(k), flag=EXIT_FLAG)] * k.exits


def _declaration(array: Array) -> str:
    if array.storage is Storage.GLOBAL_ARRAY:
        return f"{array.type.name} {array.name}[{array.length}]"
    return f"{'const ' * array.const}{array.type.name} *{array.name}"


def _driver(k: Kernel, inputs: list[Input]) -> str:
    shapes, pointers, arguments = [], [], ["n", "m", "flag"]
    for number, array in enumerate(k.arrays):
        fields = [array.type.tag.upper(), array.meaning, array.length, array.limit]
        if array.storage is Storage.GLOBAL_ARRAY:
            fields.append(array.name)
        elif array.storage is Storage.GLOBAL_POINTER:
            pointers.append(f"{array.name} = pointers[{number}];")
        else:
            pointers.append(f"{_declaration(array)} = pointers[{number}];")
            arguments.append(array.name)
        shapes.append(f"{{{', '.join(fields)}}},")
    rows = [f"{{{', '.join(map(str, astuple(each)))}}}," for each in inputs]
    calls = block(
        "for (int number = 0; number < COUNT(inputs@); number++)",
        "const struct input *input = &inputs@[number];",
        "long n = input->n, m = input->m, flag = input->flag;",
        block("const struct array arrays[] =", *shapes) + ";",
        f"void **pointers = begin_call({k.seed}, number, input, arrays, "
        "COUNT(arrays));",
        *pointers,
        *k.preparations,
        f"kernel@({', '.join(arguments)});",
        "end_call();",
    )
    table = block("static const struct input inputs@[] =", *rows) + ";"
    return lines(table, block("static void run@(void)", calls))


def _finish(text: str, seed: int) -> str:
    """Indents by the braces, and completes the unique names."""
    result, depth = "", 0
    for line in text.replace("@", f"_{seed}").splitlines():
        depth -= line.startswith("}")
        result += f"{'  ' * depth}{line}\n"
        depth += line.endswith("{")
    return result


def generate(seed: int, family: str, forms: Forms) -> Program:
    k = Kernel(seed)
    form = k.pick(forms)
    body = form(k)
    passed = [_declaration(a) for a in k.arrays if a.storage is Storage.ARGUMENT]
    shared = [_declaration(a) for a in k.arrays if a.storage is not Storage.ARGUMENT]
    parameters = [f"{k.index.name} n", f"{k.index.name} m", "int flag", *passed]
    signature = f"void kernel@({', '.join(parameters)})"
    linkage = 'extern "C" ' * (family == CXX)
    kernel = lines(
        f"// {family}: {form.__name__}{', a near miss' * k.near_miss}",
        *k.types,
        *[f"{linkage or 'extern '}{declaration};" for declaration in shared],
        *k.definitions,
        block(linkage + signature, body),
    )
    driver = lines(
        *k.types,
        *[f"{declaration};" for declaration in shared],
        f"OPTIONAL {signature};",
        _driver(k, _plan(k, is_nest=bool(re.search(r"\bm\b", body)))),
    )
    texts = _finish(kernel, seed), _finish(driver, seed)
    return Program(seed, *texts, f"FORM({seed})", family, k.near_miss)
