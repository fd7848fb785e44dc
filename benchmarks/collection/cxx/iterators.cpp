// Standardizes and smooths a series, with iterators and range-based loops. The
// scores have mean zero and variance one, and the smoothing can be undone.

#include "bench.h"

#include <vector>

namespace {

using Series = std::vector<double>;

double mean(const Series &series) {
  double sum = 0;
  // cpu: #pragma omp parallel for reduction(+ : sum)
  // simd: sequential: simd allows no iterator but a pointer
  // gpu: sequential: a std::vector cannot be mapped
  for (double value : series)
    sum += value;
  return sum / series.size();
}

double variance(const Series &series, double centre) {
  double sum = 0;
  // cpu: #pragma omp parallel for reduction(+ : sum)
  // simd: sequential: simd allows no iterator but a pointer
  // gpu: sequential: a std::vector cannot be mapped
  for (auto it = series.begin(); it != series.end(); ++it)
    sum += (*it - centre) * (*it - centre);
  return sum / series.size();
}

void standardize(Series &series) {
  const double centre = mean(series);
  const double deviation = sqrt(variance(series, centre));
  // cpu: #pragma omp parallel for
  // simd: sequential: simd allows no iterator but a pointer
  // gpu: sequential: a std::vector cannot be mapped
  for (double &value : series)
    value = (value - centre) / deviation;
}

// Pulls outliers in.
void compress(double *first, int n) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(tofrom : first[0 : n])
  for (double *value = first; value < first + n; ++value)
    *value /= sqrt(1 + 0.1 * *value * *value);
}

void smooth(Series &series) {
  double level = 0;
  // all: sequential: each level is a blend with the one before
  for (double &value : series) {
    level = 0.75 * level + 0.25 * value;
    value = level;
  }
}

double unsmoothing_error(const Series &smoothed, const Series &original) {
  double worst = 0;
  // cpu: #pragma omp parallel for reduction(max : worst)
  // simd: sequential: simd allows no iterator but a pointer
  // gpu: sequential: a std::vector cannot be mapped
  for (auto it = smoothed.begin() + 1; it < smoothed.end(); ++it) {
    const double restored = 4 * it[0] - 3 * it[-1];
    worst = fmax(worst, fabs(restored - original[it - smoothed.begin()]));
  }
  return worst;
}

} // namespace

int main(int argc, char **argv) {
  const int n = input_size(argc, argv, 301, 1000001);
  const int rounds = input_size(argc, argv, 3, 61);
  Series series(n);
  double *values = series.data();
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : values[0 : n])
  for (int i = 0; i < n; ++i)
    values[i] = 3 - 2 * log(1 - noise(i));

  // all: sequential: each round transforms the result of the last
  for (int round = 0; round < rounds; ++round) {
    compress(values, n);
    standardize(series);
  }
  Series smoothed = series;
  smooth(smoothed);

  report("last score", series.back());
  report("smoothed variance", variance(smoothed, 0));
  check(is_close(mean(series), 0), "the mean is zero");
  check(is_close(variance(series, 0), 1), "the variance is one");
  check(is_close(unsmoothing_error(smoothed, series), 0),
        "the smoothing can be undone");
  return 0;
}
