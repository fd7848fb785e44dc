// omp_alloc gives memory with the allocator's alignment.
// standard: OpenMP 5.0
// section: 3.13.6
// cross-check: omp_alloc(8, aligned) => omp_alloc(8, omp_default_mem_alloc) ;; omp_free(memory, aligned); =>

#include "validate.h"

static void Test(void) {
  omp_alloctrait_t trait = {omp_atk_alignment, 1 << 14};
  omp_allocator_handle_t aligned = omp_init_allocator(omp_default_mem_space, 1, &trait);
  REQUIRE(aligned != omp_null_allocator, "an allocator that aligns");
  void *memory = omp_alloc(8, aligned);
  EXPECT(memory && opaque((int)((size_t)memory % (1 << 14))) == 0);
  omp_free(memory, aligned);
  omp_destroy_allocator(aligned);
}
