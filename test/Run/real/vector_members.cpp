// RUN: %check-run %s
// std::vector members, indexed through a method.
// must: cpu
#include "case.h"
#include <vector>
struct Grid {
  int width, height;
  std::vector<double> cells;
  double &at(int y, int x) { return cells[y * width + x]; }
  void blur(Grid &into);
};

#ifndef DRIVER
void Grid::blur(Grid &into) {
  for (int y = 1; y + 1 < height; ++y)
    for (int x = 1; x < width; ++x)
      into.at(y, x) = (at(y - 1, x) + at(y + 1, x) + into.at(y, x - 1)) / 3;
}
#else
int main(void) {
  double *v = doubles(2000, 1);
  Grid a{50, 40, {v, v + 2000}}, b = a;
  a.blur(b);
  a.blur(a);
  SHOW(a.cells.data(), 2000), SHOW(b.cells.data(), 2000);
}
#endif
