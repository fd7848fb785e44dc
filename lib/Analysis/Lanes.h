// What a vectorizer gets wrong in a loop whose iterations are independent.

#ifndef APB_LIB_ANALYSIS_LANES_H
#define APB_LIB_ANALYSIS_LANES_H

#include "Accesses.h"

namespace apb {

/// Reports why the top loop must not be declared `simd`, if it must not.
void checkLanes(Nest &Model, const Accesses &All);

} // namespace apb

#endif
