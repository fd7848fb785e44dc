// Pointers that a time loop swaps, or rotates. The loop's model is that of its
// first iteration's roles, and what holds for one buffer is asked of all.

#ifndef APB_LIB_ANALYSIS_SWAPS_H
#define APB_LIB_ANALYSIS_SWAPS_H

#include "IsolatedLoop.h"

namespace apb {

class Swaps {
public:
  /// Makes each such pointer start every iteration of \p Code as it was.
  explicit Swaps(IsolatedLoop &Code);

  /// The pointers that take turns with \p In, and itself; or none.
  llvm::ArrayRef<const Input *> ringOf(const Input *In) const;

private:
  std::vector<llvm::SmallVector<const Input *, 3>> Rings;
};

} // namespace apb

#endif
