// The guard must not follow a pointer that the loop would not.
// RUN: %check-run %s
// must: cpu
#include "case.h"
struct source { int shift; double *values; };
void take(int n, int use, const struct source *from, double *out);

#ifndef DRIVER
void take(int n, int use, const struct source *from, double *out) {
  for (int i = 0; i < n; i++)
    out[i] = use ? from->values[i + from->shift] : 0;
}
#else
int main(void) {
  double *out = doubles(500, 1);
  struct source from = {3, doubles(503, 2)};
  take(0, 1, NULL, NULL);
  take(500, 0, NULL, out);
  SHOW(out, 500);
  take(500, 1, &from, out);
  SHOW(out, 500);
}
#endif
