// Bounding boxes and Fourier coefficients of points on an ellipse, accumulated
// in structs. Both follow from the ellipse's axes.

#include "bench.h"

#include <vector>

namespace {

constexpr double pi = 3.14159265358979323846;

struct Complex {
  double re = 0, im = 0;

  Complex &operator+=(const Complex &other) {
    re += other.re;
    im += other.im;
    return *this;
  }
  Complex operator*(const Complex &other) const {
    return {re * other.re - im * other.im, re * other.im + im * other.re};
  }
};
// all: #pragma omp declare reduction(+ : Complex : omp_out += omp_in)

// Empty at first.
struct Box {
  double left = HUGE_VAL, right = -HUGE_VAL;
  double bottom = HUGE_VAL, top = -HUGE_VAL;

  void cover(const Box &other) {
    left = fmin(left, other.left);
    right = fmax(right, other.right);
    bottom = fmin(bottom, other.bottom);
    top = fmax(top, other.top);
  }
};
// all: #pragma omp declare reduction(cover : Box : omp_out.cover(omp_in))

Box bounds(int n, const Complex *point) {
  Box box;
  // cpu: #pragma omp parallel for reduction(cover : box)
  // simd: #pragma omp simd reduction(cover : box)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(cover : box) map(to : point[0 : n])
  for (int i = 0; i < n; ++i)
    box.cover({point[i].re, point[i].re, point[i].im, point[i].im});
  return box;
}

// The coefficients of the frequencies from -highest to highest.
void transform(int n, const Complex *point, int highest, Complex *spectrum) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : point[0 : n]) map(from : spectrum[0 : 2 * highest + 1])
  for (int k = -highest; k <= highest; ++k) {
    Complex sum;
    // cpu gpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    for (int i = 0; i < n; ++i) {
      const double angle = -2 * pi * k * i / n;
      sum += point[i] * Complex{cos(angle), sin(angle)};
    }
    spectrum[highest + k] = {sum.re / n, sum.im / n};
  }
}

} // namespace

int main(int argc, char **argv) {
  const int n = input_size(argc, argv, 301, 500001);
  const int highest = input_size(argc, argv, 5, 25);
  std::vector<Complex> points(n), spectrum(2 * highest + 1);
  Complex *point = points.data();
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : point[0 : n])
  for (int i = 0; i < n; ++i)
    point[i] = {7 + 3 * cos(2 * pi * i / n), -5 + 2 * sin(2 * pi * i / n)};

  const Box box = bounds(n, point);
  transform(n, point, highest, spectrum.data());
  Complex start;
  // cpu: #pragma omp parallel for reduction(+ : start)
  // simd: sequential: simd allows no iterator but a pointer
  // gpu: sequential: a std::vector cannot be mapped
  for (const Complex &coefficient : spectrum)
    start += coefficient;

  const double area = (box.right - box.left) * (box.top - box.bottom);
  report("area of the box", area);
  report("first harmonic", spectrum[highest + 1].re);
  check(fabs(area - 24) < 0.01, "the box spans the axes");
  check(is_close(spectrum[highest + 1].re, 2.5) &&
            is_close(spectrum[highest - 1].re, 0.5),
        "the harmonics are the half sum and half difference of the axes");
  check(is_close(start.re, 10) && is_close(start.im, -5),
        "the series gives the first point");
  return 0;
}
