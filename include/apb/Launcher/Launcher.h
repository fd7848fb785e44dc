// `apb cc`: stands in front of a compiler. The user's command runs on the
// sources as they are, so its diagnostics, dependency files and status are the
// compiler's own. Then the object of each source with parallel loops is made
// from an annotated copy, unless anything about that is in doubt.

#ifndef APB_LAUNCHER_LAUNCHER_H
#define APB_LAUNCHER_LAUNCHER_H

#include "apb/Plan/Plan.h"
#include "llvm/Support/Error.h"

namespace apb::launcher {

/// How an object gets its OpenMP runtime.
enum class RuntimeMode : uint8_t {
  /// Load for CMake's objects, since it links without the compiler's launcher.
  /// Link for all others.
  Auto,
  /// The link adds it.
  Link,
  /// The object loads it when the program starts.
  Load
};

struct Settings {
  Options Wanted;
  RuntimeMode Runtime = RuntimeMode::Auto;
  /// Whether to say what became of each source.
  bool Verbose = false;
};

/// Runs \p Words, a compiler with its arguments, and gives the exit status.
/// Fails only if the compiler cannot be run.
llvm::Expected<int> launch(llvm::ArrayRef<std::string> Words,
                           const Settings &Chosen);

} // namespace apb::launcher

#endif
