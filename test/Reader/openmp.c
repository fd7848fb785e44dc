// The OpenMP directives and clauses that APB emits.
// RUN: apb snapshot --format=text %s | FileCheck %s --match-full-lines

#include <omp.h>
#if !defined(_OPENMP) || !defined(_OPENACC)
#error both languages are on, without any flag
#endif

#define WIDTH (100)
struct Field {
  int n;
  double *now;
};

void threads(int n, int step, double *a, double scale) {
  int i, j = 0, all = 1, bits = 0;
  double t, u, sum = 0, top = 0;
#pragma omp parallel for simd schedule(dynamic, 8) private(u, t)               \
    firstprivate(scale) lastprivate(i) linear(j : step + 1) if (n > 1000)      \
    reduction(max : top) reduction(+ : sum) reduction(&& : all)                \
    reduction(^ : bits)
  for (i = 0; i < n; i++)
    sum += a[j];
  // CHECK:      {{.*}}openmp.c:[[@LINE-2]]:3: loop 1 of threads (for i): omp parallel for simd schedule(dynamic, 8)
  // CHECK-NEXT: private(t, u)
  // CHECK-NEXT: firstprivate(scale)
  // CHECK-NEXT: lastprivate(i)
  // CHECK-NEXT: linear(j:step + 1)
  // CHECK-NEXT: reduction(&&: all)
  // CHECK-NEXT: reduction(^: bits)
  // CHECK-NEXT: reduction(+: sum)
  // CHECK-NEXT: reduction(max: top)
  // CHECK-NEXT: guard: n > 1000

#pragma omp simd linear(j)
  for (i = n; i > 0; i -= 2)
    a[j++] = omp_get_thread_num();
  // CHECK-NEXT: {{.*}}: loop 2 of threads (for i): omp simd
  // CHECK-NEXT: linear(j:1)
}

void device(int n, int lo, double A[][WIDTH], double *x, struct Field *f) {
  double s = 0, table[8] = {0};
#pragma omp target teams distribute parallel for collapse(2) reduction(+ : s) \
    map(to : x[lo : n - lo], f[0 : 1]) map(from : A[lo : n][0 : WIDTH])        \
    map(tofrom : f->now[ : n], s) if (n > 1 || lo)
  for (int i = lo; i < n; i++)
    for (int j = 0; j < WIDTH; j++)
      for (int k = 0; k < 8; k++)
        s += A[i][j] = x[i] * f->now[i] * table[k];
  // CHECK-NEXT: {{.*}}: loop 1 of device (for i): omp target teams distribute parallel for collapse(2)
  // CHECK-NEXT: reduction(+: s)
  // CHECK-NEXT: map(from: A[lo:n][0:WIDTH])
  // CHECK-NEXT: map(to: f[0:1])
  // CHECK-NEXT: map(tofrom: f->now[0:n])
  // CHECK-NEXT: map(tofrom: s)
  // CHECK-NEXT: map(tofrom: table) by default
  // CHECK-NEXT: map(to: x[lo:n - lo])
  // CHECK-NEXT: guard: n > 1 || lo
  // CHECK-NEXT: {{.*}}: loop 2 of device (for j, in loop 1): collapsed into loop 1
  // CHECK-NEXT: {{.*}}: loop 3 of device (for k, in loop 2): sequential
}

// A region's maps go to the outermost annotated loops in it, and the copies
// that it makes are the ones that happen.
void region(int n, double A[][WIDTH], double *x) {
#pragma omp target data map(to : x[0 : n]) map(alloc : A[1][2 : ])
  while (n--) {
#pragma omp target teams distribute parallel for map(x[0 : n])
    for (int i = 0; i < n; i++) {
#pragma omp simd
      for (int j = 0; j < WIDTH; j++)
        A[i][j] = x[i];
    }
  }
  // CHECK-NEXT: {{.*}}: loop 1 of region (while): sequential
  // CHECK-NEXT: {{.*}}: loop 2 of region (for i, in loop 1): omp target teams distribute parallel for
  // CHECK-NEXT: map(alloc: A[1:1][2:])
  // CHECK-NEXT: map(to: x[0:n])
  // CHECK-NEXT: {{.*}}: loop 3 of region (for j, in loop 2): omp simd
  do
    n++;
  while (n < 0);
  // CHECK-NEXT: {{.*}}: loop 4 of region (do): sequential
  // CHECK-NOT: {{.}}
}
