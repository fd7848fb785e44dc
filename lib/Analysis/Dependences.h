// Dependences between accesses to one object. Each is a relation between two
// iterations; where it is empty only for some values of the loop's parameters,
// those become an assumption.
//
//   for (i = 0; i < n; i++)
//     a[i] = a[i + k];      // independent if k == 0 || k >= n || k <= -n

#ifndef APB_LIB_ANALYSIS_DEPENDENCES_H
#define APB_LIB_ANALYSIS_DEPENDENCES_H

#include "Subscripts.h"
#include "Twins.h"

namespace apb {

/// Two accesses to an object that different iterations may both reach.
struct Conflict {
  const Object *Within = nullptr;
  const Access *Write = nullptr;
  Reason Why;
  /// Whether data decides where the write goes, so that they may not meet.
  bool IsIndirect = false;
};

class Dependences {
public:
  Dependences(Nest &Model, const Accesses &All);

  /// Makes the top loop's iterations independent by assumptions, and returns a
  /// conflict for each object where it cannot. For rows, which only an
  /// inspection can keep apart, it returns the conflicts that are certain.
  std::vector<Conflict> findConflicts();

  /// Whether \p Within has no conflict if \p Index never repeats a value.
  bool areApartIfDistinct(const Object &Within, const Symbol &Index);

  /// The rows and columns of \p A, whose object the nest writes.
  const Subscripted &shapeOf(const Access &A) const;
  /// Whether different iterations of the last of \p Loops may meet, within one
  /// iteration of those before it. With \p Only, just its accesses count.
  bool areCarriedBy(llvm::ArrayRef<const llvm::Loop *> Loops,
                    const llvm::Loop *Only = nullptr);

private:
  /// The pairs of iterations in which \p A and \p B touch the same byte, with
  /// the second's symbols renamed. Any pair counts if \p Loops is empty.
  Cond relation(const Subscripted &A, const Subscripted &B,
                llvm::ArrayRef<const llvm::Loop *> Loops);
  Cond bothRun(const Subscripted &A, const Subscripted &B,
               llvm::ArrayRef<const llvm::Loop *> Loops);
  bool assumeApart(const Subscripted &A, const Subscripted &B,
                   llvm::ArrayRef<const llvm::Loop *> Loops);
  std::optional<Conflict> check(const Object &Within,
                                llvm::ArrayRef<Subscripted> Shaped);
  bool isIndirect(const Access &A) const;
  void addRows(const Object &Row, const ObjectUse &Use);

  Nest &Model;
  const Accesses &All;
  llvm::MapVector<const Object *, std::vector<Subscripted>> Written;
  /// By the first row that is reached through the same tables.
  llvm::MapVector<const Object *, std::vector<Subscripted>> Rows;
  Twins Second;
};

} // namespace apb

#endif
