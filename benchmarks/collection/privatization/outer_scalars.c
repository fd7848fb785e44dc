// Solves Kepler's equation at many points of an orbit by Newton's method. All
// variables are declared at the top of their functions.

#include "bench.h"

#define ECCENTRICITY 0.3
#define NEWTON_STEPS 6

static void solve(int n, double spacing, double *anomaly) {
  int i, k;
  double mean, angle, error;

  // cpu: #pragma omp parallel for private(k, mean, angle, error)
  // simd: #pragma omp simd private(k, mean, angle, error)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     private(k, mean, angle, error) map(from : anomaly[0 : n])
  for (i = 0; i < n; i++) {
    mean = (i + 1) * spacing;
    angle = mean;
    // all: sequential: each step improves the angle of the step before
    for (k = 0; k < NEWTON_STEPS; k++) {
      error = angle - ECCENTRICITY * sin(angle) - mean;
      angle -= error / (1 - ECCENTRICITY * cos(angle));
    }
    anomaly[i] = angle;
  }
}

static void differences(int n, const double *anomaly, double *gap) {
  int i;
  double previous = 0;

  // all: sequential: previous comes from the iteration before
  for (i = 0; i < n; i++) {
    gap[i] = anomaly[i] - previous;
    previous = anomaly[i];
  }
}

int main(int argc, char **argv) {
  int i, wrong = 0, n = input_size(argc, argv, 101, 3000001);
  double mean, total = 0, spacing = 3.0 / n;
  double *anomaly = allocate(n, sizeof *anomaly);
  double *gap = allocate(n, sizeof *gap);

  solve(n, spacing, anomaly);
  differences(n, anomaly, gap);

  // cpu: #pragma omp parallel for private(mean) reduction(+ : wrong, total)
  // simd: #pragma omp simd private(mean) reduction(+ : wrong, total)
  // gpu: #pragma omp target teams distribute parallel for private(mean)
  // gpu:     reduction(+ : wrong, total) map(to : anomaly[0 : n], gap[0 : n])
  for (i = 0; i < n; i++) {
    mean = anomaly[i] - ECCENTRICITY * sin(anomaly[i]);
    wrong += !is_close(mean, (i + 1) * spacing);
    total += gap[i];
  }
  report("middle", anomaly[n / 2]);
  report("total", total);
  check(wrong == 0, "each angle solves the equation");
  check(is_close(total, anomaly[n - 1]), "the gaps add up to the last angle");
  free(anomaly);
  free(gap);
  return 0;
}
