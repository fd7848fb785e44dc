// Every reason has code that gets it.
// RUN: apb explain %s -- -I%S/Inputs > %t.cpu
// RUN: apb explain --all --target=gpu %s -- -I%S/Inputs > %t.gpu
// RUN: apb explain --all --target=simd %s -- -I%S/Inputs > %t.simd
// RUN: apb explain --target=simd --function=inner_chosen %s -- -I%S/Inputs > %t.one
// RUN: apb explain --all --function=rewritten %s -- -I%S/Inputs >> %t.one
// RUN: apb explain --target=gpu %S/Inputs/state.c > %t.state
// RUN: apb explain --all %S/Inputs/state.c >> %t.state
// RUN: sed 's|DIR|%S/Inputs|' %S/Inputs/twice.json > %t.json
// RUN: apb explain -p %t.json >> %t.state
// RUN: apb explain %S/Inputs/tasks.c > %t.tasks
// RUN: FileCheck %S/Inputs/tasks.c < %t.tasks
// RUN: apb explain --all %S/Inputs/classes.cpp -- -std=c++14 > %t.cxx
// RUN: FileCheck %s < %t.cpu
// RUN: FileCheck %S/Inputs/classes.cpp < %t.cxx
// RUN: FileCheck %s --check-prefix=GPU < %t.gpu
// RUN: FileCheck %s --check-prefix=SIMD < %t.simd
// RUN: FileCheck %s --check-prefix=ONE < %t.one
// RUN: FileCheck %S/Inputs/state.c < %t.state
// RUN: apb explain --list-reasons | grep -oP '^\| `\K[a-z-]+' | sort > %t.all
// RUN: cat %t.cpu %t.gpu %t.simd %t.one %t.state %t.cxx %t.tasks | grep -oP 'remark: .*\[\K[a-z-]+(?=\]$)' \
// RUN:   | sort -u | diff %t.all -

// CHECK: helper.h:{{.*}}: it is in an included file [in-header]
// ONE: 'from_header' is not named by --function [not-selected]
#include "helper.h"
#include <setjmp.h>
#include <stdlib.h>
#define EACH(i, n) for (int i = 0; i < n; i++)
double opaque(double);
double sqrt(double);

static void worker(int n, double *a) {
  // CHECK: :[[@LINE+1]]:3: {{.*}}'worker' is called from code that is under a directive [called-under-directive]
  for (int i = 0; i < n; i++) a[i] = 0;
}

void source(int n, double *a) {
  // CHECK: :[[@LINE+2]]:3: {{.*}}[skipped]
  // apb: skip
  for (int i = 0; i < n; i++) a[i] = 0;
  // CHECK: :[[@LINE+1]]:3: {{.*}}[from-macro]
  EACH(i, n) a[i] = 0;
  // CHECK: :[[@LINE+2]]:3: {{.*}}[has-directive]
  // CHECK: :[[@LINE+3]]:5: {{.*}}[under-directive]
  for (int t = 0; t < n; t++) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) worker(n, a + i * n);
  }
  // CHECK: :[[@LINE+2]]:3: {{.*}}[loop-pragma]
#pragma GCC ivdep
  for (int i = 0; i < n; i++) a[i] = 0;
  // CHECK: :[[@LINE+1]]:3: {{.*}}it contains '#ifdef' [preprocessor]
  for (int i = 0; i < n; i++) {
#ifdef DEBUG
    a[0] = i;
#endif
    a[i] = 0;
  }
  // CHECK: :[[@LINE+1]]:3: {{.*}}[label]
  for (int i = 0; i < n; i++) { again: a[i] = 0; }
  // CHECK: :[[@LINE+1]]:3: {{.*}}static variable 'calls' [static-local]
  for (int i = 0; i < n; i++) { static int calls; a[i] = calls; }
  // CHECK: :[[@LINE+1]]:3: {{.*}}[not-for]
  do a[n] = 0; while (n-- > 9);
  // CHECK: :[[@LINE+1]]:3: {{.*}}it writes to memory [loop-header]
  for (int i = 1; *a = i, i < n; i++) a[i] = 0;
  // CHECK: :[[@LINE+1]]:3: {{.*}}[never-repeats]
  for (int i = 0; i < 0; i++) a[i] = 0;
}

void jumps(int n, double *a, jmp_buf back) {
  setjmp(back);
  // CHECK: :[[@LINE+1]]:3: {{.*}}a function that calls setjmp [unsupported-context]
  for (int i = 0; i < n; i++) a[i] = 0;
}

_Thread_local double bias;
void control(int n, double *a, volatile int *port) {
  // CHECK: :[[@LINE+1]]:3: {{.*}}[early-exit]
  for (int i = 0; i < n; i++) if (a[i] < 0) break;
  // CHECK: :[[@LINE+1]]:3: {{.*}}[not-counted]
  for (int i = 0; i < n; i++) n -= a[i] < 0;
  // CHECK: :[[@LINE+1]]:3: {{.*}}changes the index 'i' [index-changed]
  for (int i = 0; i < n; i++) a[i++] = 0;
  // CHECK: :[[@LINE+1]]:3: {{.*}}calling 'opaque' are unknown [unknown-call]
  for (int i = 0; i < n; i++) a[i] = opaque(i);
  // CHECK: :[[@LINE+1]]:3: {{.*}}a volatile access [unsupported-code]
  for (int i = 0; i < n; i++) a[i] = *port;
  // CHECK: :[[@LINE+2]]:3: {{.*}}its own 'bias' [thread-local]
  // CHECK-NOT: unknown-pointer
  for (int i = 0; i < n; i++) a[i] = bias;
  // CHECK: :[[@LINE+1]]:3: {{.*}}through 'exit' [may-stop]
  for (int i = 0; i < n; i++) if (a[i] < 0) exit(1);
  // CHECK: :[[@LINE+1]]:3: {{.*}}[stack-size]
  for (int i = 0; i < n; i++) { double big[1 << 20]; big[i] = i; a[i] = big[i]; }
}

__attribute__((weak)) double weak(double x) { return x; }
static void clear(double *a, int n) { if (n > 0) a[n] = 0, clear(a, n / 2); }
double work[16];
static double second(void) { return work[1]; }
void calls(int n, double *a, double (*m)[16]) {
  // CHECK: :[[@LINE+1]]:3: {{.*}}it calls 'rand'{{.*}}[library-call]
  for (int i = 0; i < n; i++) a[i] = rand();
  // CHECK: :[[@LINE+1]]:3: {{.*}}definition of 'weak'{{.*}}[replaceable]
  for (int i = 0; i < n; i++) a[i] = weak(i);
  // CHECK: :[[@LINE+1]]:3: {{.*}}that 'clear' uses{{.*}}[complex-call]
  for (int i = 0; i < n; i++) clear(m[i], 8);
  // CHECK: :[[@LINE+1]]:3: {{.*}}the work array 'work'{{.*}}[shared-scratch]
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < 16; j++) work[j] = m[i][j];
    m[i][0] = second();
  }
}

extern double kept;
double kept;
static int count;
static int counted(void) { return count; }
#define SET(x, value) x = value
double scalars(int n, double *a, int first) {
  double x = 0, last = 0, sum = 0;
  int all = 1;
  // CHECK: :[[@LINE+1]]:3: {{.*}}'x' carries a value{{.*}}[carried-scalar]
  for (int i = 0; i < n; i++) a[i] = x = x * 0.5 + a[i];
  // CHECK: :[[@LINE+1]]:3: {{.*}}'last' may be read{{.*}}[conditional-last-value]
  for (int i = 0; i < n; i++) if (a[i] > 0) SET(last, a[i]);
  // CHECK: :[[@LINE+2]]:3: {{.*}}into 'sum' {{.*}}[float-reduction]
  // CHECK: hint: allow that with --fp-reassociate
  for (int i = 0; i < n; i++) sum += a[i];
  // CHECK: :[[@LINE+1]]:3: {{.*}}depending on 'all'{{.*}}[short-circuit]
  for (int i = 0; i < n; i++) all = all && a[i] > 0;
  // CHECK: :[[@LINE+1]]:3: {{.*}}header reads 'first'{{.*}}[header-variable]
  for (int i = first; i < n; i++) first = i, a[i] = first;
  // CHECK: :[[@LINE+1]]:3: {{.*}}it changes 'count'{{.*}}[address-used]
  for (int i = 0; i < n; i++) count = i, a[i] = counted();
  // CHECK: :[[@LINE+1]]:3: {{.*}}'kept', which is declared twice [redeclared]
  for (int i = 0; i < n; i++) kept = a[i];
  return last + sum + all;
}

void memory(int n, double *a, double *b, int *index, int *outer, int *out,
            double **rows) {
  // CHECK: :[[@LINE+9]]:3: remark: {{.*}}one iteration reads an element of 'a' that another writes [dependence]
  // CHECK: :[[@LINE+10]]:10: note: written here
  // CHECK-NEXT: | a[i] = t;
  // CHECK-NEXT: | ^
  // CHECK-NEXT: :[[@LINE+6]]:16: note: read here
  // CHECK-NEXT: | double t = a[i - 1];
  // CHECK-NEXT: | ^
  // CHECK-NEXT: hint: give each iteration elements of its own
  // CHECK-NEXT: remark:
  for (int i = 1; i < n; i++) {
    double t = a[i - 1];
    a[i] = t;
  }
  // CHECK-SAME: subscript of 'a' is not known{{.*}}[unknown-subscript]
  for (int i = 0; i < n; i++) a[(int)b[i]] = i;
  // CHECK: :[[@LINE+1]]:3: {{.*}}it writes through a pointer{{.*}}[unknown-pointer]
  for (int i = 0; i < n; i++) *(double *)(long)b[i] = i;
  // CHECK: :[[@LINE+1]]:3: {{.*}}'b' may overlap 'a'{{.*}}[unknown-range]
  for (int i = 0; i < n; i++) a[i] = b[(int)a[i]];
  // CHECK: :[[@LINE+1]]:3: {{.*}}[costly-setup]
  for (int i = 0; i < n; i++) a[index[i]] = 0;
  // CHECK: :[[@LINE+1]]:3: {{.*}}'out' may overwrite 'outer'{{.*}}[unsafe-inspection]
  for (int i = 0; i < n; i++) out[index[outer[i]]] = i;
  double *next = a + 1;
  // CHECK: :[[@LINE+1]]:3: {{.*}}'a' overlaps 'next' [overlap]
  for (int i = 0; i < n; i++) next[i] = a[i];
  // CHECK: :[[@LINE+1]]:3: {{.*}}may overwrite 'rows[0]'{{.*}}[overwritten]
  for (int i = 0; i < n; i++) if (i == 0) rows[i] = a, *rows[0] = 1;
  // CHECK: :[[@LINE+1]]:3: {{.*}}test of 'rows[0]'{{.*}}[untestable]
  for (int i = 0; i < n; i++) if (a[i] > 0) a[i] = rows[0][i];
}

void contradiction(int n, double *a, int *sizes, int mode) {
  // CHECK: :[[@LINE+1]]:3: {{.*}}[contradiction]
  for (int i = 0; i < n; i++) a[i] = mode ? a[i + sizes[0]] : a[i + sizes[1]];
}

#define S4(x) x x x x
void huge(int n, double *a) {
  // CHECK: :[[@LINE+1]]:3: {{.*}}[too-complex]
  for (int i = 0; i < n; i++) { S4(S4(S4(S4(S4(S4(a[i] += a[i] * 2 + n; a[i] -= n;)))))) }
}

void device(int n, double *a, double *b, double **rows) {
  // GPU: :[[@LINE+1]]:3: {{.*}}the part of 'b' that exists{{.*}}[unknown-extent]
  for (int i = 0; i < n; i++) if (a[i] > 0) b[i] = 1;
  // GPU: :[[@LINE+1]]:3: {{.*}}'rows[0]' cannot be copied{{.*}}[unmappable]
  for (int i = 0; i < n; i++) rows[0][i] = 1;
  // GPU: :[[@LINE+1]]:3: {{.*}}stores pointers [not-on-device]
  for (int i = 0; i < n; i++) rows[i] = a + i;
  // GPU: :[[@LINE+1]]:3: {{.*}}the moving pointer 'b' [no-clause]
  for (int i = 0; i < n; i++) *b++ = i;
  // SIMD: :[[@LINE+1]]:3: {{.*}}[shared-lanes]
  for (int i = 0; i < n; i++) { double pair[2] = {a[i], 1}; a[i] = pair[i & 1]; }
  // SIMD: :[[@LINE+1]]:3: {{.*}}strided accesses to 'a' [lane-order]
  for (int i = 0; i < n; i++) a[2 * i] = 1, a[2 * i + 1] = a[2 * i];
#define from 1
  // GPU: :[[@LINE+1]]:3: {{.*}}the word 'from'{{.*}}[macro-clash]
  for (int i = 0; i < n; i++) a[i] = 0;
}

void inner_chosen(int n, double (*a)[100000]) {
  // CHECK: :[[@LINE+1]]:3: {{.*}}[too-small]
  for (int i = 0; i < 9; i++) a[0][i] = 0;
  // CHECK: :[[@LINE+2]]:3: {{.*}}[inner-chosen]
  // ONE: :[[@LINE+3]]:5: {{.*}}[not-vectorizable]
  for (int k = 0; k < 2; k++) {
    a[k][0] = 0;
    for (int i = 1; i < 100000; i++) a[k][i] = sqrt(i);
  }
  // CHECK: :[[@LINE+2]]:5: {{.*}}on line [[@LINE+1]] is parallel [outer-chosen]
  for (int k = 0; k < n; k++)
    for (int i = 0; i < 100000; i++) a[k][i] = 0;
}

void rewritten(int n, long (*a)[100], long *sum) {
  // ONE: :[[@LINE+2]]:5: {{.*}}on line [[@LINE+1]] is parallel, and rewrites{{.*}}[outer-rewrites]
  for (int i = 0; i < n; i++)
    for (int k = 0; k < 100; k++) *sum += a[i][k];
}
