// Where pointers come from, by all that a file assigns and passes to them.
//
//   static void f(double *x, double *y);
//   f(a, b);      // if this is the only call, x and y are different arrays

#ifndef APB_LIB_ANALYSIS_PROVENANCE_H
#define APB_LIB_ANALYSIS_PROVENANCE_H

#include "Exposure.h"
#include "llvm/ADT/SetVector.h"

namespace apb {

class Provenance {
public:
  /// Objects, arguments, and values about which nothing is known.
  using Roots = llvm::SmallSetVector<const llvm::Value *, 4>;

  explicit Provenance(Exposure &Addresses) : Addresses(Addresses) {}

  static Roots rootsOf(const llvm::Value &Pointer);
  /// The same for every pointer that the variable \p Storage ever holds.
  static Roots rootsOfVariable(const llvm::Value &Storage);

  /// Whether no pointer from \p A reaches what one from \p B does.
  bool areApart(const Roots &A, const Roots &B, unsigned Depth = 0);

private:
  bool areApart(const llvm::Value *A, const llvm::Value *B, unsigned Depth);

  Exposure &Addresses;
  unsigned Steps = 0;
};

} // namespace apb

#endif
