// `#line` directives, with which an annotated text keeps its source's lines.

#ifndef APB_LIB_LAUNCHER_LINEMARKS_H
#define APB_LIB_LAUNCHER_LINEMARKS_H

#include "apb/Support/Diff.h"

namespace clang {
class LangOptions;
} // namespace clang

namespace apb::launcher {

/// \p Text with \p Edits, under the name \p Path. Each of its lines keeps its
/// entry of \p LineNumbers, and so does a copy of one. Any other added line has
/// the number of the last such line.
std::string markLines(llvm::StringRef Path, llvm::StringRef Text,
                      llvm::ArrayRef<TextEdit> Edits,
                      llvm::ArrayRef<unsigned> LineNumbers,
                      const clang::LangOptions &Language);

/// \p Text as a string literal of C.
std::string quoted(llvm::StringRef Text);

} // namespace apb::launcher

#endif
