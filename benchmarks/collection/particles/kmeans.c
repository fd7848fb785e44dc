// Lloyd's k-means on points scattered around known centres. It must find the
// centre from which each point came.

#include "bench.h"

enum { K = 5, DIMENSIONS = 3, COORDINATES = K * DIMENSIONS };

static double true_centre(int cluster, int d) {
  return 2.0 * ((cluster * (d + 1)) % K);
}

// Returns the sum of the squared distances to the nearest centres.
static double assign(int n, const double *point, const double *centre,
                     int *owner) {
  double inertia = 0;
  // cpu: #pragma omp parallel for reduction(+ : inertia)
  // simd: #pragma omp simd reduction(+ : inertia)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : inertia)
  // gpu:     map(to : point[0 : n * DIMENSIONS], centre[0 : COORDINATES])
  // gpu:     map(from : owner[0 : n])
  for (int i = 0; i < n; i++) {
    double least = HUGE_VAL;
    int nearest = 0;
    // all: sequential: the index must stay paired with the minimum
    for (int c = 0; c < K; c++) {
      double square = 0;
      // cpu gpu: #pragma omp parallel for reduction(+ : square)
      // simd: #pragma omp simd reduction(+ : square)
      for (int d = 0; d < DIMENSIONS; d++) {
        double gap = point[i * DIMENSIONS + d] - centre[c * DIMENSIONS + d];
        square += gap * gap;
      }
      if (square < least) {
        least = square;
        nearest = c;
      }
    }
    owner[i] = nearest;
    inertia += least;
  }
  return inertia;
}

static void recentre(int n, const double *point, const int *owner,
                     double *centre) {
  double sum[COORDINATES] = {0};
  int members[K] = {0};
  // cpu: #pragma omp parallel for reduction(+ : sum, members)
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : sum, members)
  // gpu:     map(to : point[0 : n * DIMENSIONS], owner[0 : n])
  for (int i = 0; i < n; i++) {
    // simd: #pragma omp atomic
    members[owner[i]]++;
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int d = 0; d < DIMENSIONS; d++) {
      // simd: #pragma omp atomic
      sum[owner[i] * DIMENSIONS + d] += point[i * DIMENSIONS + d];
    }
  }
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : sum, members) map(from : centre[0 : COORDINATES])
  for (int k = 0; k < COORDINATES; k++) {
    int count = members[k / DIMENSIONS];
    centre[k] = count > 0 ? sum[k] / count : 0;
  }
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 203, 1000003);
  int rounds = input_size(argc, argv, 3, 61);
  double *point = allocate((size_t)n * DIMENSIONS, sizeof *point);
  double *centre = allocate(COORDINATES, sizeof *centre);
  int *owner = allocate(n, sizeof *owner);
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(from : point[0 : n * DIMENSIONS])
  for (int i = 0; i < n; i++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int d = 0; d < DIMENSIONS; d++)
      point[i * DIMENSIONS + d] =
          true_centre(i % K, d) + 2 * noise(i * DIMENSIONS + d) - 1;
  memcpy(centre, point, COORDINATES * sizeof *centre);

  double inertia = 0;
  // all: sequential: each round starts from the centres of the last
  for (int round = 0; round < rounds; round++) {
    inertia = assign(n, point, centre, owner);
    recentre(n, point, owner, centre);
  }

  int strays = 0;
  // cpu: #pragma omp parallel for reduction(+ : strays)
  // simd: #pragma omp simd reduction(+ : strays)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : strays)
  // gpu:     map(to : owner[0 : n])
  for (int i = 0; i < n; i++)
    strays += owner[i] != i % K;
  double offset = 0;
  // cpu: #pragma omp parallel for reduction(max : offset)
  // simd: #pragma omp simd reduction(max : offset)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(max : offset) map(to : centre[0 : COORDINATES])
  for (int k = 0; k < COORDINATES; k++) {
    double expected = true_centre(k / DIMENSIONS, k % DIMENSIONS);
    offset = fmax(offset, fabs(centre[k] - expected));
  }
  report("inertia", inertia);
  report("last coordinate", centre[COORDINATES - 1]);
  check(strays == 0, "each point is in the cluster it came from");
  check(offset < 6 / sqrt(n), "the centres are near the true ones");
  free(point);
  free(centre);
  free(owner);
  return 0;
}
