// A source after preprocessing, as APB's Clang sees it and as the user's
// compiler does. A proof about the first holds only if the two agree.

#ifndef APB_LIB_LAUNCHER_VIEW_H
#define APB_LIB_LAUNCHER_VIEW_H

#include "CompilerCommand.h"
#include "apb/Frontend/SourceInput.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace clang {
class LangOptions;
} // namespace clang

namespace apb::launcher {

struct View {
  struct Token {
    std::string Text;
    /// A position in Files.
    unsigned File = 0;
    unsigned Line = 0;
    /// Whether a macro such as `__LINE__` or `__TIME__` made it.
    bool IsBuiltin = false;
  };

  /// Outside system headers.
  std::vector<Token> Tokens;
  std::vector<std::string> Files;
  /// Each one's replacement, without spaces.
  llvm::StringMap<std::string> Macros;

  void add(llvm::StringRef Text, llvm::StringRef File, unsigned Line,
           bool IsBuiltin = false) {
    if (Files.empty() || Files.back() != File)
      Files.push_back(File.str());
    Tokens.push_back(
        {Text.str(), static_cast<unsigned>(Files.size() - 1), Line, IsBuiltin});
  }
};

struct ClangView : View {
  /// The number that each line of the source has after its `#line` directives.
  std::vector<unsigned> LineNumbers;
};

struct CompilerView : View {
  /// The first two words of each pragma, such as "omp parallel". One that
  /// starts with "GCC" is whole.
  llvm::StringSet<> Pragmas;

  bool isClang() const { return Macros.contains("__clang__"); }
};

llvm::Expected<ClangView> viewOf(const SourceInput &Input);

/// Has the compiler of \p Command preprocess what \p Line names.
llvm::Expected<CompilerView> viewOf(const CompilerCommand &Command, Words Line,
                                    const clang::LangOptions &Language);

/// Says where the two differ, if that could change what the program does.
std::optional<std::string> findDifference(const View &Ours, const View &Theirs);

/// \p Moved is the compiler's view of a copy in another folder.
std::optional<std::string> findEffectOfMoving(const View &Original,
                                              const View &Moved);

} // namespace apb::launcher

#endif
