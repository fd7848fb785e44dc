"""Runs `apb check`, and reads its verdict."""

import json
from dataclasses import dataclass
from pathlib import Path

from .process import Words, run


@dataclass(frozen=True)
class Verdict:
    """`status` is the command's; `summary` its first finding, or its complaint."""

    status: int | None
    summary: str
    exercised: int = 0
    seconds: float = 0


def check(apb: Path, sources: Words, flags: Words, options: Words = ()) -> Verdict:
    command: Words = [apb, "check", "--format=json", *options, *sources, "--", *flags]
    outcome = run(command, timeout=None)
    if not outcome.stdout:
        return Verdict(outcome.status, outcome.stderr.strip().partition("\n")[0])
    report = json.loads(outcome.stdout)
    first = next(iter(report["findings"]), report.get("inconclusive", {}))
    summary = f"line {first.get('line', 0)}: {first['message']}" if first else ""
    return Verdict(outcome.status, summary, report["exercised"], report["seconds"])
