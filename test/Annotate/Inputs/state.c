#include <errno.h>
#include <fenv.h>
#include <math.h>

int state(int n, double *a) {
#pragma omp target enter data map(to : a[0 : n])
  fesetround(FE_UPWARD);
  // CHECK: [device-state]
  // CHECK-DAG: this file uses 'fesetround'{{.*}}[float-environment]
  // CHECK-DAG: 'sqrt' may set errno{{.*}}[errno]
  for (int i = 0; i < n; i++)
    a[i] = sqrt(a[i]) * 0.1;
  return errno;
}
