// Debian's libisl.a is built for executables: it expects `stderr` in its own
// module, and so cannot be linked into a plugin. The linker's `--wrap=stderr`
// points it at this copy instead.

#include <cstdio>

extern "C" {
extern FILE *RealStderr asm("__real_stderr");
FILE *WrappedStderr asm("__wrap_stderr") = RealStderr;
}
