// What the preprocessor sees and the AST does not: pragmas, `apb: skip`
// comments, and macros whose value depends on where they stand.

#ifndef APB_LIB_FRONTEND_SOURCEMARKS_H
#define APB_LIB_FRONTEND_SOURCEMARKS_H

#include "clang/Basic/SourceLocation.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSet.h"

namespace apb {

struct SourceMarks {
  /// Starts to watch \p PP, which must not lex after this object is gone.
  void watch(clang::Preprocessor &PP);

  /// The first tokens after OpenMP and OpenACC directives, and after other
  /// pragmas that apply to a loop.
  llvm::DenseSet<clang::SourceLocation> AfterDirective, AfterLoopPragma;
  /// Where directives are, and the first token after each pragma, as file
  /// locations.
  std::vector<clang::SourceLocation> Directives, AfterAnyPragma;

  /// Where the parts of the user's files start that conditionals leave out.
  std::vector<clang::SourceLocation> Skipped;

  struct SkipComment {
    clang::SourceLocation At;
    /// The file location of the next token.
    clang::SourceLocation Next;
  };
  std::vector<SkipComment> SkipComments;

  /// The uses of `__LINE__` and `__COUNTER__`, as file locations.
  std::vector<std::pair<clang::SourceLocation, llvm::StringRef>> PlaceMacros;
  llvm::StringMap<bool> Macros;
  llvm::StringSet<> ThreadPrivate;
  /// Whether data may stay on a device after a directive, or within one.
  bool HasDeviceState = false;
  bool HasDataRegion = false;
  /// From `declare target` to its `end`, as file locations.
  std::vector<clang::SourceRange> DeviceRegions;

  bool isInDeviceRegion(clang::SourceLocation At) const {
    return llvm::any_of(DeviceRegions, [&](clang::SourceRange Region) {
      return Region.getBegin() < At && At < Region.getEnd();
    });
  }

private:
  class Watcher;

  bool PragmaPending = false;
  bool AfterBracket = false;
  bool AfterAttribute = false;
  bool DirectivePending = false;
  bool LoopPragmaPending = false;
  size_t FirstPendingComment = 0;
};

} // namespace apb

#endif
