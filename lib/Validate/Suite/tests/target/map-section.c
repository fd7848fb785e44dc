// A section of a pointer's elements goes to the device and back.
// standard: OpenMP 4.5
// section: 2.21.7.1
// cross-check: map(tofrom : p[3 : 5]) => map(to : p[3 : 5])

#include "validate.h"

static void Test(void) {
  int a[9] = {0, 1, 2, 3, 4, 5, 6, 7, 8}, *p = a, sum = 0;
#pragma omp target map(tofrom : p[3 : 5]) map(tofrom : sum)
  for (int k = 3; k < 8; k++)
    sum += p[k]++;
  EXPECT(sum == 25);
  for (int k = 0; k < 9; k++)
    EXPECT(a[k] == k + (k >= 3 && k < 8));
}
