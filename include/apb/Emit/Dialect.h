// A directive's words in OpenMP or OpenACC.

#ifndef APB_EMIT_DIALECT_H
#define APB_EMIT_DIALECT_H

#include "apb/Plan/Plan.h"

namespace apb {

/// One `#pragma` line: the construct, and then each clause.
using Pragma = std::vector<std::string>;

std::vector<Pragma> spellDirective(const Directive &D, Target For);
/// Compilers take no two sections of one array in a directive.
std::string spellUpdate(llvm::StringRef Item, bool ToDevice, Target For);

/// Finds a word of the directive or its guard that one of \p Macros would
/// replace.
std::optional<Reason> findMacroClash(const Directive &D, Target For,
                                     const llvm::StringMap<bool> &Macros);
std::optional<Reason> findMacroClash(llvm::StringRef Text,
                                     const llvm::StringMap<bool> &Macros);

} // namespace apb

#endif
