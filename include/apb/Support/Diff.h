// Edits of a text, applied or shown as a unified diff.

#ifndef APB_SUPPORT_DIFF_H
#define APB_SUPPORT_DIFF_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace apb {

/// Edits come in order, do not overlap, and replace no line end.
struct TextEdit {
  size_t Offset = 0;
  size_t Length = 0;
  std::string Text;

  bool operator==(const TextEdit &) const = default;
};

std::string applyEdits(llvm::StringRef Text, llvm::ArrayRef<TextEdit> Edits);

/// A diff that `patch -p0` applies; empty without edits.
std::string unifiedDiff(llvm::StringRef Path, llvm::StringRef Text,
                        llvm::ArrayRef<TextEdit> Edits);

} // namespace apb

#endif
