// An instrumented program in a folder of its own, and its runs.

#ifndef APB_LIB_CHECK_PROGRAM_H
#define APB_LIB_CHECK_PROGRAM_H

#include "Model.h"
#include "apb/Support/Field.h"
#include "apb/Support/Scratch.h"

namespace apb::check {

/// How a run ended.
struct RunEnd {
  std::optional<Problem> Crash;
  std::optional<Note> Obstacle;
  double Seconds = 0;
};

class Program {
public:
  explicit Program(const Settings &Wanted) : Wanted(Wanted) {}

  /// There is no executable if that leaves Known with an obstacle.
  llvm::Error build(llvm::ArrayRef<SourceInput> Sources, bool ForOracle);
  /// Passes the runtime's log to \p Read, if there is one.
  RunEnd run(unsigned Seed, llvm::function_ref<void(const Field &)> Read) const;

  Model Known;

private:
  llvm::Error link(llvm::StringRef FirstSource) const;
  std::string runtime() const {
    return Wanted.Prefix + "/lib/apb/libAPBCheckRuntime.a";
  }

  const Settings &Wanted;
  ScratchFolder Work;
};

} // namespace apb::check

#endif
