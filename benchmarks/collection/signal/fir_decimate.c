// Filters a ramp with a symmetric low-pass filter and keeps every third sample.
// Such a filter only delays a ramp.

#include "bench.h"

#define FACTOR 3

static void design(int taps, double *h) {
  double total = 0, pi = acos(-1.0);
  // cpu: #pragma omp parallel for reduction(+ : total)
  // simd: #pragma omp simd reduction(+ : total)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : total)
  // gpu:     map(from : h[0 : taps])
  for (int k = 0; k < taps; k++) {
    h[k] = 1 - cos(2 * pi * (k + 1) / (taps + 1));
    total += h[k];
  }

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(tofrom : h[0 : taps])
  for (int k = 0; k < taps; k++)
    h[k] /= total;
}

static void decimate(int outputs, int taps, const double *h, const double *x,
                     double *y) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : h[0 : taps], x[0 : FACTOR * (outputs - 1) + taps])
  // gpu:     map(from : y[0 : outputs])
  for (int i = 0; i < outputs; i++) {
    const double *newest = x + FACTOR * i + taps - 1;
    double sum = 0;
    // cpu gpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    for (int k = 0; k < taps; k++)
      sum += h[k] * newest[-k];
    y[i] = sum;
  }
}

int main(int argc, char **argv) {
  int outputs = input_size(argc, argv, 53, 600001);
  int taps = input_size(argc, argv, 15, 1001);
  int inputs = FACTOR * (outputs - 1) + taps;
  double *h = allocate(taps, sizeof *h);
  double *x = allocate(inputs, sizeof *x);
  double *y = allocate(outputs, sizeof *y);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : x[0 : inputs])
  for (int i = 0; i < inputs; i++)
    x[i] = 0.5 * i;

  design(taps, h);
  decimate(outputs, taps, h, x, y);

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : y[0 : outputs])
  for (int i = 0; i < outputs; i++)
    wrong += !is_close(y[i], 0.5 * (FACTOR * i + taps / 2));
  report("middle tap", h[taps / 2]);
  report("last", y[outputs - 1]);
  check(wrong == 0, "the ramp is delayed by half the filter");
  free(h);
  free(x);
  free(y);
  return 0;
}
