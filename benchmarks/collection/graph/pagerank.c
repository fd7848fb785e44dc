// PageRank by power iteration, pulling along the links into each page. The
// ranks must add up to one and be a fixed point of the iteration.

#include "bench.h"

#define DAMPING 0.85

static void iterate(int n, int rounds, const int *start, const int *source,
                    const int *degree, double *rank) {
  double *share = allocate(n, sizeof *share);
  double dangling, sum;
  int round, v;
  // gpu: #pragma omp target data
  // gpu:     map(to : start[0 : n + 1], source[0 : start[n]], degree[0 : n])
  // gpu:     map(from : rank[0 : n]) map(alloc : share[0 : n])
  {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (v = 0; v < n; v++)
      rank[v] = 1.0 / n;
    // all: sequential: each round reads the ranks of the one before
    for (round = 0; round < rounds; round++) {
      dangling = 0;
      // cpu: #pragma omp parallel for reduction(+ : dangling)
      // simd: #pragma omp simd reduction(+ : dangling)
      // gpu: #pragma omp target teams distribute parallel for
      // gpu:     reduction(+ : dangling)
      for (v = 0; v < n; v++) {
        if (degree[v] == 0)
          dangling += rank[v];
        else
          share[v] = rank[v] / degree[v];
      }
      // cpu: #pragma omp parallel for private(sum)
      // simd: #pragma omp simd private(sum)
      // gpu: #pragma omp target teams distribute parallel for private(sum)
      for (v = 0; v < n; v++) {
        sum = dangling / n;
        // cpu gpu: #pragma omp parallel for reduction(+ : sum)
        // simd: #pragma omp simd reduction(+ : sum)
        for (int e = start[v]; e < start[v + 1]; e++)
          sum += share[source[e]];
        rank[v] = (1 - DAMPING) / n + DAMPING * sum;
      }
    }
  }
  free(share);
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 101, 300001);
  int rounds = input_size(argc, argv, 25, 80);
  int *start = allocate(n + 1, sizeof *start);
  int v, e;
  double u;
  // all: sequential: each row starts where the one before ends
  for (v = 0; v < n; v++)
    start[v + 1] = start[v] + 1 + (int)(scramble(v) % 11);
  int links = start[n];
  int *source = allocate(links, sizeof *source);
  int *degree = allocate(n, sizeof *degree);
  double *rank = allocate(n, sizeof *rank);

  // Pages with low numbers have the most links, and the last tenth have none.
  // cpu: #pragma omp parallel for private(u)
  // simd: #pragma omp simd private(u)
  // gpu: #pragma omp target teams distribute parallel for private(u)
  // gpu:     map(from : source[0 : links]) map(tofrom : degree[0 : n - n / 10])
  for (e = 0; e < links; e++) {
    u = noise(n + e);
    source[e] = (int)(u * u * (n - n / 10));
    // cpu gpu: #pragma omp atomic
    // simd: #pragma omp ordered simd
    degree[source[e]]++;
  }

  iterate(n, rounds, start, source, degree, rank);

  double total = 0, dangling = 0, best = 0, defect = 0;
  // cpu: #pragma omp parallel for reduction(+ : total, dangling)
  // cpu:     reduction(max : best)
  // simd: #pragma omp simd reduction(+ : total, dangling) reduction(max : best)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : total, dangling) reduction(max : best)
  // gpu:     map(to : rank[0 : n], degree[0 : n])
  for (v = 0; v < n; v++) {
    total += rank[v];
    dangling += degree[v] == 0 ? rank[v] : 0;
    best = fmax(best, rank[v]);
  }
  // cpu: #pragma omp parallel for private(u) reduction(+ : defect)
  // simd: #pragma omp simd private(u) private(e) reduction(+ : defect)
  // gpu: #pragma omp target teams distribute parallel for private(u)
  // gpu:     reduction(+ : defect)
  // gpu:     map(to : start[0 : n + 1], source[0 : links], rank[0 : n],
  // gpu:        degree[0 : n - n / 10])
  for (v = 0; v < n; v++) {
    u = (1 - DAMPING + DAMPING * dangling) / n;
    // cpu gpu: #pragma omp parallel for reduction(+ : u)
    // simd: #pragma omp simd reduction(+ : u)
    for (e = start[v]; e < start[v + 1]; e++)
      u += DAMPING * rank[source[e]] / degree[source[e]];
    defect += fabs(u - rank[v]);
  }
  report("best", best * n);
  report("first", rank[0] * n);
  report("dangling", dangling);
  check(is_close(total, 1), "the ranks add up to one");
  check(defect < 1e-6, "the ranks are a fixed point");
  free(start);
  free(source);
  free(degree);
  free(rank);
  return 0;
}
