// The covariance matrix of a table of samples, in global arrays. Each variable
// is a multiple of the sample's number, so the result is known.

#include "bench.h"

#define VARIABLES 21
#define MOST_SAMPLES 500001

static double data[MOST_SAMPLES][VARIABLES];
static double mean[VARIABLES];
static double covariance[VARIABLES][VARIABLES];

static void centre(int samples) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : data[0 : samples]) map(from : mean)
  for (int v = 0; v < VARIABLES; v++) {
    double sum = 0;
    // cpu gpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    for (int s = 0; s < samples; s++)
      sum += data[s][v];
    mean[v] = sum / samples;
  }

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(to : mean) map(tofrom : data[0 : samples])
  for (int s = 0; s < samples; s++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int v = 0; v < VARIABLES; v++)
      data[s][v] -= mean[v];
}

static void correlate(int samples) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : data[0 : samples]) map(from : covariance)
  for (int u = 0; u < VARIABLES; u++)
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int v = u; v < VARIABLES; v++) {
      double sum = 0;
      // cpu gpu: #pragma omp parallel for reduction(+ : sum)
      // simd: #pragma omp simd reduction(+ : sum)
      for (int s = 0; s < samples; s++)
        sum += data[s][u] * data[s][v];
      covariance[u][v] = covariance[v][u] = sum / (samples - 1);
    }
}

int main(int argc, char **argv) {
  int samples = input_size(argc, argv, 37, MOST_SAMPLES);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(from : data[0 : samples])
  for (int s = 0; s < samples; s++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int v = 0; v < VARIABLES; v++)
      data[s][v] = (v + 1.0) * s;

  centre(samples);
  correlate(samples);

  double variance = samples * (samples + 1.0) / 12;
  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     reduction(+ : wrong) map(to : covariance)
  for (int u = 0; u < VARIABLES; u++)
    // cpu: #pragma omp parallel for reduction(+ : wrong)
    // simd: #pragma omp simd reduction(+ : wrong)
    for (int v = 0; v < VARIABLES; v++)
      wrong += !is_close(covariance[u][v], (u + 1) * (v + 1) * variance);
  report("mean", mean[VARIABLES - 1]);
  report("covariance", covariance[VARIABLES - 1][0]);
  check(wrong == 0, "each covariance has its closed form");
  return 0;
}
