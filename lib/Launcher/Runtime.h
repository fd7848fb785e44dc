// The compiler's OpenMP runtime, and the two ways in which a program gets it.

#ifndef APB_LIB_LAUNCHER_RUNTIME_H
#define APB_LIB_LAUNCHER_RUNTIME_H

#include "CompilerCommand.h"

namespace apb::launcher {

class Runtime {
public:
  /// Asks the compiler. If it has none, the error names the package.
  static llvm::Expected<Runtime> find(const CompilerCommand &Command);

  /// They change nothing in a program without parallel loops.
  Words linkFlags() const;
  /// Text for the end of a source, with which its object needs no link flags.
  std::string loader() const;
  /// Text for the end of a source, with which a child of `fork` can run its
  /// loops. Clang's runtime needs none.
  std::string forkHandler() const;

private:
  /// Whether the dynamic linker finds it by its name.
  bool isInSystem() const;

  std::string Path;
  bool IsClang = false, IsStatic = false;
};

/// Fails if \p Object, which has a loader, still needs the runtime at link
/// time.
llvm::Error checkLoader(llvm::StringRef Object);

/// Some programs define `omp_get_thread_num` for builds without OpenMP. GCC's
/// parallel loops would call that, and each thread would run all iterations.
/// Fails if the objects and archives among \p Inputs have both.
llvm::Error checkForStubs(llvm::ArrayRef<std::string> Inputs);

} // namespace apb::launcher

#endif
