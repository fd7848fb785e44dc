// A section may start before the element that its pointer points to.
// standard: OpenMP 4.5
// section: 2.1.5
// cross-check: tofrom : p => to : p

#include "validate.h"

__attribute__((noinline)) static int Bump(int *p, int n) {
  int sum = 0;
#pragma omp target map(tofrom : p[-1 : n]) map(tofrom : sum)
  for (int k = 0; k < n; k++)
    sum += p[k - 1]++;
  return sum;
}

static void Test(void) {
  int a[5] = {1, 2, 3, 4, 5};
  EXPECT(Bump(a + opaque(2), opaque(3)) == 9);
  EXPECT(a[0] == 1 && a[1] == 3 && a[3] == 5 && a[4] == 5);
}
