// Joins the constructs that together make one loop parallel, so that
// `parallel` around `for` reads as `parallel for`.

#ifndef APB_LIB_READER_BINDING_H
#define APB_LIB_READER_BINDING_H

#include "Values.h"

namespace apb::reader {

struct Binding {
  const Scope *Loop;
  /// The loop's own directive, the `acc kernels` around it, or the `task` in
  /// its body.
  const Scope *Own;
  /// The construct that starts the threads, teams or gangs: Own, one around it,
  /// or null if it is not in this function.
  const Scope *Team = nullptr;
  /// A `teams` that is apart from Team and shares the loop too.
  const Scope *League = nullptr;
  /// The construct that moves it to a device, if no annotated loop lies
  /// between.
  const Scope *Device = nullptr;
  /// The loops that its `collapse` covers, Loop first.
  std::vector<const Scope *> Nest;

  const Construct &own() const { return *Own->Directive; }
  bool makesTasks() const { return own().has("task"); }
};

/// Nothing if \p Loop has no directive and makes no tasks.
std::optional<Binding> bind(const Outline &Function, const Scope &Loop);

/// The scopes of the loops that lie in \p Span, but in no other loop there.
std::vector<const Scope *> loopsIn(const Outline &Function, const Scope &Span);

/// The variable that the header of \p Loop steps; empty if there is none.
std::string indexOf(const clang::Stmt &Loop);

/// Whether a parallel region of this file has all its threads call \p Function.
bool isCalledByAllThreads(const Outline &Function, const Program &Unit);

snapshot::Directive directiveOf(const Binding &Bound, const Outline &Function,
                                const Program &Unit);

snapshot::Expression guardOf(const Binding &Bound, Values &Known,
                             Digests &Code);

} // namespace apb::reader

#endif
