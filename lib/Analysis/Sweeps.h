// Follows an access through the loads that decide its address, as far as a few
// loops before the nest could. Those read nothing that the nest would not.

#ifndef APB_LIB_ANALYSIS_SWEEPS_H
#define APB_LIB_ANALYSIS_SWEEPS_H

#include "Accesses.h"
#include "Twins.h"

namespace apb {

/// Where an access goes within one iteration of a loop.
struct Trace {
  const llvm::Loop *In = nullptr;
  Span Reach;
  /// Whether the access really reaches both ends.
  bool Exact = false;
};

class Tracer {
public:
  explicit Tracer(Nest &Model)
      : Model(Model), Fixed(*Model.Facts.Symbols, /*Fixed=*/true),
        Prover(Model.Prover.known()) {}

  /// The values `[Start, Start + Size)` wherever \p A runs.
  std::optional<Trace> trace(const Access &A, const Expr &Start, int64_t Size);

  Sweep assemble(llvm::ArrayRef<Trace> Traces);

  /// Visits the program's symbols that \p T needs. The flag tells whether one
  /// decides which memory is read.
  void forEachInput(const Trace &T,
                    llvm::function_ref<void(const Symbol &, bool)> Visit);

  /// How many loads from varying addresses \p T needs, one after another.
  unsigned depthOf(const Trace &T);

private:
  struct Level {
    Sweep Head;
    /// What holds in its body.
    Cond Context;
  };
  bool isKnownIn(const Symbol &S, const llvm::Loop &L, bool InAddress) const;
  template <typename T>
  T fix(const T &Value, const llvm::Loop &L, bool InAddress = false) {
    return Fixed.in(
        Value, [&](const Symbol &S) { return isKnownIn(S, L, InAddress); });
  }
  const Cond &whenRead(const StableLoad &Load);
  bool isReadable(const Expr &E, const Cond &Given);
  bool orderTests(const Cond &C, Cond &Given, std::vector<Cond> &Tests);
  const Level *levelOf(const llvm::Loop &L);
  std::optional<Trace> traceIn(const llvm::Loop &L, const Domain &Runs,
                               const Expr &Start, int64_t Size);
  unsigned depthOf(const Symbol &S);

  Nest &Model;
  Twins Fixed;
  Solver Prover;
  std::map<const llvm::Loop *, std::optional<Level>> Levels;
  std::map<const StableLoad *, Cond> Reads;
};

} // namespace apb

#endif
