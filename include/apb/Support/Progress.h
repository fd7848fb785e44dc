// A "[3/10] name" line on standard error, when that is a terminal.

#ifndef APB_SUPPORT_PROGRESS_H
#define APB_SUPPORT_PROGRESS_H

#include "llvm/ADT/StringRef.h"
#include <mutex>

namespace apb {

class Progress {
public:
  /// With \p Logs, what is not a terminal gets a line for each item.
  explicit Progress(size_t Total, bool Logs = false);
  /// Clears the line.
  ~Progress();

  /// Safe to call from several threads.
  void finished(llvm::StringRef Name);

private:
  std::mutex Lock;
  size_t Total;
  size_t Done = 0;
  bool Shown;
  bool Logs;
};

} // namespace apb

#endif
