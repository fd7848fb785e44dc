// The ways to build and run a program, and whether this machine has them.

#ifndef APB_LIB_EVAL_TOOLCHAIN_H
#define APB_LIB_EVAL_TOOLCHAIN_H

#include "Once.h"
#include "apb/Eval/Collection.h"
#include "apb/Eval/Settings.h"
#include "apb/Support/Process.h"

namespace apb::eval {

enum class Build : uint8_t {
  // With Clang.
  Sequential,
  OpenMP,
  Sanitizer,
  Device,
  Polly,
  // With GCC.
  GCCSequential,
  OpenACC,
  GCCParallelizer
};

/// The build that \p Kind is compared with: the same compiler's sequential one.
Build sequentialFor(Build Kind);

enum class Input : uint8_t { Small, Timing };

struct RunOptions {
  Input Size = Input::Small;
  /// Added to the time limit.
  double Grace = 0;
  /// Under the sanitizer, the depth of nested regions that gets the threads.
  unsigned Depth = 0;
};

/// Safe to use from several threads.
class Toolchain {
public:
  Toolchain(const Settings &Wanted, std::string Scratch);

  /// Makes an executable in \p Folder from \p Source, a version of \p Subject.
  ProcessResult build(Build Kind, const Program &Subject,
                      llvm::StringRef Source, llvm::StringRef Folder) const;

  /// Runs what build() left in \p Folder, in a fresh working folder.
  ProcessResult run(Build Kind, const Program &Subject, llvm::StringRef Folder,
                    const RunOptions &Options) const;

  /// Why a correct program cannot be built and run this way; empty if it can.
  const std::string &defectOf(Build Kind);

  /// The compilers, whose change makes results stale.
  Words files() const { return {Clang, GCC}; }

private:
  Words flagsFor(Build Kind) const;
  std::map<std::string, std::string>
  environmentFor(Build Kind, const RunOptions &Options) const;
  std::string probe(Build Kind) const;
  const std::string &addressSanitizer() const;
  const std::string &scheduler() const;

  const Settings &Wanted;
  std::string Scratch;
  std::string Clang;
  std::string GCC;
  Once<Build, std::string> Defects;
  mutable Once<std::string, std::string> Libraries;
};

} // namespace apb::eval

#endif
