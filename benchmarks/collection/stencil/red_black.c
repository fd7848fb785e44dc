// Solves a screened Poisson equation by Gauss-Seidel sweeps, in place: first in
// the order of the rows, then in the order of a chessboard's colours.

#include "bench.h"

#define U(i, j) u[(i) * n + (j)]
#define CENTRE 8.0

static double solution(int i, int j) { return 1 + 0.5 * i + 0.25 * j; }

static double relaxed(int n, const double *u, int i, int j) {
  double source = (CENTRE - 4) * solution(i, j);
  return (source + U(i - 1, j) + U(i + 1, j) + U(i, j - 1) + U(i, j + 1)) /
         CENTRE;
}

static void sweep_colours(int n, double *u) {
  // all: sequential: each colour reads the cells of the other
  for (int colour = 0; colour < 2; colour++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     map(tofrom : u[1 : n * n - 2])
    for (int i = 1; i < n - 1; i++)
      // cpu gpu: #pragma omp parallel for
      // simd: #pragma omp simd
      for (int j = 1 + (i + colour) % 2; j < n - 1; j += 2)
        U(i, j) = relaxed(n, u, i, j);
}

static void sweep_rows(int n, double *u) {
  // all: sequential: a cell needs the new cell above it
  for (int i = 1; i < n - 1; i++)
    // all: sequential: a cell needs the new cell to its left
    for (int j = 1; j < n - 1; j++)
      U(i, j) = relaxed(n, u, i, j);
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 15, 3301);
  double *u = allocate(n * n, sizeof *u);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(from : u[0 : n * n])
  for (int i = 0; i < n; i++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 0; j < n; j++)
      U(i, j) = i % (n - 1) && j % (n - 1) ? 0 : solution(i, j);

  sweep_rows(n, u);
  sweep_colours(n, u);
  report("after two sweeps", U(n / 2, n / 2));
  // all: sequential: each sweep improves the result of the sweep before
  for (int sweep = 0; sweep < 18; sweep++)
    sweep_colours(n, u);

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     reduction(+ : wrong) map(to : u[0 : n * n])
  for (int i = 0; i < n; i++)
    // cpu: #pragma omp parallel for reduction(+ : wrong)
    // simd: #pragma omp simd reduction(+ : wrong)
    for (int j = 0; j < n; j++)
      wrong += !is_close(U(i, j), solution(i, j));
  report("centre", U(n / 2, n / 2));
  check(wrong == 0, "the solution is the chosen plane");
  free(u);
  return 0;
}
