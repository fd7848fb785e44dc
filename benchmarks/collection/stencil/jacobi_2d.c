// Solves Laplace's equation on a square by Jacobi iteration, until nothing
// changes much. The boundary comes from a harmonic polynomial, which is then
// the solution.

#include "bench.h"

static double harmonic(int n, int i, int j) {
  return 2 + (double)(i * i - j * j) / (n * n);
}

static int solve(int n, double u[n][n], double next[n][n], double tolerance) {
  int sweeps = 0;
  double change;
  // gpu: #pragma omp target data map(tofrom : u[0 : n])
  // gpu:     map(alloc : next[0 : n])
  // all: sequential: each sweep improves the result of the sweep before
  do {
    change = 0;
    // cpu: #pragma omp parallel for reduction(max : change)
    // simd: #pragma omp simd reduction(max : change)
    // gpu: #pragma omp target teams distribute parallel for collapse(2)
    // gpu:     reduction(max : change)
    for (int i = 1; i < n - 1; i++)
      // cpu: #pragma omp parallel for reduction(max : change)
      // simd: #pragma omp simd reduction(max : change)
      for (int j = 1; j < n - 1; j++) {
        next[i][j] =
            (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]) / 4;
        double moved = fabs(next[i][j] - u[i][j]);
        if (moved > change)
          change = moved;
      }

    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for collapse(2)
    for (int i = 1; i < n - 1; i++)
      // cpu: #pragma omp parallel for
      // simd: #pragma omp simd
      for (int j = 1; j < n - 1; j++)
        u[i][j] = next[i][j];
    sweeps++;
  } while (change > tolerance);
  return sweeps;
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 9, 151);
  double tolerance = pow(10, -input_size(argc, argv, 3, 6));
  double (*u)[n] = allocate(n, sizeof *u);
  double (*next)[n] = allocate(n, sizeof *next);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(from : u[0 : n])
  for (int i = 0; i < n; i++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 0; j < n; j++) {
      int on_edge = i == 0 || j == 0 || i == n - 1 || j == n - 1;
      u[i][j] = on_edge ? harmonic(n, i, j) : 0;
    }

  int sweeps = solve(n, u, next, tolerance);

  double error = 0;
  // cpu: #pragma omp parallel for reduction(max : error)
  // simd: #pragma omp simd reduction(max : error)
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     reduction(max : error) map(to : u[0 : n])
  for (int i = 0; i < n; i++)
    // cpu: #pragma omp parallel for reduction(max : error)
    // simd: #pragma omp simd reduction(max : error)
    for (int j = 0; j < n; j++)
      error = fmax(error, fabs(u[i][j] - harmonic(n, i, j)));
  report("sweeps", sweeps);
  report("centre", u[n / 2][n / 2]);
  check(error < tolerance * n * n / 2, "the error is within its bound");
  free(u);
  free(next);
  return 0;
}
