// Statements keep their meaning where names are hidden, pasted, or part of a type.
// RUN: %check-run %s --targets=cpu
#include "case.h"
typedef void kernel(int n, int m, double *a, double *b);
kernel hoisted_local, index_shadow, literal, macro_enum;
kernel macro_member, macro_paste, macro_typeof, macro_typeof_index;

#ifndef DRIVER
enum { w = 5 };
void hoisted_local(int n, int m, double *a, double *b) {
  for (int i = 0; i < n; i++) {
    a[i] += w;
    double w = a[i] * 2;
    a[i] += w;
    for (int k = 0; k < m; k++) a[i] += b[k * n + i];
  }
}

void index_shadow(int n, int m, double *a, double *b) {
  for (int i = 0; i < n; i++) {
    double s = 0;
    for (int k = 0; k < m; k++) s += b[k * n + i];
    double *o = a + 3 * i;
    for (int i = 0; i < 3; i++) o[i] = s * i;
  }
}

void literal(int n, int m, double *a, double *b) {
  for (int i = 0; i < n; i++) {
    double *s = (double[2]){0, 0};
    for (int k = 0; k < m; k++) s[0] += b[k * n + i], s[1] += 1;
    a[i] = s[0] / s[1];
  }
}

enum { k = 5 };
#define WEIGHT k
void macro_enum(int n, int m, double *a, double *b) {
  for (int i = 0; i < n; i++) {
    const int w = WEIGHT;
    for (int k = 0; k < m; k++) a[i] += w * b[k * n + i];
  }
}

struct P { double x; };
#define ADD(field) field += ((struct P *)b)[k * n + i].field
void macro_member(int n, int m, double *a, double *b) {
  for (int i = 0; i < n; i++) {
    double x = 0;
    for (int k = 0; k < m; k++) ADD(x);
    a[i] = x;
  }
}

static const double s_step = 2;
#define STEP(v) v += v##_step * b[k * n + i]
void macro_paste(int n, int m, double *a, double *b) {
  for (int i = 0; i < n; i++) {
    double s = 0;
    for (int k = 0; k < m; k++) STEP(s);
    a[i] = s;
  }
}

#define AS(x, v) (__typeof__(x))(v)
void macro_typeof(int n, int m, double *a, double *b) {
  for (int i = 0; i < n; i++) {
    float s = 0;
    for (int k = 0; k < m; k++) s += AS(s, b[k * n + i]);
    a[i] = s;
  }
}

#define FROM(v, f) for (__typeof__(f) v = f; v < f + 3; v++)
void macro_typeof_index(int n, int m, double *a, double *b) {
  for (long i = 0; i < n; i++) {
    for (int k = 0; k < m; k++) FROM(q, i) a[i] += b[k * n + i] * q;
  }
}
#else
int main(void) {
  kernel *all[] = {hoisted_local,
                   index_shadow,
                   literal,
                   macro_enum,
                   macro_member,
                   macro_paste,
                   macro_typeof,
                   macro_typeof_index};
  for (size_t k = 0; k < sizeof all / sizeof *all; k++) {
    double *a = doubles(3 * 70, 1), *b = doubles(70 * 19, 2);
    all[k](70, 19, a, b);
    SHOW(a, 3 * 70);
  }
}
#endif
