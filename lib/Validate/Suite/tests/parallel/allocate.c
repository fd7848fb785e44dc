// allocate takes private copies from the allocator, and so has its alignment.
// standard: OpenMP 5.0
// section: 2.13.4
// cross-check: allocate(aligned : x) =>

#include "validate.h"

static void Test(void) {
  omp_alloctrait_t trait = {omp_atk_alignment, 1 << 14};
  omp_allocator_handle_t aligned = omp_init_allocator(omp_default_mem_space, 1, &trait);
  REQUIRE(aligned != omp_null_allocator, "an allocator that aligns");
  int x = 0;
#pragma omp parallel private(x) allocate(aligned : x)
  EXPECT(opaque((int)((size_t)&x % (1 << 14))) == 0);
  omp_destroy_allocator(aligned);
}
