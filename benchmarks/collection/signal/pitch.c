// Finds the period of a repeating noise from its autocorrelation, which is
// normalized by running sums of the energy.

#include "bench.h"

static void running_energy(int n, const double *x, double *energy) {
  double sum = 0;
  // cpu: #pragma omp parallel for reduction(inscan, + : sum)
  // simd: #pragma omp simd reduction(inscan, + : sum)
  // gpu: #pragma omp target map(to : x[0 : n]) map(from : energy[0 : n])
  // gpu: #pragma omp parallel for reduction(inscan, + : sum)
  for (int i = 0; i < n; i++) {
    sum += x[i] * x[i];
    // all: #pragma omp scan inclusive(sum)
    energy[i] = sum;
  }
}

// Sets score[1] to score[lags].
static void correlate(int n, int lags, const double *x, const double *energy,
                      double *score) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : x[0 : n], energy[0 : n]) map(from : score[1 : lags])
  for (int lag = 1; lag <= lags; lag++) {
    double sum = 0;
    // cpu gpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    for (int i = lag; i < n; i++)
      sum += x[i] * x[i - lag];
    double early = energy[n - 1 - lag], late = energy[n - 1] - energy[lag - 1];
    score[lag] = sum / sqrt(early * late);
  }
}

static int first_above(int lags, const double *score, double threshold) {
  // all: sequential: it returns at the first match
  for (int lag = 1; lag <= lags; lag++)
    if (score[lag] > threshold)
      return lag;
  return 0;
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 211, 300007);
  int period = input_size(argc, argv, 23, 997);
  int lags = 2 * period + 1;
  double *x = allocate(n, sizeof *x);
  double *energy = allocate(n, sizeof *energy);
  double *score = allocate(lags + 1, sizeof *score);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for map(from : x[0 : n])
  for (int i = 0; i < n; i++)
    x[i] = noise(i % period) - 0.5;

  running_energy(n, x, energy);
  correlate(n, lags, x, energy, score);
  int found = first_above(lags, score, 0.9);

  report("energy", energy[n - 1]);
  report("period", found);
  report("last score", score[lags]);
  check(found == period, "the period is found");
  check(is_close(score[2 * period], 1), "two periods correlate fully");
  free(x);
  free(energy);
  free(score);
  return 0;
}
