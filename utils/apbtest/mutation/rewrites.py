"""Other ways to write a whole reference, all with the same meaning."""

import re
from collections.abc import Callable
from dataclasses import replace

from .directives import Clause, Directive, Line, directives, render

Rewrite = Callable[[list[Line]], list[Line]]
OFFLOADED = ("target", "teams", "distribute", "parallel", "for")


def _each(change: Callable[[Directive], list[Line]]) -> Rewrite:
    return lambda lines: [
        new
        for line in lines
        for new in (change(line) if isinstance(line, Directive) else [line])
    ]


def _each_clause(change: Callable[[Clause], list[Clause]]) -> Rewrite:
    def change_all(directive: Directive) -> list[Line]:
        clauses = tuple(new for old in directive.clauses for new in change(old))
        return [replace(directive, clauses=clauses)]

    return _each(change_all)


def _split_parallel(directive: Directive) -> list[Line]:
    is_scan = any("inscan" in str(clause) for clause in directive.clauses)
    if directive.words != ("parallel", "for") or is_scan:
        return [directive]
    outer = ("private", "if", "copyin", "shared", "default", "num_threads")
    inner = replace(directive.without(*outer), words=("for",))
    return [Directive(("parallel",), directive.named(*outer)), inner]


def _split_target(directive: Directive) -> list[Line]:
    if directive.words != OFFLOADED or directive.named("if", "lastprivate"):
        return [directive]
    mapped = " ".join(map(str, directive.named("map")))
    results = tuple(
        Clause("map", f"tofrom: {item}")
        for clause in directive.named("reduction")
        for item in clause.as_list()[1]
        if not re.search(rf"\b{re.escape(item.partition('[')[0])}\b", mapped)
    )
    return [
        Directive(("target",), directive.named("map") + results),
        Directive(("teams",), directive.named("reduction")),
        replace(directive.without("map"), words=OFFLOADED[2:]),
    ]


def _data_region(directive: Directive) -> list[Line]:
    maps = directive.named("map")
    if directive.words != OFFLOADED or not maps or directive.named("if"):
        return [directive]
    # A scalar has to be mapped on the `target` itself.
    items = [item for clause in maps for item in clause.as_list()[1]]
    is_enough = all("[" in item and "->" not in item for item in items)
    is_enough &= not directive.named("reduction")
    inner = directive.without("map") if is_enough else directive
    return [Directive(("target", "data"), maps), inner]


def _one_item_each(clause: Clause) -> list[Clause]:
    if clause.name not in ("private", "firstprivate", "map", "reduction"):
        return [clause]
    head, items = clause.as_list()
    return [Clause(clause.name, head + item) for item in reversed(items)]


def _respell_sections(clause: Clause) -> list[Clause]:
    text = re.sub(r"\[0 : ([^][?]+)\]", r"[ : 1 + (\1) - 1]", clause.argument or "")
    return [replace(clause, argument=text) if clause.argument else clause]


def _copy_in_too(directive: Directive) -> list[Line]:
    if directive.words != OFFLOADED:
        return [directive]
    clauses = tuple(
        Clause("map", re.sub("^from", "tofrom", clause.argument or ""))
        if clause.name == "map"
        else clause
        for clause in directive.clauses
    )
    return [replace(directive, clauses=clauses)]


def _as_operator(directive: Directive) -> list[Line]:
    return [f'_Pragma("{str(directive).removeprefix("#pragma ")}")']


def _one_line_each(lines: list[Line]) -> list[Line]:
    """Joins the code between directives, and steps indices in another way."""
    joined: list[Line] = [""]
    for line in lines:
        if isinstance(line, Directive) or line.startswith("#"):
            joined += [line, ""]
        else:
            code = re.sub(r"; (\w+)\+\+\)", r"; \1 += 1)", line.partition("//")[0])
            joined[-1] = f"{joined[-1]} {code.strip()}"
    return joined


def _extra_loops(lines: list[Line]) -> list[Line]:
    """Starts each function with a loop that the reference does not have."""
    extra = " for (int probe = 0; probe < 1; probe++) (void)probe;"
    return [
        f"{line}{extra}" if re.match(r"(static|int) .*\) \{$", str(line)) else line
        for line in lines
    ]


def _end_of_loop(lines: list[Line], start: int) -> int:
    """The position after the loop, which the formatter's indentation shows."""
    indent = re.split(r"\S", str(lines[start]))[0]
    end = start + 1
    for position in range(start + 1, len(lines)):
        line = lines[position]
        if isinstance(line, Directive) or not line.strip():
            continue
        if not line.startswith(f"{indent} "):
            closes = line == indent + "}" and str(lines[start]).endswith("{")
            return position + 1 if closes else end
        end = position + 1
    return end


def _sequential_copies(lines: list[Line]) -> list[Line]:
    """Keeps a copy without directives of each outermost annotated loop."""
    result: list[Line] = []
    done = 0
    for position, directive in directives(lines):
        is_whole = directive.is_on_loop and directive.words[0] not in ("for", "teams")
        header = str(lines[position + 1])
        if position < done or not is_whole or not re.search(r"[){]$", header):
            continue
        end = _end_of_loop(lines, position + 1)
        loop = lines[position:end]
        copy = [line for line in loop if not isinstance(line, Directive)]
        result += [*lines[done:position], "if (noise(1) < 2) {", *loop]
        result += ["} else {", *copy, "}"]
        done = end
    return [*result, *lines[done:]]


def _atomic_sums(lines: list[Line]) -> list[Line]:
    """Sums one-statement loops with `atomic` in place of their reductions."""
    result, text = list(lines), render(lines)
    for position, directive in directives(lines):
        if directive.words != ("parallel", "for") or len(directive.clauses) != 1:
            continue
        summed = re.fullmatch(r"reduction\(\+ : (\w+)\)", str(directive.clauses[0]))
        header, body = lines[position + 1:position + 3]
        if not summed or not re.search(rf"\b(double|int|long) {summed[1]} =", text):
            continue
        if str(header).endswith(")") and f" {summed[1]} += " in str(body):
            result[position] = directive.without("reduction")
            result[position + 2] = f"#pragma omp atomic\n{body}"
    return result


REWRITES: dict[str, Rewrite] = {
    "`parallel` around `for`": _each(_split_parallel),
    "`target`, `teams` and `distribute` apart": _each(_split_target),
    "maps on `target data`": _each(_data_region),
    "one clause for each item": _each_clause(_one_item_each),
    "sections spelled otherwise": _each_clause(_respell_sections),
    "`tofrom` for `from`": _each(_copy_in_too),
    "`_Pragma`": _each(_as_operator),
    "another layout": _one_line_each,
    "added loops": _extra_loops,
    "sequential copies": _sequential_copies,
    "`atomic` for `reduction`": _atomic_sums,
}
