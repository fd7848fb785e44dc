// Asks isl's scheduler for skewed directions in which no dependence goes back.
// Cutting along all of them makes tiles that can each run in one piece.

#ifndef APB_LIB_RESTRUCTURE_BANDS_H
#define APB_LIB_RESTRUCTURE_BANDS_H

#include "Relations.h"

namespace apb {

struct Direction {
  /// For each statement: a factor for each of its indices, and a constant.
  std::map<unsigned, std::vector<int64_t>> Rows;

  /// In terms of `x0, x1, ...`, or of \p Letter.
  std::string spell(unsigned Statement, char Letter = 'x') const;
};

/// The outermost such directions for \p Statements, apart from those of the
/// loops \p Fixed, which \p Pending do not cross.
std::vector<Direction> findBand(const Relations &Nest,
                                llvm::ArrayRef<unsigned> Statements,
                                const DependenceMap &Pending,
                                llvm::ArrayRef<unsigned> Fixed);

} // namespace apb

#endif
