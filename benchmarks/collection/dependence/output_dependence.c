// Paints a line with strokes that are two cells wide, so that each stroke
// covers half of the one before. Iterations write the same cells and read none
// of them.

#include "bench.h"

static void paint_left_first(int n, const unsigned *colour, unsigned *line) {
  // all: sequential: the next iteration starts by writing line[i + 1]
  for (int i = 0; i < n; i++) {
    line[i] = colour[i];
    line[i + 1] = ~colour[i];
  }
}

// Here the write that must win also comes later in the body.
static void paint_right_first(int n, const unsigned *colour, unsigned *line) {
  // cpu gpu: sequential: the next iteration overwrites line[i + 1]
  // simd: #pragma omp simd
  for (int i = 0; i < n; i++) {
    line[i + 1] = ~colour[i];
    line[i] = colour[i];
  }
}

static void find_last_dark(int n, const unsigned *colour, unsigned *dark) {
  // all: sequential: many iterations write *dark, and the last one must win
  for (int i = 0; i < n; i++)
    if (colour[i] % 256 < 64)
      *dark = colour[i];
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 101, 100003);
  unsigned rounds = input_size(argc, argv, 3, 6000);
  unsigned *colour = allocate(n, sizeof *colour);
  unsigned *draft = allocate(n + 1, sizeof *draft);
  unsigned *line = allocate(n + 1, sizeof *line);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : colour[0 : n])
  for (int i = 0; i < n; i++)
    colour[i] = scramble(i);

  // all: sequential: each round paints with the colours of the round before
  for (unsigned round = 0; round < rounds; round++) {
    paint_left_first(n, colour, draft);
    paint_right_first(n, draft, line);
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     map(to : line[0 : n]) map(from : colour[0 : n])
    for (int i = 0; i < n; i++)
      colour[i] = line[i] + i;
  }
  find_last_dark(n, colour, &draft[0]);

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : colour[0 : n])
  for (int i = 0; i < n; i++)
    wrong += colour[i] != scramble(i) + rounds * i;
  report("end", line[n]);
  report("dark", draft[0]);
  check(wrong == 0, "the later stroke is on top everywhere");
  free(colour);
  free(draft);
  free(line);
  return 0;
}
