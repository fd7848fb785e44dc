// RUN: apb snapshot --format=text %s | FileCheck %s --match-full-lines

void emitted(int n, double A[][100], double *x, double *y, double scale) {
  double t, s = 0;
#pragma acc data copyin(x[0 : n]) copyout(A[0 : n][0 : 100]) copy(y[1 : n], s)
#pragma acc parallel loop independent collapse(2) private(t)                   \
    firstprivate(scale) reduction(+ : s) if (n > 8)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
#pragma acc loop independent reduction(min : t)
      for (int k = 0; k < 100; k++)
        A[i][k] = x[j] * scale;
    }
  // CHECK:      {{.*}}:[[@LINE-6]]:3: loop 1 of emitted (for i): acc parallel loop collapse(2)
  // CHECK-NEXT: private(t)
  // CHECK-NEXT: firstprivate(scale)
  // CHECK-NEXT: reduction(+: s)
  // CHECK-NEXT: map(from: A[0:n][0:100])
  // CHECK-NEXT: map(tofrom: s)
  // CHECK-NEXT: map(to: x[0:n])
  // CHECK-NEXT: map(tofrom: y[1:n])
  // CHECK-NEXT: guard: n > 8
  // CHECK-NEXT: {{.*}}: loop 2 of emitted (for j, in loop 1): collapsed into loop 1
  // CHECK-NEXT: {{.*}}: loop 3 of emitted (for k, in loop 2): acc loop
  // CHECK-NEXT: reduction(min: t)
}

void others(int n, double *x) {
#pragma acc kernels loop create(x[ : n])
  for (int i = 0; i < n; i++)
    x[i] = 0;
  // CHECK-NEXT: {{.*}}: loop 1 of others (for i): acc kernels loop (if the compiler proves it)
  // CHECK-NEXT: map(alloc: x[0:n])

#pragma acc parallel copy(x[0 : n])
  {
#pragma acc loop seq
    for (int i = 1; i < n; i++) {
#pragma acc atomic
      x[i] += x[i - 1];
    }
  }
  // CHECK-NEXT: {{.*}}: loop 2 of others (for i): acc parallel loop (sequential)
  // CHECK-NEXT: atomic(x)
  // CHECK-NEXT: map(tofrom: x[0:n])

#pragma acc serial loop
  for (int i = 1; i < n; i++)
    x[i] += x[i - 1];
  // CHECK-NEXT: {{.*}}: loop 3 of others (for i): acc serial loop (sequential)
  // CHECK-NOT: {{.}}
}
