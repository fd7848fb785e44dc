// The vector that a function returns lives in its caller's memory, and so has no
// variable of its own.
// RUN: %check-run %s
#include "case.h"
#include <vector>
std::vector<double> ramp(int n);

#ifndef DRIVER
std::vector<double> ramp(int n) {
  std::vector<double> values(n);
  for (std::size_t i = 1; i < values.size() - 1; ++i)
    values[i] = 0.5 * i;
  return values;
}
#else
int main() {
  std::vector<double> values = ramp(1000);
  SHOW(values.data(), 1000);
}
#endif
