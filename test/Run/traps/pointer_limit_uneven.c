// A pointer limit need not be a whole number of elements away.
// RUN: %check-run %s
#include "case.h"
struct pixel { unsigned char r, g, b; };
void red(struct pixel *first, struct pixel *end);

#ifndef DRIVER
void red(struct pixel *first, struct pixel *end) {
  for (struct pixel *p = first; p < end; p++)
    p->r = 255;
}
#else
int main(void) {
  unsigned char *bytes = calloc(4000, 1);
  red((struct pixel *)bytes, (struct pixel *)(bytes + 1000));
  SHOW(bytes, 4000);
}
#endif
