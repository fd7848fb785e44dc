// Explicit heat flow in a rod whose ends are held at zero. A sine wave keeps
// its shape and decays at a known rate.

#include "bench.h"

#define RATE 0.25

static void diffuse(int n, const double *u, double *next) {
  int i;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for map(to : u[0 : n])
  // gpu:     map(from : next[1 : n - 2])
  for (i = 1; i < n - 1; i++)
    next[i] = u[i] + RATE * (u[i - 1] - 2 * u[i] + u[i + 1]);
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 101, 50001);
  int steps = input_size(argc, argv, 7, 25001);
  int i, step, wrong = 0;
  double frequency = 3 * acos(-1.0) / (n - 1), decay;
  double *u = allocate(n, sizeof *u);
  double *next = allocate(n, sizeof *next);
  double *spare;

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : u[1 : n - 2])
  for (i = 1; i < n - 1; i++)
    u[i] = sin(frequency * i);

  // all: sequential: each step advances the state of the step before
  for (step = 0; step < steps; step++) {
    diffuse(n, u, next);
    spare = u;
    u = next;
    next = spare;
  }

  decay = pow(1 - 2 * RATE * (1 - cos(frequency)), steps);
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : u[0 : n])
  for (i = 0; i < n; i++)
    wrong += !is_close(u[i], decay * sin(frequency * i));
  report("middle", u[n / 2]);
  report("near the end", u[n - 2]);
  check(wrong == 0, "the wave decays at its known rate");
  free(u);
  free(next);
  return 0;
}
