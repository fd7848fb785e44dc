// omp_target_memcpy copies to and from memory of the device, at the offsets given.
// standard: OpenMP 4.5
// section: 3.8.5
// cross-check: omp_target_memcpy(&back, there, sizeof back, 0, sizeof back, host, device) => 0

#include "validate.h"

static void Test(void) {
  int device = omp_get_num_devices() > 0 ? omp_get_default_device() : omp_get_initial_device();
  int host = omp_get_initial_device(), pair[2] = {0, fresh()}, back = 0;
  void *there = omp_target_alloc(sizeof pair, device);
  REQUIRE(there, "memory on the device");
  EXPECT(omp_target_memcpy(there, pair, sizeof pair, 0, 0, device, host) == 0);
  EXPECT(omp_target_memcpy(&back, there, sizeof back, 0, sizeof back, host, device) == 0);
  EXPECT(back == pair[1]);
  omp_target_free(there, device);
}
