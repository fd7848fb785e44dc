// RUN: rm -rf %t && mkdir -p %t && cd %t
// RUN: %clang -O3 -g -fplugin=%plugin -fplugin-arg-apb-restrictify -Rpass=apb-restrictify \
// RUN:   -fverify-intermediate-code -fno-caret-diagnostics -c %s -o versioned.o 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: %clang -O3 -fplugin=%plugin -fplugin-arg-apb-restrictify -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefix=IR

// Calls with and without overlap give what they did.
// RUN: %clang -DDRIVER -I%root/test/Inputs -c %s -o driver.o
// RUN: %clang -O3 -c %s -o plain.o && %clang plain.o driver.o -o plain && ./plain > expected
// RUN: %clang versioned.o driver.o -o versioned && ./versioned | diff - expected

// RUN: %clang -O1 -S -emit-llvm %s -o plain.ll
// RUN: %opt -load-pass-plugin %passes -passes='apb-restrictify,default<O3>' plain.ll -S -o late.ll
// RUN: grep -q noalias.scope.decl late.ll
// RUN: %clang -O3 late.ll driver.o -o late && ./late | diff - expected

// It is off unless it is asked for.
// RUN: %clang -O3 -fplugin=%plugin -c %s -o unasked.o && cmp plain.o unasked.o

struct image {
  int length;
  unsigned char *pixels;
};
void product(int n, const double *a, const double *x, double *y);
void brighten(struct image *to, const unsigned char *from);
void total(int n, const int *a, int *sum);
void gather(int n, const int *where, const int *a, int *b);

#ifndef DRIVER
// The sum stays in a register throughout the inner loop.
// IR-LABEL: @product(
// IR: noalias.scope.decl
// IR: phi double
// IR-NOT: store
// IR: br i1 {{.*}} !llvm.loop
// IR: store double {{.*}} !noalias
void product(int n, const double *a, const double *x, double *y) {
  // CHECK: .c:[[@LINE+1]]:3: remark: nest has a version without aliasing
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      y[i] += a[i * n + j] * x[j];
}

// A byte could overwrite the limit, which keeps compilers from vectorizing.
// IR-LABEL: @brighten(
// IR: store <{{[0-9]+}} x i8>
void brighten(struct image *to, const unsigned char *from) {
  // CHECK: .c:[[@LINE+1]]:3: remark:
  for (int i = 0; i < to->length; i++)
    to->pixels[i] = from[i] / 2;
}

void total(int n, const int *a, int *sum) {
  // CHECK: .c:[[@LINE+1]]:3: remark:
  for (int i = 0; i < n; i++)
    *sum += a[i];
}

// No test of ranges keeps `a` from `b`.
void gather(int n, const int *where, const int *a, int *b) {
  for (int i = 0; i < n; i++)
    b[i] = a[where[i]];
}
#else
#include "case.h"
int main(void) {
  double *a = doubles(400, 1), *x = doubles(20, 2), *y = doubles(20, 3);
  product(20, a, x, y);
  product(20, a, y, y);
  product(20, a, x, a + 380);
  product(0, 0, 0, 0);
  SHOW(a, 400), SHOW(y, 20);

  static unsigned char from[100] = {200, 100, 50}, pixels[100];
  struct image apart = {100, pixels}, own = {100, (unsigned char *)&own.length};
  brighten(&apart, from);
  brighten(&own, from + 50);
  printf("%d %d\n", pixels[1], own.length);

  int *numbers = ints(100, 4, 10), sum = 0;
  total(100, numbers, &sum);
  total(100, numbers, numbers + 99);
  total(0, 0, 0);
  gather(50, numbers, numbers, numbers + 50);
  printf("%d\n", sum);
  SHOW(numbers, 100);
}
#endif
