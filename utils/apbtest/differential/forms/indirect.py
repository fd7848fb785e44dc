"""Accesses through arrays of indices, offsets and pointers."""

from ..symbols import Type
from .kernel import Forms, Kernel, block, lines


def _swap(kind: str, a: str, b: str) -> str:
    return f"{{ {kind} other = {a}; {a} = {b}; {b} = other; }}"


def _in_time(k: Kernel, loop: str, *changes: str) -> str:
    """Sometimes repeats the loop, with or without a change between the steps."""
    if k.chance(0.55):
        return loop
    change = k.maybe(k.random.choice(changes), 0.65)
    if change and k.chance(0.3):
        change = block("if (step == 1)", change)
    parts = [loop, change][:: k.one_of(1, 1, -1)]
    steps = k.one_of("3", "2 + flag")
    return block(f"for (int step = 0; step < {steps}; step++)", *parts)


def _changes(k: Kernel, indices: str) -> list[str]:
    """Statements that give `n` indices a duplicate, or another order."""
    duplicate = f"if (n > 1) {indices}[n - 1] = {indices}[0];"
    k.define(f"void spoil@({_element(k, indices)} *p)", "p[1] = p[0];")
    return [
        duplicate,
        f"if (n > 1) spoil@({indices});",
        k.each("j", "n", f"{indices}[j] /= 2;"),
        "if (n > 1) " + _swap("long", f"{indices}[0]", f"{indices}[n - 1]"),
    ]


def _element(k: Kernel, name: str) -> str:
    return next(array.type.name for array in k.arrays if array.name == name)


def gather(k: Kernel) -> str:
    limit = k.one_of("n", "n", "m")
    at, source, target = k.indices("n", limit), k.array("n + m"), k.array("n + m")
    read = k.variant([source], [target])
    place = k.one_of(f"{at}[i]", f"{at}[i]", f"{at}[n - 1 - i]", f"{at}[i] + 1")
    k.least_m = 1
    if limit == "n" and k.chance(0.2):
        place = f"{k.indices('n', 'n')}[{at}[i]]"
    store = f"{target}[i] = {k.value(f'{read}[{place}]', 'i')};"
    if k.chance(0.2):
        # The indices that the condition excludes lie far outside the array.
        far = f"{at}[i] % 3 ? (long){at}[i] : -1000000"
        store = f"long j = {far};\nif (j >= 0) {target}[i] = {k.value(f'{read}[j]')};"
    swap = _swap(f"{k.element.name} *", source, target)
    return _in_time(k, k.loop(store), swap, swap, *_changes(k, at))


def scatter(k: Kernel) -> str:
    at, source, target = k.indices("n", "n"), k.array("2 * n"), k.array("2 * n")
    x, cell = k.value(f"{source}[i]", "i"), f"{target}[{at}[i]]"
    store = k.variant(
        [
            f"{cell} = {x};",
            f"{cell} += {x};",
            f"{cell} = {k.value(cell, x)};",
            f"if ({k.condition(f'{source}[i]')}) {cell} = {x};",
            f"{target}[2 * {at}[i]] = {x}; {target}[2 * {at}[i] + 1] = 1;",
        ],
        [
            f"{target}[{at}[i] / 2] = {x};",
            f"{target}[{at}[i / 2]] = {x};",
            f"{target}[{at}[i] + i % 2] = {x};",
            f"{cell} = {x}; {target}[{at}[i] + 1] = 1;",
            f"{cell} = {k.value(f'{target}[i]', x)};",
            f"{cell} = {x}; {target}[{at}[n - 1 - i]] += 1;",
        ],
    )
    swap = _swap(f"{k.element.name} *", source, target)
    return _in_time(k, k.loop(store), swap, *_changes(k, at))


def written_indices(k: Kernel) -> str:
    """The loop writes an array that may be, or is, its array of indices."""
    kind = k.index_type()
    at, other = k.indices("n", "n", kind), k.indices("n", "n", kind)
    written = k.variant([other], [at])
    place = k.one_of(f"{at}[i]", "i", "n - 1 - i")
    loop = k.loop(
        f"{k.array('n')}[{at}[i]] = {k.value('i')};",
        f"{written}[{place}] = {k.one_of('i', 'i / 2', f'({at}[i] + 1) % n')};",
    )
    return _in_time(k, loop, _swap(f"{kind.name} *", at, other))


def compressed_rows(k: Kernel) -> str:
    t, kind, entries = k.element.name, k.index_type(), "3 * n + 3"
    starts = k.array("n + 1", kind, meaning="OFFSETS", limit=entries)
    columns = k.indices(entries, "n", k.one_of(kind, k.index_type()))
    values, x, y = k.array(f"{entries} + 1"), k.array("n"), k.array("n")
    entry, gathered = f"{values}[j]", f"{x}[{columns}[j]]"
    step = k.variant(
        [
            f"total += {k.value(entry, gathered)};",
            f"total += {k.value(entry, gathered)};",
            f"{y}[i] += {k.value(entry, gathered)};",
            f"{entry} = {k.value(entry, 'i')};",
            f"{entry} = {k.value(gathered, 'i')};",
        ],
        [
            f"total += {k.value(entry, f'{y}[{columns}[j]]')};",
            f"{y}[{columns}[j]] = {k.value(entry, 'i')};",
            f"{entry} = {k.value(f'{values}[j + 1]', 'i')};",
            f"{entry} = 1; {values}[j + 1] = {k.value('i')};",
        ],
    )
    row = k.each("j", f"{starts}[i + 1]", step, start=f"{starts}[i]")
    if "total" in step:
        row = lines(f"{t} total = 0;", row, f"{y}[i] = {k.value('total')};")
    unsort = f"if (n > 2) {starts}[n - 1] = {starts}[0];"
    swap = _swap(f"{t} *", x, y)
    return _in_time(k, k.loop(row), swap, unsort, *_changes(k, columns)[:2])


def _table(k: Kernel, target: str, count: str, width: str) -> str:
    """An array of `count` pointers, each to `width` elements of `target`."""
    kind, number = Type(f"{_element(k, target)} *", "u64"), len(k.arrays)
    table = k.array(count, kind, needed="n >= 0", meaning="POINTERS")
    start = f"{target} + row_start({number}, row, {count}, {width})"
    head = f"for (long row = 0; n >= 0 && row < {count}; row++)"
    k.preparations.append(block(head, f"{table}[row] = {start};"))
    return table


def _grid(k: Kernel, is_cube: bool) -> str:
    if not is_cube:
        return _table(k, k.array("(n + 1) * m", needed="n >= 0"), "n + 1", "m")
    rows = _table(k, k.array("(n + 1) * 3 * m", needed="n >= 0"), "(n + 1) * 3", "m")
    return _table(k, rows, "n + 1", "3")


def row_pointers(k: Kernel) -> str:
    is_cube = k.chance(0.3)
    k.most_n = 500
    source, target = _grid(k, is_cube), _grid(k, is_cube)
    rest = "[r][j]" if is_cube else "[j]"
    written, read = k.variant(
        [f"i|{source}[i]", f"i|{source}[i + 1]", f"i|{source}[0]", f"i|{target}[i]"],
        [f"i|{target}[i + 1]", f"i + 1|{target}[i]", f"i / 2|{source}[i]"]
        + [f"i|{target}[0]"],
    ).split("|")
    mirrored = rest.replace("j", k.one_of("j", "m - 1 - j"))
    value = k.value(read + mirrored, f"{source}[i]{rest}", "i")
    row, start = f"{target}[{written}]", ""
    pointer = k.element.name + " *" * (1 + is_cube)
    if k.chance(0.3):
        row, start = "row", f"{pointer}row = {row};"
    body = k.each("j", "m", f"{row}{rest} {k.one_of('=', '=', '+=')} {value};")
    return _in_time(
        k,
        k.loop(start, k.each("r", "3", body) if is_cube else body),
        _swap(f"{pointer}*", source, target),
        _swap(f"{pointer}*", source, target),
        f"if (n > 1) {target}[n - 1] = {target}[0];",
        "if (n > 1) " + _swap(pointer, f"{source}[0]", f"{target}[1]"),
    )


FORMS: Forms = {
    gather: 2,
    scatter: 3,
    written_indices: 1,
    compressed_rows: 3,
    row_pointers: 4,
}
