// Sets of an array's elements, each as a condition on the subscripts of one
// element, so that "covers" is an implication.

#ifndef APB_LIB_JUDGE_ELEMENTS_H
#define APB_LIB_JUDGE_ELEMENTS_H

#include "Formulas.h"
#include "apb/Snapshot/Snapshot.h"

namespace apb::judge {

class Elements {
public:
  /// \p Guard holds whenever the sets matter.
  Elements(llvm::ArrayRef<snapshot::Argument> Arguments, llvm::StringRef Guard);

  /// Limits all sets to the declared sizes of \p Target.
  void declare(const snapshot::Item &Target);

  Cond of(const snapshot::Item &Target);
  /// At least all that \p Each touches.
  Cond touchedBy(const snapshot::Access &Each);
  /// At most what \p Each overwrites.
  Cond filledBy(const snapshot::Access &Each);

  /// Whether it is shown that all of \p Part is in \p Whole.
  bool covers(const Cond &Whole, const Cond &Part) const;

  /// Whether \p Target is shown to reach past a declared size.
  bool overruns(const snapshot::Item &Target);

  /// How \p Got falls short of \p Wanted, as words to put between the two.
  llvm::StringRef shortfall(const snapshot::Item &Got,
                            const snapshot::Item &Wanted);

private:
  Expr subscript(size_t Dimension);
  /// The least or the greatest value of \p Subscript; invalid if unknown.
  Expr extreme(Expr Subscript, llvm::ArrayRef<snapshot::IndexRange> Ranges,
               bool Greatest);

  Formulas Math;
  Cond Given;
};

bool haveSameSections(const snapshot::Item &Left, const snapshot::Item &Right);

} // namespace apb::judge

#endif
