// Builds cases with the compiler under test. Many share one program, because
// starting a compiler costs more than compiling a case.

#ifndef APB_LIB_VALIDATE_COMPILER_H
#define APB_LIB_VALIDATE_COMPILER_H

#include "Harness.h"
#include "apb/Support/Process.h"
#include "apb/Support/Scratch.h"
#include <atomic>

namespace apb::validate {

enum class Fault : uint8_t {
  None,
  /// The compiler found an error in the case's own text.
  Rejected,
  /// The compiler crashed, hung, or gave neither a program nor a reason.
  Broke,
  /// Something else, such as the linker or a warning under -Werror.
  Other
};

/// Where a case's code is, or why there is none.
struct Built {
  std::string Program;
  size_t Index = 0;
  std::string Problem;
  Fault Cause = Fault::None;
};

class Compiler {
public:
  explicit Compiler(const Harness &Parts) : Parts(Parts) {}

  /// Checks that \p Line builds programs that run, with \p Threads threads.
  llvm::Error setUp(llvm::StringRef Line, unsigned Threads);

  /// Whether the flags turn on the standard that \p Which is written in.
  bool accepts(const Test &Which) const {
    return Which.IsOpenACC ? HasOpenACC : HasOpenMP;
  }

  /// Whether `_OPENMP` promises the version that \p Which is written in.
  bool claims(const Test &Which) const {
    return !Which.IsOpenACC && Which.Version <= Claimed;
  }

  /// The cases have one language. One that does not build is kept from the
  /// others. Safe to call from several threads.
  std::map<const Case *, Built> build(llvm::ArrayRef<const Case *> Cases);

  /// The words that build \p Source, as the user would type them.
  std::vector<std::string> commandFor(llvm::StringRef Source,
                                      llvm::StringRef Program) const;

  const std::string &folder() const { return Scratch.path(); }

private:
  ProcessResult compile(llvm::StringRef Text, bool IsCXX, std::string &Program);

  const Harness &Parts;
  ScratchFolder Scratch;
  std::atomic<unsigned> Programs = 0;
  std::vector<std::string> Words;
  std::string Path, WorkingFolder;
  llvm::VersionTuple Claimed;
  bool HasOpenMP = false, HasOpenACC = false;
};

} // namespace apb::validate

#endif
