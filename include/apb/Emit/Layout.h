// How a file is laid out around one loop, and added text in that style.

#ifndef APB_EMIT_LAYOUT_H
#define APB_EMIT_LAYOUT_H

#include "apb/Emit/Dialect.h"
#include "apb/Support/Diff.h"

namespace apb {

/// The line end that \p Text has at or after \p Offset.
llvm::StringRef newlineAt(llvm::StringRef Text, size_t Offset);

/// What is inserted at a place comes before what replaces the text there.
void sortEdits(std::vector<TextEdit> &Edits);
void addChanges(llvm::ArrayRef<Directive::Change> Changes,
                std::vector<TextEdit> &Edits);
/// The bytes `[Begin, End)` of \p Text, with \p Edits, which are all in them.
std::string editedPart(llvm::StringRef Text, size_t Begin, size_t End,
                       std::vector<TextEdit> Edits);

struct Layout {
  /// The loop is the bytes `[Begin, End)` of \p Text.
  Layout(llvm::StringRef Text, size_t Begin, size_t End);

  /// Joins \p Pieces with spaces. A piece that does not fit starts a new line,
  /// and one that is longer than a line is broken after an operator or a comma.
  std::string fill(llvm::ArrayRef<std::string> Pieces, llvm::StringRef Margin,
                   llvm::StringRef LineEnd) const;

  /// Each of \p Lines after a line end, and \p Depth levels further in than the
  /// loop.
  std::string lines(const Code &Lines, unsigned Depth) const;
  /// Likewise, for the lines of a directive.
  std::string pragmas(llvm::ArrayRef<Pragma> Lines, unsigned Depth) const;

  /// A line end, and \p Depth levels more than the loop's indentation.
  std::string nextLine(unsigned Depth = 0) const {
    return Newline.str() + margin(Depth);
  }
  std::string margin(unsigned Depth) const;

  /// Indents all lines but the first, unless that could change a token.
  std::string indented(llvm::StringRef Code) const;

  llvm::StringRef Newline;
  std::string Indent;
  /// One more level of indentation.
  std::string Unit = "  ";
  /// The blanks between the loop and other code before it on its line.
  std::optional<size_t> GapBefore;
};

} // namespace apb

#endif
