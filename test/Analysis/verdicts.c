// The printer reads IR as Clang emits it, after promotion, and optimized.
// RUN: %clang -g -S -emit-llvm -Xclang -disable-O0-optnone %s -o %t.ll
// RUN: %opt -load-pass-plugin %passes -passes='print<apb-loops>' -disable-output %t.ll 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,SOURCE
// RUN: %opt -load-pass-plugin %passes -passes='mem2reg,print<apb-loops>' -disable-output %t.ll 2>&1 \
// RUN:   | FileCheck %s
// RUN: %clang -g -O1 -S -emit-llvm %s -o - \
// RUN:   | %opt -load-pass-plugin %passes -passes='print<apb-loops>' -disable-output 2>&1 \
// RUN:   | FileCheck %s

// It leaves the module as it is.
// RUN: %opt -load-pass-plugin %passes -passes='print<apb-loops>' -S %t.ll -o %t.after.ll 2>/dev/null
// RUN: %opt -S %t.ll | diff - %t.after.ll

// CHECK-LABEL: 'saxpy'
// CHECK-NEXT: threads: parallel
// CHECK-NEXT: guard: {{.*}}(long long)x + 8LL * n <= (long long)y
// CHECK: device: parallel
// CHECK: map(to: x[0:n])
// CHECK-NEXT: map(tofrom: y[0:n])
void saxpy(int n, double a, double *x, double *y) {
  for (int i = 0; i < n; i++)
    y[i] = a * x[i] + y[i];
}

// CHECK-LABEL: 'restricted'
// CHECK-NEXT: threads: parallel
// CHECK-NOT: long long
// CHECK: device: parallel
void restricted(int n, double *restrict x, double *restrict y) {
  for (int i = 0; i < n; i++)
    y[i] = 2 * x[i];
}

// CHECK-LABEL: 'recurrence'
// CHECK-NEXT: threads: sequential
// SOURCE-NEXT: reason: one iteration reads an element of 'a' that another writes [dependence]
void recurrence(int n, double *a) {
  for (int i = 1; i < n; i++)
    a[i] += a[i - 1];
}

// CHECK-LABEL: 'roles'
// CHECK-NEXT: threads: parallel
// SOURCE-DAG: lastprivate: t
// SOURCE-DAG: linear: j (2)
// SOURCE-DAG: firstprivate: n
// CHECK-DAG: reduction: {{.*}} (max)
int roles(int n, int j, int *restrict a, int *restrict b) {
  int t = 0, top = 0;
  for (int i = 0; i < n; i++) {
    t = a[i];
    b[j] = t;
    j += 2;
    if (t > top)
      top = t;
  }
  return t + top;
}
