// A pointer in a mapped struct points to its mapped elements.
// standard: OpenMP 5.0
// section: 2.21.7.1
// cross-check: map(tofrom : field, field.values[0 : 3]) => firstprivate(field)

#include "validate.h"

static void Test(void) {
  int values[3] = {1, 2, 3};
  struct {
    int sum, *values;
  } field = {0, values};
#pragma omp target map(tofrom : field, field.values[0 : 3])
  for (int k = 0; k < 3; k++)
    field.sum += field.values[k]++;
  EXPECT(field.sum == 6 && field.values == values && values[2] == 4);
}
