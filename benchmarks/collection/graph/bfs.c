// Level-synchronous breadth-first search of a random directed graph in
// compressed rows. The levels are checked by the conditions that define them.

#include "bench.h"

// Returns the greatest level.
static int search(int n, const int *start, const int *head, int *level) {
  char *reached = allocate(n, sizeof *reached);
  int depth = 0;
  // gpu: #pragma omp target data map(to : start[0 : n + 1], head[0 : start[n]])
  // gpu:     map(from : level[0 : n]) map(alloc : reached[0 : n])
  {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int v = 0; v < n; v++) {
      level[v] = v == 0 ? 0 : -1;
      reached[v] = 0;
    }
    int found = 1;
    // all: sequential: each level is found from the one before
    while (found > 0) {
      // cpu: #pragma omp parallel for
      // simd: #pragma omp simd
      // gpu: #pragma omp target teams distribute parallel for
      for (int v = 0; v < n; v++) {
        if (level[v] != depth)
          continue;
        // cpu gpu: #pragma omp parallel for
        // simd: #pragma omp simd
        for (int e = start[v]; e < start[v + 1]; e++) {
          // all: #pragma omp atomic write
          reached[head[e]] = 1;
        }
      }
      depth++;
      found = 0;
      // cpu: #pragma omp parallel for reduction(+ : found)
      // simd: #pragma omp simd reduction(+ : found)
      // gpu: #pragma omp target teams distribute parallel for
      // gpu:     reduction(+ : found)
      for (int v = 0; v < n; v++) {
        if (reached[v] && level[v] < 0) {
          level[v] = depth;
          found++;
        }
      }
    }
  }
  free(reached);
  return depth - 1;
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 501, 4000001);
  int *start = allocate(n + 1, sizeof *start);
  // all: sequential: each row starts where the one before ends
  for (int v = 0; v < n; v++)
    start[v + 1] = start[v] + 2 + (int)(scramble(v) % 7);
  int edges = start[n];
  int *head = allocate(edges, sizeof *head);
  int *level = allocate(n, sizeof *level);
  int *parents = allocate(n, sizeof *parents);

  // The first edges form a ring, so that every vertex can be reached.
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : start[0 : n + 1]) map(from : head[0 : edges])
  for (int v = 0; v < n; v++)
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int e = start[v]; e < start[v + 1]; e++)
      head[e] = e == start[v] ? (v + 1) % n : (int)(noise(n + e) * n);

  int depth = search(n, start, head, level);

  int shortcuts = 0;
  // cpu: #pragma omp parallel for reduction(+ : shortcuts)
  // simd: #pragma omp simd reduction(+ : shortcuts)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : shortcuts)
  // gpu:     map(to : start[0 : n + 1], head[0 : edges], level[0 : n])
  // gpu:     map(tofrom : parents[0 : n])
  for (int v = 0; v < n; v++) {
    // cpu gpu: #pragma omp parallel for reduction(+ : shortcuts)
    // simd: #pragma omp simd reduction(+ : shortcuts)
    for (int e = start[v]; e < start[v + 1]; e++) {
      int w = head[e];
      shortcuts += level[w] > level[v] + 1;
      // all: #pragma omp atomic
      parents[w] += level[w] == level[v] + 1;
    }
  }
  int orphans = 0;
  long total = 0;
  // cpu: #pragma omp parallel for reduction(+ : orphans, total)
  // simd: #pragma omp simd reduction(+ : orphans, total)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : orphans, total)
  // gpu:     map(to : parents[1 : n - 1], level[1 : n - 1])
  for (int v = 1; v < n; v++) {
    orphans += parents[v] == 0;
    total += level[v];
  }
  report("depth", depth);
  report("sum of levels", total);
  check(level[0] == 0 && shortcuts == 0, "no edge skips a level");
  check(orphans == 0, "each vertex has a parent on the level before");
  free(start);
  free(head);
  free(level);
  free(parents);
  return 0;
}
