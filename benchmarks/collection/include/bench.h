// What the programs of the collection share: their input size, repeatable
// data, and the report and check of their results.

#ifndef BENCH_H
#define BENCH_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The size for the timing input if the first argument is "timing".
static inline int input_size(int argc, char **argv, int small, int timing) {
  return argc > 1 && strcmp(argv[1], "timing") == 0 ? timing : small;
}

// Ends the program with status 1 unless `holds`.
static inline void check(int holds, const char *claim) {
  if (!holds) {
    fprintf(stderr, "check failed: %s\n", claim);
    exit(1);
  }
}

// Zeroed memory.
static inline void *allocate(size_t count, size_t size) {
  void *memory = calloc(count, size);
  check(memory != NULL, "there is enough memory");
  return memory;
}

// A well-mixed number that depends on `key` alone.
static inline unsigned scramble(unsigned key) {
  key = (key + 1U) * 2654435761U;
  key = (key ^ (key >> 15)) * 2246822519U;
  return key ^ (key >> 13);
}

// A number in [0, 1) that depends on `key` alone.
static inline double noise(unsigned key) {
  return scramble(key) / 4294967296.0;
}

// Equality, up to the rounding of sums that were taken in another order.
static inline int is_close(double value, double expected) {
  return fabs(value - expected) <= 1e-9 * (1.0 + fabs(expected));
}

static inline void report(const char *name, double value) {
  printf("%s %.12g\n", name, value);
}

#endif
