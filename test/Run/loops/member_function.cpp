// Bounds and pointers that are private members, and a reference.
// RUN: %check-run %s
// must: cpu simd
#include "case.h"
class Signal {
public:
  Signal(int size, double *data) : size(size), data(data) {}
  void scale(const double &by);

private:
  int size;
  double *data;
};

#ifndef DRIVER
void Signal::scale(const double &by) {
  for (int i = 0; i < size; i++)
    data[i] *= by;
}
#else
int main(void) {
  double *a = doubles(900, 1);
  Signal(900, a).scale(2);
  Signal(900, a).scale(a[450]);
  SHOW(a, 900);
}
#endif
