// Two read-only names of one struct; one maps its pointer and the other copies it.
// RUN: %check-run %s
#include "case.h"
struct s { double *p; double x; };
void f(int n, const struct s *a, const struct s *b, struct s *out, double *y);

#ifndef DRIVER
void f(int n, const struct s *a, const struct s *b, struct s *out, double *y) {
  for (int i = 0; i < n; i++) {
    y[i] = a->p[i];
    out[i] = *b;
  }
}
#else
int main(void) {
  struct s r = {doubles(1000, 1)};
  struct s *out = calloc(1000, sizeof *out);
  f(1000, &r, &r, out, doubles(1000, 2));
  printf("%d\n", out[0].p == r.p);
}
#endif
