// The tokens of an ACSL comment, with the C macros in them expanded.

#ifndef APB_LIB_PROVE_TOKENS_H
#define APB_LIB_PROVE_TOKENS_H

#include "apb/Prove/Prove.h"

namespace apb::prove {

struct Token {
  std::string Text;
  Location Where;

  bool isName() const;
  bool isNumber() const;
};
using Tokens = std::vector<Token>;

struct Macro {
  bool HasParameters = false;
  std::vector<std::string> Parameters;
  std::vector<std::string> Body;
};
using MacroTable = llvm::function_ref<std::optional<Macro>(llvm::StringRef)>;

/// Whether the comment, with its delimiters, is an annotation.
bool isAnnotation(llvm::StringRef Comment);
Tokens splitAnnotation(llvm::StringRef Comment, Location Start);
/// A use that cannot be expanded stays as it is.
Tokens expandMacros(const Tokens &Text, MacroTable Find);

} // namespace apb::prove

#endif
