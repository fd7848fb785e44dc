// Identities in C++. The loops of headers and of instantiations do not count.
// RUN: apb snapshot --format=text %s -- -std=c++20 \
// RUN:   | FileCheck %s --match-full-lines

#include <vector>

namespace math {
void fill(std::vector<int> &v) {
  for (int &x : v)
    x = 0;
}
// CHECK: {{.*}}: loop 1 of math::fill(std::vector<int> &) (range-for x): sequential

void fill(std::vector<std::vector<double>> &rows, const int n) {
  if (n > 0) {
#pragma omp parallel for
    for (auto &row : rows) {
#pragma omp simd
      for (auto it = row.begin(); it != row.end(); ++it)
        *it = n;
    }
  } else {
    for (auto &row : rows)
      for (auto it = row.begin(); it != row.end(); ++it)
        *it = n;
  }
}
// CHECK-NEXT: {{.*}}: loop 1 of math::fill(std::vector<std::vector<double>> &, int) (range-for row): omp parallel for
// CHECK-NEXT: shared(rows)
// CHECK-NEXT: guard: n > 0
// CHECK-NEXT: {{.*}}: loop 2 of math::fill({{.*}}, int) (for it, in loop 1): omp simd
// CHECK-NEXT: shared(row)
} // namespace math

struct Grid {
  int n;
  double *cells, total;
  void sum() {
#pragma omp target teams distribute parallel for reduction(+ : total)          \
    map(to : this->cells[0 : n]) if (n > 9)
    for (int i = 0; i < n; i++)
      total += cells[i];
  }
  // CHECK-NEXT: {{.*}}: loop 1 of Grid::sum() (for i): omp target teams distribute parallel for
  // CHECK-NEXT: reduction(+: total)
  // CHECK-NEXT: map(to: cells[0:n])
  // CHECK-NEXT: map(tofrom: total) by default
  // CHECK-NEXT: guard: n > 9
  void sum() const {
    while (n) {
    }
  }
  // CHECK-NEXT: {{.*}}: loop 1 of Grid::sum() const (while): sequential
};

template <typename T, int Depth> T dot(T *a, int n) {
  T s = 0;
#pragma omp target parallel for reduction(+ : s) map(to : a[0 : n])            \
    collapse(Depth)
  for (int i = 0; i < n; i++)
    s += a[i];
  return s;
}
template float dot<float, 1>(float *, int);
int use(int *a) { return dot<int, 1>(a, 4); }
// CHECK-NEXT: {{.*}}: loop 1 of dot(T *, int) (for i): omp target parallel for
// CHECK-NEXT: reduction(+: s)
// CHECK-NEXT: map(to: a[0:n])
// CHECK-NEXT: map(tofrom: s) by default

template <typename T> void drain(T n) requires(sizeof(T) == 4) {
  while (n--) {
  }
}
template <typename T> void drain(T n) requires(sizeof(T) == 8) {
  while (n--) {
  }
}
// CHECK-NEXT: {{.*}}: loop 1 of drain(T) (while): sequential
// CHECK-NEXT: {{.*}}: loop 1 of drain(T) #2 (while): sequential

auto spin = [](auto n) {
  while (n--) {
  }
};
// CHECK-NEXT: {{.*}}: loop 1 of spin (while): sequential

int main() {
  auto twice = [] {
    for (int i = 0; i < 2; i++)
      spin(i);
  };
  for (int j = 0; j < 2; j++)
    twice();
}
// CHECK-NEXT: {{.*}}: loop 1 of main (for i): sequential
// CHECK-NEXT: {{.*}}: loop 2 of main (for j): sequential
// CHECK-NOT: {{.}}
