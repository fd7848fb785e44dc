// The steps from marked IR to an instrumented program, in their order. The
// first ones need the IR as Clang makes it, with its names and its variables in
// memory.

#ifndef APB_LIB_CHECK_PASSES_H
#define APB_LIB_CHECK_PASSES_H

#include "Hooks.h"

namespace apb::check {

/// Turns annotations and marks into labels, and calls around OpenMP's loops
/// and target regions. Pins the variables that need it; or with \p All, all.
void lowerMarks(llvm::Module &M, Model &Known, bool All);

/// Marks the extent of each `if (APB_ND)`.
void lowerChoices(llvm::Module &M, Model &Known);

/// Gives each access a draft of its site.
void draftSites(llvm::Module &M, Model &Known);

/// Marks the entries, iterations and exits of the source's loops.
void markSourceLoops(llvm::Module &M, Model &Known);

/// Inlines small functions, and moves unpinned variables to registers.
void simplify(llvm::Module &M, Model &Known);

/// Reports accesses, variables and allocations to the runtime.
void instrument(llvm::Module &M, Model &Known, bool ForOracle);

/// Lets sequential code skip the runtime for memory that has nothing to check.
void filterAccesses(llvm::Module &M);

/// Hands threads, locks and thread-local variables over to the runtime, which
/// has the functions \p Defined, and adds the tables that it reads.
void connect(llvm::Module &M, Model &Known, const llvm::StringSet<> &Defined);

} // namespace apb::check

#endif
