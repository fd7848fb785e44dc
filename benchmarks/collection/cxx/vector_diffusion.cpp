// Heat diffusing along a rod, held in std::vector. A sine wave keeps its shape
// and shrinks by a known factor at each step.

#include "bench.h"

#include <vector>

namespace {

constexpr double pi = 3.14159265358979323846;
constexpr double rate = 0.25;

std::vector<double> sine_wave(int n, double wavenumber) {
  std::vector<double> wave(n);
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: sequential: a std::vector cannot be mapped
  for (std::size_t i = 1; i < wave.size() - 1; ++i)
    wave[i] = sin(wavenumber * i);
  return wave;
}

// Takes two steps for each of `pairs`. The ends stay at zero.
void diffuse(std::vector<double> &rod, int pairs) {
  const int n = static_cast<int>(rod.size());
  std::vector<double> halfway(n);
  double *u = rod.data();
  double *w = halfway.data();
  // gpu: #pragma omp target data map(tofrom : u[0 : n]) map(to : w[0 : n])
  // all: sequential: each step reads the temperatures of the last
  for (int pair = 0; pair < pairs; ++pair) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int i = 1; i < n - 1; ++i)
      w[i] = u[i] + rate * (u[i - 1] - 2 * u[i] + u[i + 1]);
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int i = 1; i < n - 1; ++i)
      u[i] = w[i] + rate * (w[i - 1] - 2 * w[i] + w[i + 1]);
  }
}

double dot(const std::vector<double> &left, const std::vector<double> &right) {
  const std::size_t n = left.size();
  const double *a = left.data();
  const double *b = right.data();
  double sum = 0;
  // cpu: #pragma omp parallel for reduction(+ : sum)
  // simd: #pragma omp simd reduction(+ : sum)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : sum)
  // gpu:     map(to : a[0 : n], b[0 : n])
  for (std::size_t i = 0; i < n; ++i)
    sum += a[i] * b[i];
  return sum;
}

} // namespace

int main(int argc, char **argv) {
  const int n = input_size(argc, argv, 201, 400001);
  const int pairs = input_size(argc, argv, 11, 1801);
  const double wavenumber = pi * input_size(argc, argv, 7, 2001) / (n - 1);
  const std::vector<double> initial = sine_wave(n, wavenumber);
  std::vector<double> rod = initial;

  diffuse(rod, pairs);

  const double decay = pow(1 - 2 * rate * (1 - cos(wavenumber)), 2 * pairs);
  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: sequential: a std::vector cannot be mapped
  for (int i = 0; i < n; ++i)
    wrong += !is_close(rod[i], decay * initial[i]);
  report("overlap", dot(rod, initial));
  check(wrong == 0, "the wave decays by its eigenvalue");
  return 0;
}
