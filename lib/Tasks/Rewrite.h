// Changes to the statements of one function, made from the inside out.

#ifndef APB_LIB_TASKS_REWRITE_H
#define APB_LIB_TASKS_REWRITE_H

#include "Unit.h"
#include "apb/Emit/Layout.h"

namespace apb::tasks {

class Rewrite {
public:
  Rewrite(const Unit &Source, const clang::FunctionDecl &Function);

  /// The layout around \p Range, with the function's step of indentation.
  Layout layoutOf(TextRange Range) const;
  /// From the start of one statement to the end of another. Both take pragmas.
  TextRange rangeOf(const Stmt &First, const Stmt &Last) const;

  void replace(TextRange Old, std::string New);
  /// Puts \p Lines in front of the statements \p Range, and of earlier such
  /// lines.
  void before(TextRange Range, Code Lines, unsigned Depth = 0);
  void after(TextRange Range, Code Lines);
  /// Puts the statements \p Range in braces.
  void enclose(TextRange Range);
  /// Likewise, for the body of a branch or a loop.
  void encloseBranch(TextRange Range);

  /// The changed text of \p Range, whose changes are then forgotten.
  std::string take(TextRange Range);
  /// Likewise, as edits.
  std::vector<TextEdit> takeEdits(TextRange Range);

  /// Each pragma so far, once.
  std::vector<std::string> Pragmas;

private:
  struct Change {
    enum class Kind : uint8_t { Before, Replace, After };
    Kind Is = Kind::Replace;
    TextRange Range;
    Code Lines;
    unsigned Depth = 0;
  };
  TextEdit editFor(const Change &Own, TextRange Within) const;
  void notePragmas(const Code &Lines);

  const Unit &Source;
  std::string Step;
  std::vector<Change> Changes;
};

/// ` name(a, b)`, or nothing if there are no \p Items.
std::string clause(llvm::StringRef Name, llvm::ArrayRef<std::string> Items,
                   llvm::StringRef Modifier = "");

} // namespace apb::tasks

#endif
