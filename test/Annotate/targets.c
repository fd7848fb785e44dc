// RUN: apb annotate %s | grep -v '^ *//' | FileCheck %s --check-prefix=CPU
// RUN: apb annotate --all %s | grep -v '^ *//' | FileCheck %s --check-prefix=ALL
// RUN: apb annotate --target=simd %s | grep -v '^ *//' | FileCheck %s --check-prefix=SIMD
// RUN: apb annotate --target=gpu --all %s | grep -v '^ *//' | FileCheck %s --check-prefix=GPU
// RUN: apb annotate --target=gpu %s | grep -v '^ *//' | FileCheck %s --check-prefix=PAYS
// RUN: apb annotate --target=acc --all %s | grep -v '^ *//' | FileCheck %s --check-prefix=ACC
// RUN: apb annotate --fp-reassociate %s | grep -v '^ *//' | FileCheck %s --check-prefix=FAST
// RUN: apb annotate %s -- -ffast-math | grep -v '^ *//' | FileCheck %s --check-prefix=FAST

// CPU-LABEL: void saxpy
// CPU-NEXT: if (n >= {{[0-9]+}} &&
// CPU-NEXT:     ((long long)x + 8LL * n <= (long long)y ||
// CPU-NEXT:     (long long)y + 8LL * n <= (long long)x)) {
// CPU-NEXT:   #pragma omp parallel for simd firstprivate(n, a)
// CPU-NEXT:   for (int i = 0; i < n; i++)
// CPU-NEXT:     y[i] = a * x[i] + y[i];
// CPU-NEXT: } else /* apb: skip */
// CPU-NEXT: for (int i = 0; i < n; i++)
// ALL-LABEL: void saxpy
// ALL-NEXT: #pragma omp parallel for firstprivate(n, a) \
// ALL-NEXT:     if(((long long)x + 8LL * n <= (long long)y || \
// SIMD-LABEL: void saxpy
// SIMD: #pragma omp simd{{$}}
// GPU-LABEL: void saxpy
// GPU: #pragma omp target teams distribute parallel for map(to: x[0:n]) \
// GPU-NEXT: map(tofrom: y[0:n])
// PAYS-LABEL: void saxpy
// PAYS-NOT: #pragma
// ACC-LABEL: void saxpy
// ACC: #pragma acc data copyin(x[0:n]) copy(y[0:n])
// ACC-NEXT: #pragma acc parallel loop independent
void saxpy(int n, double a, double *x, double *y) {
  for (int i = 0; i < n; i++)
    y[i] = a * x[i] + y[i];
}

// No alias guard is needed for `restrict`, distinct objects or new memory.
// ALL-LABEL: void apart
// ALL-NOT: long long
// ALL-COUNT-3: #pragma omp parallel for firstprivate(n){{$}}
#include <math.h>
#include <stdlib.h>
double one[100], other[100];
void apart(int n, double *restrict x, double *restrict y, double *z, double **out) {
  for (int i = 0; i < n; i++)
    y[i] = x[i];
  for (int i = 0; i < n; i++)
    one[i] = other[i];
  double *fresh = *out = malloc(n * sizeof(double));
  for (int i = 0; i < n; i++)
    fresh[i] = z[i];
}

// GPU-LABEL: void restricted
// GPU-NOT: long long
// GPU: map(to: x[0:n])
void restricted(int n, double *restrict x, double *restrict y) {
  for (int i = 0; i < n; i++)
    y[i] = x[i];
}

// CPU-LABEL: void few_rows
// CPU: #pragma omp parallel for collapse(2)
// PAYS-LABEL: void few_rows
// PAYS: collapse(2)
// PAYS: map(from: a[0:3])
void few_rows(int m, double a[3][m]) {
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < m; j++)
      a[i][j] = sin(j);
}

// CPU-LABEL: void triangle
// CPU: #pragma omp parallel for schedule(monotonic: dynamic, 8)
// PAYS-LABEL: void triangle
// PAYS-NOT: collapse
// PAYS: map(tofrom: a[0:n])
void triangle(int n, double a[][5000]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++)
      a[i][j] = sin(a[j][i]) * cos(a[i][j]);
}

// ALL-LABEL: void shift
// ALL-NEXT: #pragma omp parallel for firstprivate(n, k)
// ALL-NEXT: if((k >= 0 || (long long)n + k <= 0) && (k <= 0 || k >= n))
void shift(int n, int k, double *a) {
  for (int i = 0; i < n; i++)
    a[i] = a[i + k];
}

// CPU-LABEL: double dot
// CPU-NOT: #pragma
// FAST-LABEL: double dot
// FAST: reduction(+: s)
double dot(int n, double *x, double *y) {
  double s = 0;
  for (int i = 0; i < n; i++)
    s += x[i] * y[i];
  return s;
}

// CPU-LABEL: void short_triangle
// CPU: schedule(monotonic: dynamic, 1)
void short_triangle(int n, double a[40][40][n]) {
  for (int i = 0; i < 40; i++)
    for (int j = 0; j < i; j++)
      for (int k = 0; k < n; k++)
        a[i][j][k] = 0;
}

// CPU-LABEL: void bytes
// CPU: firstprivate(n, image)
void bytes(int n, unsigned char *image) {
  for (int i = 0; i < n; i++)
    image[i] /= 3;
}
