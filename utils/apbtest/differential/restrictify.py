"""Compiles unannotated kernels with the pass `apb-restrictify`."""

import re
from collections.abc import Callable
from pathlib import Path

from ..process import Words, run
from ..toolchain import CHECKED, CLANG, Build

TARGET = "restrictify"
PASS = "apb-restrictify"
OPTIMIZED = Build("Clang", CLANG, (*CHECKED, "-O3", "-fverify-intermediate-code"))


def _in_clang(plugins: Path, source: Path, output: Path, flags: Words) -> str:
    plugin = [f"-fplugin={plugins / 'libAPB.so'}", "-fplugin-arg-apb-restrictify"]
    return OPTIMIZED.compile(source, output, [*flags, *plugin, f"-Rpass={PASS}"]).stderr


def _in_opt(plugins: Path, source: Path, output: Path, flags: Words) -> str:
    code = output.with_suffix(".bc")
    OPTIMIZED.compile(source, code, [*flags, "-O1", "-emit-llvm"])
    plugin = f"-load-pass-plugin={plugins / 'libAPBPasses.so'}"
    passes = [f"-passes={PASS}", f"-pass-remarks={PASS}"]
    remarks = run(["opt-22", plugin, *passes, code, "-o", code]).check("opt").stderr
    OPTIMIZED.compile(code, output)
    return remarks


# Each makes an object file from a source, and gives the pass's remarks.
ROUTES: dict[str, Callable[[Path, Path, Path, Words], str]] = {
    f"{PASS} in Clang": _in_clang,
    f"{PASS} after -O1": _in_opt,
}


def count_versions(remarks: str) -> int:
    return len(re.findall("nest has a version without aliasing", remarks))
