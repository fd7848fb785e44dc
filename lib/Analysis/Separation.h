// When the objects that a nest accesses are apart, whether or not it is
// parallel. All here refers to the function itself, and to no working copy.

#ifndef APB_LIB_ANALYSIS_SEPARATION_H
#define APB_LIB_ANALYSIS_SEPARATION_H

#include "Provenance.h"
#include "Surroundings.h"
#include "apb/Analysis/LoopFacts.h"

namespace apb {

struct Separation {
  /// A variable's address or value, or a value in memory.
  struct Source {
    llvm::Value *Storage = nullptr;
    /// What is loaded; null for an address.
    llvm::Type *Held = nullptr;
    /// Without Storage: where it is.
    const Symbol *Base = nullptr;
    Expr Offset;
  };
  struct Group {
    std::vector<llvm::Instruction *> Accesses;
    bool IsWritten = false;
  };

  std::shared_ptr<SymbolTable> Symbols;
  /// Each is safe to evaluate once those before it hold.
  std::vector<Cond> Tests;
  llvm::DenseMap<const Symbol *, Source> Sources;
  /// Under the tests, no other group accesses what one writes.
  std::vector<Group> Groups;
};

/// Fails if no test of ranges is possible, or none is needed.
std::optional<Separation> separateNest(const SourceLoop &Loop,
                                       Surroundings &Around, Callees &Calls,
                                       Provenance &Pointers);

} // namespace apb

#endif
