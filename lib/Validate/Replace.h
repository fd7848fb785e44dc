// The replacements that make variants and cross-checks from a test's text.

#ifndef APB_LIB_VALIDATE_REPLACE_H
#define APB_LIB_VALIDATE_REPLACE_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"
#include <string>

namespace apb::validate {

inline bool isWordCharacter(char C) { return llvm::isAlnum(C) || C == '_'; }

/// Applies \p Rules, which read "OLD => NEW ;; OLD => NEW", in order. OLD
/// matches whole words, however they are spaced within a logical line. A rule
/// that matches nothing is an error.
llvm::Expected<std::string> applyRules(llvm::StringRef Rules, std::string Text);

} // namespace apb::validate

#endif
