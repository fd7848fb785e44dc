// The lines of a source, and those that belong to a loop.

#ifndef APB_REPORT_SOURCELINES_H
#define APB_REPORT_SOURCELINES_H

#include "apb/Judge/Judgement.h"
#include "llvm/ADT/ArrayRef.h"

namespace apb::report {

/// Line numbers from 1.
struct LoopSpan {
  /// The first of the directives above the loop; Line if it has none.
  unsigned First = 0;
  unsigned Line = 0;
  unsigned Last = 0;
};

class SourceLines {
public:
  /// Drops a BOM. Lines end in LF, CRLF or CR. \p Text must outlive this.
  explicit SourceLines(llvm::StringRef Text);

  llvm::ArrayRef<llvm::StringRef> all() const { return Lines; }
  LoopSpan spanOf(const judge::Position &Loop) const;

private:
  std::vector<llvm::StringRef> Lines;
};

} // namespace apb::report

#endif
