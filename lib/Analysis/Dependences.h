// Dependences between accesses to one object. Each is a relation between two
// iterations; where it is empty only for some values of the loop's parameters,
// those become an assumption.
//
//   for (i = 0; i < n; i++)
//     a[i] = a[i + k];      // independent if k == 0 || k >= n || k <= -n

#ifndef APB_LIB_ANALYSIS_DEPENDENCES_H
#define APB_LIB_ANALYSIS_DEPENDENCES_H

#include "Subscripts.h"

namespace apb {

class Dependences {
public:
  Dependences(Nest &Model, const Accesses &All);

  /// Makes the top loop's iterations independent by assumptions, or reports
  /// why they are not.
  void checkTopLoop();
  /// Whether different iterations of the last of \p Loops may meet, within one
  /// iteration of those before it.
  bool areCarriedBy(llvm::ArrayRef<const llvm::Loop *> Loops);

private:
  /// The pairs of iterations in which \p A and \p B touch the same byte, with
  /// the second's symbols renamed. Any pair counts if \p Loops is empty.
  Cond relation(const Subscripted &A, const Subscripted &B,
                llvm::ArrayRef<const llvm::Loop *> Loops);
  Cond bothRun(const Subscripted &A, const Subscripted &B,
               llvm::ArrayRef<const llvm::Loop *> Loops);
  bool assumeApart(const Subscripted &A, const Subscripted &B,
                   llvm::ArrayRef<const llvm::Loop *> Loops);
  std::optional<Reason> check(const Object &Within,
                              llvm::ArrayRef<Subscripted> Shaped);
  Expr second(const Expr &E);
  Cond second(const Cond &C);

  Nest &Model;
  const Accesses &All;
  llvm::MapVector<const Object *, std::vector<Subscripted>> Written;
  llvm::DenseMap<const Symbol *, const Symbol *> Renamed;
};

} // namespace apb

#endif
