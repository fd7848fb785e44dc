"""The labels by which one file holds a program and all its references."""

import re
from pathlib import Path

# `tasks` is the `cpu` reference without the directives on its loops.
REFERENCES = ("cpu", "simd", "gpu", "tasks")
NAMES = {
    "cpu": {"cpu", "all", "tasks"},
    "simd": {"simd", "all"},
    "gpu": {"gpu", "all"},
    "tasks": {"tasks"},
}
LABEL = re.compile(r"(\s*)// ((?:(?:all|cpu|simd|gpu|tasks) ?)+): (.*)")
REASON = "sequential: "
CUT_OFF = "cut-off: "
HEADER = re.compile(r"static (void )?.*?(\w+)\((.*)\) \{", re.DOTALL)


class LabelError(Exception):
    """Reads "LINE: CAUSE"."""


def programs(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in (".c", ".cpp"))


def references(text: str) -> list[str]:
    """The references that a program has. One with tasks is for threads only."""
    labels = filter(None, map(LABEL.fullmatch, text.splitlines()))
    has_tasks = any("tasks" in label[2].split() for label in labels)
    return ["cpu", "tasks"] if has_tasks else ["cpu", "simd", "gpu"]


def targets(text: str) -> list[str]:
    """The references that are for scoring."""
    return [name for name in references(text) if name != "tasks"]


def unpack(text: str, target: str | None) -> str:
    """The reference for `target`, or with None the sequential program."""
    lines: list[str] = []
    source = text.splitlines()
    for number, line in enumerate(source, 1):
        label = LABEL.fullmatch(line)
        if not label:
            lines.append(line)
            continue
        indent, names, content = label.groups()
        if target is None or not NAMES[target] & set(names.split()):
            continue
        if content.startswith("#pragma "):
            lines.append(indent + content)
        elif content.startswith(REASON):
            lines.append(f"{indent}// {content}")
        elif content.startswith(CUT_OFF):
            _cut_off(lines, content.removeprefix(CUT_OFF), source[number:], number)
        elif content.startswith(" ") and lines and _is_directive(lines):
            lines[-1] += " \\"
            lines.append(indent + content)
        else:
            raise LabelError(f"{number}: not a directive, its next line or a reason")
    return "\n".join(lines) + "\n"


def _is_directive(lines: list[str]) -> bool:
    continued = len(lines) > 1 and lines[-2].endswith("\\")
    return continued or lines[-1].lstrip().startswith("#pragma ")


def _cut_off(lines: list[str], condition: str, rest: list[str], number: int) -> None:
    """Makes the function that `lines` has just opened call a sequential copy."""
    starts = [at for at, line in enumerate(lines) if line.startswith("static ")]
    header = HEADER.fullmatch("\n".join(lines[starts[-1]:])) if starts else None
    if not header or "}" not in rest:
        raise LabelError(f"{number}: a cut-off must start a static function")
    is_void, name, parameters = header.groups()
    body = [line for line in rest[: rest.index("}") + 1] if not LABEL.fullmatch(line)]
    copy = re.sub(rf"\b{name}\(", f"{name}_serial(", "\n".join([header[0], *body]))
    arguments = ", ".join(re.findall(r"(\w+)(?:,|$)", parameters))
    call = f"{name}_serial({arguments});"
    leave = [call, "return;"] if is_void else [f"return {call}"]

    start = starts[-1]
    while start > 0 and lines[start - 1].startswith("//"):
        start -= 1
    lines[start:start] = ["#ifdef _OPENMP", *copy.splitlines(), "#endif", ""]
    lines += ["#ifdef _OPENMP", f"  if ({condition}) {{"]
    lines += [*(f"    {statement}" for statement in leave), "  }", "#endif"]
