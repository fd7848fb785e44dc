// A standing wave in a cube, by the leapfrog scheme on two grids that stay on
// the device. A probe at the centre is read after every second step.

#include "bench.h"

#define COURANT_SQUARED 0.25

static double mode(double frequency, int i, int j, int k) {
  return sin(frequency * i) * sin(frequency * j) * sin(frequency * k);
}

// Replaces the state before `u` by the state after it.
static void leap(int n, double u[n][n][n], double other[n][n][n]) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(3)
  for (int i = 1; i < n - 1; i++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 1; j < n - 1; j++)
      // cpu: #pragma omp parallel for
      // simd: #pragma omp simd
      for (int k = 1; k < n - 1; k++) {
        double around = u[i - 1][j][k] + u[i + 1][j][k] + u[i][j - 1][k] +
                        u[i][j + 1][k] + u[i][j][k - 1] + u[i][j][k + 1];
        other[i][j][k] = 2 * u[i][j][k] - other[i][j][k] +
                         COURANT_SQUARED * (around - 6 * u[i][j][k]);
      }
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 9, 101), middle = n / 2;
  int pairs = input_size(argc, argv, 3, 200);
  double frequency = acos(-1.0) / (n - 1);
  double turn = acos(1 - 3 * COURANT_SQUARED * (1 - cos(frequency)));
  double (*u)[n][n] = allocate(n, sizeof *u);
  double (*old)[n][n] = allocate(n, sizeof *old);

  // gpu: #pragma omp target enter data map(alloc : u[0 : n], old[0 : n])
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(3)
  for (int i = 0; i < n; i++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 0; j < n; j++)
      // cpu: #pragma omp parallel for
      // simd: #pragma omp simd
      for (int k = 0; k < n; k++) {
        u[i][j][k] = mode(frequency, i, j, k);
        old[i][j][k] = cos(turn) * u[i][j][k];
      }

  double probed = 0;
  // all: sequential: each step advances the state of the step before
  for (int pair = 0; pair < pairs; pair++) {
    leap(n, u, old);
    leap(n, old, u);
    // gpu: #pragma omp target update from(u[middle][middle][middle : 1])
    probed += fabs(u[middle][middle][middle]);
  }

  double amplitude = cos(2 * pairs * turn);
  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for collapse(3)
  // gpu:     reduction(+ : wrong)
  for (int i = 0; i < n; i++)
    // cpu: #pragma omp parallel for reduction(+ : wrong)
    // simd: #pragma omp simd reduction(+ : wrong)
    for (int j = 0; j < n; j++)
      // cpu: #pragma omp parallel for reduction(+ : wrong)
      // simd: #pragma omp simd reduction(+ : wrong)
      for (int k = 0; k < n; k++)
        wrong += !is_close(u[i][j][k], amplitude * mode(frequency, i, j, k));
  // gpu: #pragma omp target exit data map(release : u[0 : n], old[0 : n])
  report("probed", probed);
  check(wrong == 0, "the wave oscillates at its known frequency");
  free(u);
  free(old);
  return 0;
}
