// The caches that tiles are sized for.

#ifndef APB_RESTRUCTURE_CACHES_H
#define APB_RESTRUCTURE_CACHES_H

#include <cstdint>

namespace apb {

/// Of one core, in bytes.
struct CacheSizes {
  int64_t First = 32 << 10, Second = 512 << 10;
};

} // namespace apb

#endif
