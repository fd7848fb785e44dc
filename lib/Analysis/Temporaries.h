// Finds how far the variables that a static nest assigns carry their values.
// One that each iteration assigns before it reads it is an array with an
// element for each iteration, and so no longer orders them.

#ifndef APB_LIB_ANALYSIS_TEMPORARIES_H
#define APB_LIB_ANALYSIS_TEMPORARIES_H

#include "apb/Analysis/StaticNest.h"

namespace apb {

struct OuterVariable {
  std::string Name;
  bool IsReadAfter = false;
};

/// A variable that the body of the last of Loops declares before an inner loop.
struct SharedDeclaration {
  const Declarator *Variable = nullptr;
  std::vector<unsigned> Loops;
  /// The statement that it is part of.
  size_t Statement = 0;
};

/// Adds the variables' accesses to \p Nest, as arrays from \p FirstArray on.
bool addVariables(llvm::ArrayRef<OuterVariable> Assigned,
                  llvm::ArrayRef<SharedDeclaration> Declared,
                  unsigned FirstArray, StaticNest &Nest);

} // namespace apb

#endif
