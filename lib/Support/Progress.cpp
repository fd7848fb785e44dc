#include "apb/Support/Progress.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace apb {

static constexpr StringLiteral ClearLine = "\r\033[K";

Progress::Progress(size_t Total, bool Logs)
    : Total(Total), Shown(Total > 1 && errs().is_displayed()), Logs(Logs) {}

Progress::~Progress() {
  if (Shown)
    errs() << ClearLine;
}

void Progress::finished(StringRef Name) {
  std::scoped_lock Guard(Lock);
  ++Done;
  if (Shown)
    errs() << ClearLine << '[' << Done << '/' << Total << "] "
           << sys::path::filename(Name);
  else if (Logs)
    errs() << '[' << Done << '/' << Total << "] " << Name << '\n';
}

} // namespace apb
