"""Child processes, and the failures that they end in."""

import os
import re
import shlex
import subprocess
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Words = Sequence[str | Path]


class Failure(Exception):
    """A step that went wrong: one line that says how, and the log behind it."""

    def __init__(self, summary: str, log: str = "") -> None:
        super().__init__(summary)
        self.log = log

    def within(self, step: str) -> "Failure":
        return Failure(f"{step}: {self}", self.log)


@dataclass(frozen=True)
class Outcome:
    command: str
    status: int | None  # None after a time-out.
    stdout: str
    stderr: str
    seconds: float

    def failure(self, step: str) -> Failure:
        log = f"$ {self.command}\n{self.stderr}"
        if self.status is None:
            return Failure(f"{step}: no answer in {self.seconds:.0f} s", log)
        cause = re.search(r"^.*(SUMMARY|ERROR|error:|Assertion).*", self.stderr, re.M)
        line = cause[0] if cause else self.stderr.strip().rpartition("\n")[2]
        return Failure(f"{step}: exit {self.status}: {line.strip()}", log)

    def check(self, step: str) -> "Outcome":
        if self.status != 0:
            raise self.failure(step)
        return self


def run(
    command: Words,
    environment: Mapping[str, str] | None = None,
    timeout: float | None = 300,
) -> Outcome:
    """Runs `command` to its end, with `environment` added to this process's."""
    words = [str(word) for word in command]
    start = time.perf_counter()
    status: int | None
    try:
        done = subprocess.run(
            words,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env={**os.environ, **(environment or {})},
            timeout=timeout,
        )
        status, stdout, stderr = done.returncode, done.stdout, done.stderr
    except subprocess.TimeoutExpired as late:
        status, stdout, stderr = None, late.stdout or b"", late.stderr or b""
    return Outcome(
        shlex.join(words),
        status,
        stdout.decode(errors="backslashreplace"),
        stderr.decode(errors="backslashreplace"),
        time.perf_counter() - start,
    )
