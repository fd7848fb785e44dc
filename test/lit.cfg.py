# The lit suite. docs/testing.md lists its substitutions.

import os
import shlex

import lit.formats

root = config.apb_root
build = config.apb_build_dir

config.name = "APB"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".ll", ".test"]
config.excludes = ["Inputs", "unit"]
config.test_source_root = f"{root}/test"
config.test_exec_root = f"{build}/test"
config.environment["PATH"] = os.pathsep.join(
    [f"{build}/bin", config.llvm_bin_dir, config.environment["PATH"]]
)

# %clangxx comes before %clang, which would match its start.
substitutions = {
    "%builddir": [build],
    "%check-run": [f"{root}/utils/check-run", f"--apb={build}/bin/apb"],
    "%clangxx": [f"{config.llvm_bin_dir}/clang++"],
    "%clang": [f"{config.llvm_bin_dir}/clang-22"],
    "%cmake": [config.cmake],
    "%differential": [f"{root}/utils/differential", f"--apb={build}/bin/apb"],
    "%opt": [f"{config.llvm_bin_dir}/opt"],
    "%passes": [f"{build}/lib/libAPBPasses.so"],
    "%plugin": [f"{build}/lib/libAPB.so"],
    "%python": [config.python],
    "%root": [root],
    "%status": [f"{root}/utils/expect-status"],
}
for name, words in substitutions.items():
    config.substitutions.append((name, shlex.join(words)))

# lit does not quote the paths that it puts for %s, %S, %p and %t.
if shlex.quote(root + build) != root + build:
    config.substitutions += [(name, f'"{name}"') for name in ("%s", "%S", "%p", "%t")]
