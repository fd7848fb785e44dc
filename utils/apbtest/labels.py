"""The labels by which one file holds a program and all its references."""

import re
from pathlib import Path

TARGETS = ("cpu", "simd", "gpu")
LABEL = re.compile(r"(\s*)// ((?:(?:all|cpu|simd|gpu) ?)+): (.*)")
REASON = "sequential: "


class LabelError(Exception):
    """Reads "LINE: CAUSE"."""


def programs(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in (".c", ".cpp"))


def unpack(text: str, target: str | None) -> str:
    """The reference for `target`, or with None the sequential program."""
    lines: list[str] = []
    for number, line in enumerate(text.splitlines(), 1):
        label = LABEL.fullmatch(line)
        if not label:
            lines.append(line)
            continue
        indent, targets, content = label.groups()
        if target is None or not {target, "all"} & set(targets.split()):
            continue
        if content.startswith("#pragma "):
            lines.append(indent + content)
        elif content.startswith(REASON):
            lines.append(f"{indent}// {content}")
        elif content.startswith(" ") and lines and _is_directive(lines):
            lines[-1] += " \\"
            lines.append(indent + content)
        else:
            raise LabelError(f"{number}: not a directive, its next line or a reason")
    return "\n".join(lines) + "\n"


def _is_directive(lines: list[str]) -> bool:
    continued = len(lines) > 1 and lines[-2].endswith("\\")
    return continued or lines[-1].lstrip().startswith("#pragma ")
