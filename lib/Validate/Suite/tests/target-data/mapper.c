// A struct's mapper also maps what it points to.
// standard: OpenMP 5.0
// section: 2.21.7.4
// cross-check: #pragma omp declare mapper(struct Span s) map(s, s.values[0 : s.size]) =>

#include "validate.h"

struct Span {
  int size, *values;
};
#pragma omp declare mapper(struct Span s) map(s, s.values[0 : s.size])

static void Test(void) {
  int values[3] = {0};
  struct Span span = {3, values};
  REQUIRE_DEVICE_MEMORY(values);
#pragma omp target data map(tofrom : span)
  EXPECT(omp_target_is_present(values, omp_get_default_device()));
}
