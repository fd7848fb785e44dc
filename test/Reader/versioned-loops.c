// RUN: apb snapshot --format=text %s | FileCheck %s --match-full-lines

#include <assert.h>

void with_clause(int n, double *x, double *y) {
  {
    if (x + n <= y || /* apart */
        y + n <= x) {
#pragma omp parallel for if (n > 100)
      for (int i = 0; i < n; i++)
        y[i] = x[i];
    } else {
      for (int i=0; i<n; i++) y[i]=x[i];
    }
  }
  // CHECK:      {{.*}}:[[@LINE-6]]:7: loop 1 of with_clause (for i): omp parallel for
  // CHECK-NEXT: guard: (x + n <= y || y + n <= x) && n > 100
  while (n)
    n--;
  // CHECK-NEXT: {{.*}}: loop 2 of with_clause (while): sequential
}

void nested(int n, double **x, double *y) {
  if (n < 64) {
#pragma acc data copy(y[0 : n])
#pragma acc parallel loop independent
    for (int i = 0; i < n; i++) {
      assert(x[i]);
      {
        if (x[i] != y) {
#pragma acc loop independent
          for (int j = 0; j < n; j++)
            x[i][j] = y[j];
        } else {
          for (int j = 0; j < n; j++)
            x[i][j] = y[j];
        }
      }
      if (n > 1) {
#pragma acc loop independent
        for (int j = 1; j < n; j++)
          x[i][j]++;
      }
    }
  } else {
    for (int i = 0; i < n; i++) {
      assert(x[i]);
      for (int j = 0; j < n; j++)
        x[i][j] = y[j];
      for (int j = 1; j < n; j++)
        x[i][j]++;
    }
  }
  // CHECK-NEXT: {{.*}}: loop 1 of nested (for i): acc parallel loop
  // CHECK-NEXT: map(tofrom: y[0:n])
  // CHECK-NEXT: guard: n < 64
  // CHECK-NEXT: {{.*}}: loop 2 of nested (for j, in loop 1): acc loop
  // CHECK-NEXT: guard: x[i] != y
  // CHECK-NEXT: {{.*}}: loop 3 of nested (for j, in loop 1): acc loop
  for (int i = 0; i < n; i++)
    y[i] = 0;
  // CHECK-NEXT: {{.*}}: loop 4 of nested (for i): sequential
}

void not_versioned(int n, double *x) {
  if (n > 1) {
#pragma omp simd
    for (int i = 0; i < n; i++)
      x[i] = 0;
  }
  // CHECK-NEXT: {{.*}}: loop 1 of not_versioned (for i): omp simd

  // The second loop does something else.
  if (n > 2) {
#pragma omp simd
    for (int i = 0; i < n; i++)
      x[i] = 0;
  } else {
    for (int i = 0; i < n; i++)
      x[i] = 1;
  }
  // CHECK-NEXT: {{.*}}: loop 2 of not_versioned (for i): omp simd
  // CHECK-NEXT: {{.*}}: loop 3 of not_versioned (for i): sequential

  // The second loop has other bounds, around a nested directive.
  if (n > 3) {
    for (int i = 0; i < n; i++)
#pragma omp simd
      for (int j = 0; j < n; j++)
        x[j] += i;
  } else {
    for (int i = 0; i <= n; i++)
      for (int j = 0; j < n; j++)
        x[j] += i;
  }
  // CHECK-NEXT: {{.*}}: loop 4 of not_versioned (for i): sequential
  // CHECK-NEXT: {{.*}}: loop 5 of not_versioned (for j, in loop 4): omp simd
  // CHECK-NEXT: {{.*}}: loop 6 of not_versioned (for i): sequential
  // CHECK-NEXT: {{.*}}: loop 7 of not_versioned (for j, in loop 6): sequential

  // Both have directives.
  if (n > 4) {
#pragma omp parallel for
    for (int i = 0; i < n; i++)
      x[i] = 0;
  } else {
#pragma omp simd
    for (int i = 0; i < n; i++)
      x[i] = 0;
  }
  // CHECK-NEXT: {{.*}}: loop 8 of not_versioned (for i): omp parallel for
  // CHECK-NEXT: {{.*}}: loop 9 of not_versioned (for i): omp simd

  // Neither has one.
  if (n > 5)
    for (int i = 0; i < n; i++)
      x[i] = 0;
  else
    for (int i = 0; i < n; i++)
      x[i] = 0;
  // CHECK-NEXT: {{.*}}: loop 10 of not_versioned (for i): sequential
  // CHECK-NEXT: {{.*}}: loop 11 of not_versioned (for i): sequential
  // CHECK-NOT: {{.}}
}
