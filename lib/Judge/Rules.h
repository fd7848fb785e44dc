// The rules that compare two parallel loops. Each reports only differences
// that can change the result, taking the reference to be right.

#ifndef APB_LIB_JUDGE_RULES_H
#define APB_LIB_JUDGE_RULES_H

#include "apb/Judge/Compare.h"

namespace apb::judge {

/// A loop, with the directive that makes it parallel.
struct ParallelLoop {
  const snapshot::Loop &Self;
  /// The loop that has the directive: Self, unless that is collapsed.
  const snapshot::Loop &Head;
  const snapshot::Directive &Annotation;
  /// The indices of Self and of the loops collapsed with it further in.
  std::vector<std::string> Indices;

  bool isCollapsed() const { return &Self != &Head; }

  // These ask about the variable of a list item: `f` for `f->now[0:n]`.
  bool onlyReads(llvm::StringRef Item) const;
  bool writes(llvm::StringRef Item) const;
  bool uses(llvm::StringRef Item) const {
    return onlyReads(Item) || writes(Item);
  }
};

std::vector<Difference> compareSharing(const ParallelLoop &Reference,
                                       const ParallelLoop &Candidate);
std::vector<Difference> compareMaps(const ParallelLoop &Reference,
                                    const ParallelLoop &Candidate);
std::vector<Difference> compareGuards(const ParallelLoop &Reference,
                                      const ParallelLoop &Candidate);

/// The variable of a list item.
using snapshot::variableOf;

/// Whether two expressions differ at most in their spaces.
bool isSameExpression(llvm::StringRef Left, llvm::StringRef Right);

} // namespace apb::judge

#endif
