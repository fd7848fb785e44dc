// Directives that APB does not emit, and directives made by macros.
// RUN: apb snapshot --format=text %s | FileCheck %s --match-full-lines
// RUN: apb snapshot --format=text %s -- -fopenmp-simd \
// RUN:   | FileCheck %s --match-full-lines
// RUN: apb snapshot --format=text %s -- -fopenmp -fopenmp-version=60 \
// RUN:   | FileCheck %s --match-full-lines

#pragma omp declare reduction(either:int : omp_out |= omp_in)
#define OFFLOAD _Pragma("omp target parallel for map(a[0:n+1]) if(n>2)")
#define EACH(i, n) for (int i = 0; i < (n); i++)
#define ALL a[0 : n]

void f(int n, int *a) {
  int t, seen = 0, counts[4] = {0};
#pragma omp parallel private(t) if (n > 4)
  {
#pragma omp for schedule(static) reduction(either : seen) nowait
    for (int i = 0; i < n; i++) {
#pragma omp critical
      seen |= t = a[i];
    }
    // CHECK:      {{.*}}: loop 1 of f (for i): omp parallel for schedule(static) nowait
    // CHECK-NEXT: private(t)
    // CHECK-NEXT: reduction(either: seen)
    // CHECK-NEXT: guard: n > 4
#pragma omp barrier
    for (;;)
      break;
    // CHECK-NEXT: {{.*}}: loop 2 of f (for): sequential
  }

#pragma omp target update to(a[0 : n])
#pragma omp taskloop reduction(+ : counts[ : 4])
  for (int i = 0; i < n; i++)
    counts[a[i]]++;
  // CHECK-NEXT: {{.*}}: loop 3 of f (for i): omp taskloop (in no parallel region)
  // CHECK-NEXT: reduction(+: counts[0:4])

#pragma omp unroll partial(2)
  for (int i = 0; i < n; i++)
    a[i] = 0;
  // CHECK-NEXT: {{.*}}: loop 4 of f (for i): omp unroll (sequential)

#pragma omp parallel for
#pragma omp tile sizes(4)
  for (int i = 0; i < n; i++)
    a[i] = 0;
  // CHECK-NEXT: {{.*}}: loop 5 of f (for i): omp parallel for

  OFFLOAD
  EACH(i, n) a[i] = 0;
  // CHECK-NEXT: {{.*}}:[[@LINE-1]]:3: loop 6 of f (for i): omp target parallel for
  // CHECK-NEXT: map(tofrom: a[0:n + 1])
  // CHECK-NEXT: guard: n > 2

#pragma omp target map(from : ALL)
#pragma omp teams loop
  EACH(i, n) a[i] = 0;
  // CHECK-NEXT: {{.*}}: loop 7 of f (for i): omp target teams loop
  // CHECK-NEXT: map(from: a[0:n])
  // CHECK-NOT: {{.}}
}
