// Smooths many rods whose ends are held at a fixed temperature. The loops reuse
// a buffer and a structure of which one part is set once, beforehand.

#include "bench.h"

#define CELLS 31
#define WALL 20.0

struct wave {
  double frequency, amplitude;
};

static double temperature(const struct wave *wave, int cell) {
  return WALL + wave->amplitude * sin(wave->frequency * (cell + 1));
}

static void smooth(int rods, double (*rod)[CELLS]) {
  double padded[CELLS + 2] = {[0] = WALL, [CELLS + 1] = WALL};
  // cpu: #pragma omp parallel for firstprivate(padded)
  // simd: sequential: simd cannot give each lane an initialized padded
  // gpu: #pragma omp target teams distribute parallel for firstprivate(padded)
  // gpu:     map(tofrom : rod[0 : rods])
  for (int r = 0; r < rods; r++) {
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int c = 0; c < CELLS; c++)
      padded[c + 1] = rod[r][c];
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int c = 0; c < CELLS; c++)
      rod[r][c] = (padded[c] + 2 * padded[c + 1] + padded[c + 2]) / 4;
  }
}

int main(int argc, char **argv) {
  int rods = input_size(argc, argv, 19, 20001);
  int steps = input_size(argc, argv, 3, 1000);
  double frequency = acos(-1.0) / (CELLS + 1);
  double (*rod)[CELLS] = allocate(rods, sizeof *rod);

  struct wave wave = {frequency, 0};
  // cpu: #pragma omp parallel for firstprivate(wave)
  // simd: sequential: simd cannot give each lane an initialized wave
  // gpu: #pragma omp target teams distribute parallel for firstprivate(wave)
  // gpu:     map(from : rod[0 : rods])
  for (int r = 0; r < rods; r++) {
    wave.amplitude = r + 1;
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int c = 0; c < CELLS; c++)
      rod[r][c] = temperature(&wave, c);
  }

  // all: sequential: each step smooths the result of the step before
  for (int step = 0; step < steps; step++)
    smooth(rods, rod);

  double decay = pow((1 + cos(frequency)) / 2, steps);
  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : rod[0 : rods])
  for (int r = 0; r < rods; r++) {
    struct wave decayed = {frequency, (r + 1) * decay};
    // cpu gpu: #pragma omp parallel for reduction(+ : wrong)
    // simd: #pragma omp simd reduction(+ : wrong)
    for (int c = 0; c < CELLS; c++)
      wrong += !is_close(rod[r][c], temperature(&decayed, c));
  }
  report("centre", rod[rods - 1][CELLS / 2]);
  check(wrong == 0, "each sine wave decays at its known rate");
  free(rod);
  return 0;
}
