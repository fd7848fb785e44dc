// A point on a Bezier curve by de Casteljau's algorithm, in place. Both kernels
// read an element that the next iteration overwrites.

#include "bench.h"

// Replaces the first n control points, and saves the old right neighbours.
static void replace(int n, double *point, double *saved) {
  // all: sequential: the next iteration starts by writing point[i + 1]
  for (int i = 0; i < n; i++) {
    point[i] = (double)i * i;
    saved[i] = point[i + 1];
  }
}

static double evaluate(int degree, double *point, double t) {
  // all: sequential: each level interpolates the points of the level before
  for (int level = degree; level > 0; level--)
    // cpu gpu: sequential: the next iteration overwrites point[i + 1]
    // simd: #pragma omp simd
    for (int i = 0; i < level; i++)
      point[i] = (1 - t) * point[i] + t * point[i + 1];
  return point[0];
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 53, 70001);
  double t = 0.375;
  double *point = allocate(n + 1, sizeof *point);
  double *saved = allocate(n, sizeof *saved);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : point[0 : n + 1])
  for (int i = 0; i <= n; i++)
    point[i] = i;

  replace(n, point, saved);
  point[n] = (double)n * n;
  double value = evaluate(n, point, t);

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : saved[0 : n])
  for (int i = 0; i < n; i++)
    wrong += saved[i] != i + 1;
  report("value", value);
  check(wrong == 0, "the old points were saved");
  check(is_close(value, n * t * n * t + n * t * (1 - t)),
        "the value is the second moment of a binomial distribution");
  free(point);
  free(saved);
  return 0;
}
