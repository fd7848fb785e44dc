// C++ that reaches a variable without naming it, or that compilers get wrong.
// RUN: %check-run %s --targets=cpu,gpu
// must: cpu
#include "case.h"
struct Inner {
  struct {
    double *p;
  };
  double &operator[](int i) { return p[i]; }
};
struct Outer : Inner {
  double *p;
};
extern double global;
void unnamed(int n, double *a, Outer &hidden, double &s);
void lambdas(int n, double *a);
void templates(int n, double *a);
void device(int n, double *a);

#ifndef DRIVER
double global;
int count;
static double square(double y = global) { return y * y; }
struct Copy {
  double value = global;
};
void unnamed(int n, double *a, Outer &hidden, double &s) {
  int &same = count;
  for (int i = 0; i < n; i++) { // sequential: unsupported-code
    count += a[i] > 0;
    same += 1;
  }
  for (int i = 0; i < n; i++) { // sequential: unsupported-code
    global = a[i] / 64;
    a[i] = square();
  }
  for (int i = 0; i < n; i++) { // sequential: unsupported-code
    global = a[i];
    Copy c{};
    a[i] = c.value + count;
  }
  for (int i = 0; i < n; i++) {
    s = a[i];
    decltype(auto) r = s;
    r += 1;
    a[i] = s;
  }
  for (int i = 0; i < n - 1; i++) // sequential: untestable
    hidden[i] = a[i] + 1;
}

template <class F> constexpr int fill_four(F f) {
  double four[4] = {};
  f(four, 4);
  return int(four[3]);
}
void lambdas(int n, double *a) {
  constexpr int N = 500;
  static double t;
  [a] {
    for (int i = 0; i < N; i++) // sequential: unsupported-context
      a[i] += 1;
  }();
  [=] {
    for (int i = 0; i < n; i++) {
      t = a[i];
      a[i] = t + t;
    }
  }();
  auto add = [](double *to, int m) {
    for (int i = 0; i < m; i++) // sequential: unsupported-context
      to[i] += i;
  };
  constexpr int three = fill_four(add);
  add(a, n - three);
}

template <bool Add> static void change(int n, double *a) {
  for (int i = 0; i < n; i++) // parallel
    if constexpr (Add) a[i] += 1; else a[i] *= 2;
}
template <class T> struct matrix {
  static void twice(int n, T *matrix) {
    for (int i = 0; i < n; i++) // parallel
      matrix[i] *= 2;
  }
};
void templates(int n, double *a) {
  change<true>(n, a);
  matrix<double>::twice(n, a);
}

struct Pair {
  double x, y;
};
struct Constructed {
  double value;
  Constructed() : value(global) {}
};
static Pair both(double x) { return {x, x}; }
void device(int n, double *a) {
  for (int i = 0; i < n; i++) // parallel
    a[i] += square() + Constructed().value;
  for (int i = 0; i < n; i++) { // parallel
    Constructed c;
    a[i] -= c.value;
  }
  for (int i = 0; i < n; i++) // parallel
    a[i] = both(a[i]).x / 2;
}
#else
int main() {
  double *a = doubles(500, 1), s = 0;
  Outer hidden;
  hidden.Inner::p = a + 1;
  hidden.p = doubles(500, 2);
  unnamed(500, a, hidden, s);
  lambdas(500, a);
  templates(500, a);
  global = 5;
  device(500, a);
  SHOW(a, 500);
}
#endif
