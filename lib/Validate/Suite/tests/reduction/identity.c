// Each thread's copy starts with the operator's identity.
// standard: OpenMP 2.0
// section: 2.21.5.1
// cross-check: reduction(&& : all) reduction(& : mask) => firstprivate(all, mask)

#include "validate.h"

static void Test(void) {
  int all = 0, product = 3;
  unsigned long long mask = 1;
#pragma omp parallel reduction(&& : all) reduction(& : mask) reduction(* : product)
  EXPECT(all == 1 && mask == ~0ULL && product == 1);
  EXPECT(all == 0 && mask == 1 && product == 3);
}
