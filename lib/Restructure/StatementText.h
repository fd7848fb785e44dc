// The user's statements, for their places in the new loops.

#ifndef APB_LIB_RESTRUCTURE_STATEMENTTEXT_H
#define APB_LIB_RESTRUCTURE_STATEMENTTEXT_H

#include "Expressions.h"

namespace apb {

/// Adds \p More to \p To, one level further in.
void appendIndented(Lines &To, const Lines &More);

class StatementText {
public:
  using Edit = std::pair<TextRange, std::string>;

  StatementText(const StaticNest &Nest, llvm::StringRef Source)
      : Nest(Nest), Source(Source) {}

  /// What stands for each temporary, in terms of the user's indices.
  std::map<unsigned, std::string> Storage;

  /// The text of \p Range in \p Statement, with \p Edits and with Storage.
  std::string render(unsigned Statement, TextRange Range,
                     std::vector<Edit> Edits = {}) const;

  /// All that \p Statement does, with \p Edits.
  Lines statement(unsigned Statement, llvm::ArrayRef<Edit> Edits = {}) const;

  /// \p Body after the declarations that it needs, where the statement's
  /// indices have \p Values; an empty one is not available.
  Lines withScope(unsigned Statement, llvm::ArrayRef<std::string> Values,
                  const Lines &Body) const;

private:
  llvm::StringRef textOf(TextRange Range) const {
    return Source.slice(Range.Begin, Range.End);
  }

  const StaticNest &Nest;
  llvm::StringRef Source;
};

} // namespace apb

#endif
