// Containers, iterators, classes and lambdas.
// RUN: %check-run %s --targets=cpu,simd
// must: cpu simd
#include "case.h"
#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>
#include <vector>
using Numbers = std::vector<double>;
class Matrix {
public:
  Matrix(int rows, int columns, const double *from)
      : rows_(rows), columns_(columns), cells_(from, from + rows * columns) {}
  int rows() const { return rows_; }
  int columns() const { return columns_; }
  double &operator()(int i, int j) { return cells_[i * columns_ + j]; }
  double operator()(int i, int j) const { return cells_[i * columns_ + j]; }

private:
  int rows_, columns_;
  Numbers cells_;
};
struct Base {
  Numbers values;

protected:
  long total = 0;
};
struct Derived : Base {
  long sum();
};
void multiply(Matrix &c, const Matrix &a, const Matrix &b);
void iterators(Numbers &v, std::array<int, 500> &fixed);
int clamp(const Numbers &in, Numbers &out, double low);
void nested(std::vector<Numbers> &out, const std::vector<Numbers> &in);
void work_vector(int n, int m, Numbers &v);
void checked(int n, Numbers &v, const std::vector<int> &index);
int lambdas(int n, double *a, Numbers &v);
void owned(int n, std::unique_ptr<double[]> &a, int &count);

#ifndef DRIVER
void multiply(Matrix &c, const Matrix &a, const Matrix &b) {
  for (int i = 0; i < a.rows(); i++) // parallel
    for (int j = 0; j < b.columns(); j++)
      for (int k = 0; k < a.columns(); k++)
        c(i, j) += a(i, k) * b(k, j) / 1024;
}

void iterators(Numbers &v, std::array<int, 500> &fixed) {
  for (auto it = v.begin(); it != v.end(); ++it) // parallel
    *it += 1;
  for (int &x : fixed) // parallel
    x = 2 * x + 1;
  for (std::size_t i = 0; i < fixed.size(); i++) // parallel
    fixed[i] += v[i] > 0;
}

int clamp(const Numbers &in, Numbers &out, double low) {
  int largest = 0, n = in.size();
  for (int i = 0; i < n; i++) { // parallel
    out[i] = std::max(low, std::min(in[i], in[std::min(i + 1, n - 1)]));
    largest = std::max(largest, int(out[i]));
  }
  return largest;
}

void nested(std::vector<Numbers> &out, const std::vector<Numbers> &in) {
  for (std::size_t i = 1; i < out.size(); i++) // parallel
    for (std::size_t j = 0; j < out[i].size(); j++)
      out[i][j] += in[i - 1][j];
  for (auto &row : out) // parallel
    for (double &x : row)
      x /= 2;
}

void work_vector(int n, int m, Numbers &v) {
  Numbers work(m);
  for (int i = 0; i < n; i++) { // parallel
    for (int j = 0; j < m; j++)
      work[j] = v[i * m + j];
    for (int j = 0; j < m; j++)
      v[i * m + j] = work[m - 1 - j];
  }
}

void checked(int n, Numbers &v, const std::vector<int> &index) {
  for (int i = 0; i < n; i++) // parallel
    v.at(i) += 1;
  for (int i = 0; i < n; i++) // sequential: may-stop
    v[i] = index.at(index[i]);
}

int lambdas(int n, double *a, Numbers &v) {
  double scale = 3;
  int count = 0;
  auto scaled = [&](int i) { return scale * v[i]; };
  for (int i = 0; i < n; i++) // parallel
    a[i] = scaled(i);
  [&, a] {
    for (int i = 0; i < n; i++) { // parallel
      v[i] -= a[i];
      count += a[i] > scale;
    }
  }();
  return count;
}

void owned(int n, std::unique_ptr<double[]> &a, int &count) {
  for (int i = 0; i < n; i++) // parallel
    count += (a[i] = i % 7) > 2;
}

long Derived::sum() {
  for (double x : values) // parallel
    total += x > 0;
  return total;
}
#else
int main() {
  double *raw = doubles(900, 1);
  Matrix a(30, 30, raw), b = a, c = a;
  multiply(c, a, b), multiply(c, c, b);
  SHOW(&c(0, 0), 900);
  Numbers v(raw, raw + 900), w = v;
  std::array<int, 500> fixed{3, 4};
  iterators(v, fixed);
  printf("%d\n", clamp(v, w, -3));
  printf("%d\n", clamp(w, w, 2));
  std::vector<Numbers> rows(20, Numbers(raw, raw + 30)), others = rows;
  nested(rows, others), nested(rows, rows);
  work_vector(30, 30, v);
  for (int n : {900, 901})
    try {
      checked(n, w, std::vector<int>(901, 5));
    } catch (const std::out_of_range &) {
      puts("thrown");
    }
  printf("%d\n", lambdas(900, raw, v));
  printf("%d\n", lambdas(899, v.data() + 1, v));
  auto block = std::make_unique<double[]>(900);
  owned(900, block, fixed[0]);
  Derived d;
  d.values = v;
  printf("%ld\n", d.sum());
  SHOW(v.data(), 900), SHOW(w.data(), 900), SHOW(fixed.data(), 500);
  SHOW(rows[19].data(), 30), SHOW(block.get(), 900);
}
#endif
