// RUN: %check-run %s
// One loop in the source: parallel for double, a race for vector<bool>.
#include "case.h"
#include <vector>
void run(std::vector<double> &numbers, std::vector<bool> &bits);

#ifndef DRIVER
template <class V> static void mark(V &v) {
  for (std::size_t i = 0; i < v.size(); i++)
    v[i] = i % 3 == 0;
}
void run(std::vector<double> &numbers, std::vector<bool> &bits) { mark(numbers), mark(bits); }
#else
int main(void) {
  std::vector<double> numbers(1001);
  std::vector<bool> bits(1001);
  run(numbers, bits);
  for (bool bit : bits)
    putchar('0' + bit);
  SHOW(numbers.data(), 1001);
}
#endif
