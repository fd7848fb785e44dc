// Throws balls into bins, lists the empty bins in any order, and finds the
// fullest. The updates that iterations share are atomic or in a critical
// section, and in vector code ordered.

#include "bench.h"

static void throw_balls(int balls, int bins, int *load) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(tofrom : load[0 : bins])
  for (int ball = 0; ball < balls; ball++) {
    unsigned bin = scramble(scramble(ball)) % bins;
    // cpu gpu: #pragma omp atomic
    // simd: #pragma omp ordered simd
    load[bin]++;
  }
}

static int list_empty(int bins, const int *load, int *list) {
  int count = 0;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : load[0 : bins]) map(tofrom : count, list[0 : bins])
  for (int bin = 0; bin < bins; bin++)
    if (load[bin] == 0) {
      int slot;
      // cpu gpu: #pragma omp atomic capture
      // simd: #pragma omp ordered simd
      slot = count++;
      list[slot] = bin;
    }
  return count;
}

// Of equally full bins, the first. A critical section excludes only the threads
// of one team, and may not be in a simd loop.
static int find_fullest(int bins, const int *load) {
  int best = 0;
  // cpu: #pragma omp parallel for
  // simd: sequential: the test reads best, which earlier iterations set
  // gpu: #pragma omp target parallel for map(to : load[0 : bins])
  // gpu:     map(tofrom : best)
  for (int bin = 0; bin < bins; bin++) {
    int balls = load[bin];
    // cpu gpu: #pragma omp critical
    if (balls > load[best] || (balls == load[best] && bin < best))
      best = bin;
  }
  return best;
}

int main(int argc, char **argv) {
  int bins = input_size(argc, argv, 211, 20000003);
  int balls = input_size(argc, argv, 401, 40000001);
  int *load = allocate(bins, sizeof *load);
  int *list = allocate(bins, sizeof *list);

  throw_balls(balls, bins, load);
  int empty, fullest;
  // cpu: #pragma omp parallel
  // cpu: #pragma omp single
  {
    // cpu: #pragma omp task
    empty = list_empty(bins, load, list);
    // cpu: #pragma omp task
    fullest = find_fullest(bins, load);
  }

  int total = 0, most = 0;
  long unlisted = 0;
  // cpu: #pragma omp parallel for reduction(+ : total, unlisted)
  // cpu:     reduction(max : most)
  // simd: #pragma omp simd reduction(+ : total, unlisted) reduction(max : most)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : total, unlisted) reduction(max : most)
  // gpu:     map(to : load[0 : bins], list[0 : empty])
  for (int bin = 0; bin < bins; bin++) {
    total += load[bin];
    most = load[bin] > most ? load[bin] : most;
    unlisted += (load[bin] == 0 ? bin : 0) - (bin < empty ? list[bin] : 0);
  }
  report("empty", empty);
  report("fullest", fullest);
  check(total == balls, "every ball is in a bin");
  check(unlisted == 0, "the list holds the empty bins");
  check(load[fullest] == most, "no bin is fuller than the fullest");
  free(load);
  free(list);
  return 0;
}
