// Counts triangles by merging sorted lists of later neighbours. In an interval
// graph those neighbours form a clique, so the count has a closed form.

#include "bench.h"

// The last neighbour of v. It never falls as v grows.
static int reach(int n, int width, int v) {
  int last = (v + width) | 7;
  return last < n ? last : n - 1;
}

static int count_common(const int *head, int a, int a_end, int b, int b_end) {
  int common = 0;
  // all: sequential: each comparison decides which list advances
  while (a < a_end && b < b_end) {
    int left = head[a], right = head[b];
    common += left == right;
    a += left <= right;
    b += right <= left;
  }
  return common;
}

// Also stores for each vertex the number of triangles that begin at it.
static long count_triangles(int n, const int *start, const int *head,
                            int *first_of) {
  long total = 0;
  // cpu: #pragma omp parallel for reduction(+ : total)
  // simd: #pragma omp simd reduction(+ : total)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : total)
  // gpu:     map(to : start[0 : n + 1], head[0 : start[n]])
  // gpu:     map(from : first_of[0 : n])
  for (int v = 0; v < n; v++) {
    int count = 0;
    // cpu gpu: #pragma omp parallel for reduction(+ : count)
    // simd: #pragma omp simd reduction(+ : count)
    for (int e = start[v]; e < start[v + 1]; e++) {
      int w = head[e];
      count += count_common(head, e + 1, start[v + 1], start[w], start[w + 1]);
    }
    first_of[v] = count;
    total += count;
  }
  return total;
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 203, 100003);
  int width = input_size(argc, argv, 6, 60);
  int *start = allocate(n + 1, sizeof *start);
  int *first_of = allocate(n, sizeof *first_of);

  int edges = 0;
  // gpu: #pragma omp target map(from : start[1 : n]) map(tofrom : edges)
  // cpu gpu: #pragma omp parallel for reduction(inscan, + : edges)
  // simd: #pragma omp simd reduction(inscan, + : edges)
  for (int v = 0; v < n; v++) {
    edges += reach(n, width, v) - v;
    // all: #pragma omp scan inclusive(edges)
    start[v + 1] = edges;
  }
  int *head = allocate(edges, sizeof *head);
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : start[0 : n + 1]) map(from : head[0 : edges])
  for (int v = 0; v < n; v++)
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int e = start[v]; e < start[v + 1]; e++)
      head[e] = v + 1 + e - start[v];

  long triangles = count_triangles(n, start, head, first_of);

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : first_of[0 : n])
  for (int v = 0; v < n; v++) {
    int later = reach(n, width, v) - v;
    wrong += first_of[v] != later * (later - 1) / 2;
  }
  report("edges", edges);
  report("triangles", triangles);
  check(wrong == 0, "each pair of later neighbours closes a triangle");
  free(start);
  free(first_of);
  free(head);
  return 0;
}
