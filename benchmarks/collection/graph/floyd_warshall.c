// All shortest paths of a weighted directed graph by Floyd and Warshall's
// method. The first rows are checked against Bellman's equations.

#include "bench.h"

enum { FAR = 1 << 28, CHECKED_ROWS = 9 };

// A ring, and about one in eight of the other edges.
static int edge_weight(int n, int from, int to) {
  unsigned key = scramble(from * n + to);
  if (from == to)
    return 0;
  return to == (from + 1) % n || key % 8 == 0 ? 1 + (int)(key / 8 % 99) : FAR;
}

// The diagonal is zero, so round k stores nothing in row k or column k.
static void shorten(int n, int *distance) {
  // gpu: #pragma omp target data map(tofrom : distance[0 : n * n])
  // all: sequential: round k joins the paths of the rounds before
  for (int k = 0; k < n; k++) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for collapse(2)
    for (int i = 0; i < n; i++) {
      // cpu: #pragma omp parallel for
      // simd: #pragma omp simd
      for (int j = 0; j < n; j++) {
        int through = distance[i * n + k] + distance[k * n + j];
        if (through < distance[i * n + j])
          distance[i * n + j] = through;
      }
    }
  }
}

static int count_violations(int n, const int *distance) {
  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     reduction(+ : wrong) map(to : distance[0 : n * n])
  for (int i = 0; i < CHECKED_ROWS; i++) {
    // cpu: #pragma omp parallel for reduction(+ : wrong)
    // simd: #pragma omp simd reduction(+ : wrong)
    for (int j = 0; j < n; j++) {
      int best = i == j ? 0 : FAR;
      // cpu gpu: #pragma omp parallel for reduction(min : best)
      // simd: #pragma omp simd reduction(min : best)
      for (int k = 0; k < n; k++) {
        int length = edge_weight(n, i, k) + distance[k * n + j];
        if (k != i && length < best)
          best = length;
      }
      wrong += best != distance[i * n + j];
    }
  }
  return wrong;
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 41, 901);
  int *distance = allocate((size_t)n * n, sizeof *distance);
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(from : distance[0 : n * n])
  for (int i = 0; i < n; i++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 0; j < n; j++)
      distance[i * n + j] = edge_weight(n, i, j);

  shorten(n, distance);

  long total = 0;
  int diameter = 0;
  // cpu: #pragma omp parallel for reduction(+ : total)
  // cpu:     reduction(max : diameter)
  // simd: #pragma omp simd reduction(+ : total) reduction(max : diameter)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : total)
  // gpu:     reduction(max : diameter) map(to : distance[0 : n * n])
  for (int pair = 0; pair < n * n; pair++) {
    total += distance[pair];
    if (distance[pair] > diameter)
      diameter = distance[pair];
  }
  report("total", total);
  report("diameter", diameter);
  check(diameter < FAR, "every vertex reaches every other");
  check(count_violations(n, distance) == 0, "Bellman's equations hold");
  free(distance);
  return 0;
}
