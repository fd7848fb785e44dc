// Upwind advection around a ring. Each cell takes the flux that the iteration
// before stored. Vector code keeps that order only if the store comes first in
// the body.

#include "bench.h"

#define COURANT 0.25

static void store_then_load(int n, double *u, double *flux) {
  flux[0] = COURANT * u[n - 1];
  // cpu gpu: sequential: flux[i] comes from the iteration before
  // simd: #pragma omp simd
  for (int i = 0; i < n; i++) {
    flux[i + 1] = COURANT * u[i];
    u[i] += flux[i] - flux[i + 1];
  }
}

static void load_then_store(int n, double *u, double *flux) {
  flux[0] = COURANT * u[n - 1];
  // all: sequential: flux[i] comes from the end of the iteration before
  for (int i = 0; i < n; i++) {
    double leaving = COURANT * u[i];
    u[i] += flux[i] - leaving;
    flux[i + 1] = leaving;
  }
}

static double mass(int n, const double *u) {
  double sum = 0;
  // cpu: #pragma omp parallel for reduction(+ : sum)
  // simd: #pragma omp simd reduction(+ : sum)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : sum)
  // gpu:     map(to : u[0 : n])
  for (int i = 0; i < n; i++)
    sum += u[i];
  return sum;
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 103, 50021);
  int steps = input_size(argc, argv, 5, 20000);
  double *u = allocate(n, sizeof *u);
  double *flux = allocate(n + 1, sizeof *flux);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for map(from : u[0 : n])
  for (int i = 0; i < n; i++)
    u[i] = 1 + noise(i);
  double before = mass(n, u);

  // all: sequential: each step advances the state of the step before
  for (int step = 0; step < steps; step++) {
    store_then_load(n, u, flux);
    load_then_store(n, u, flux);
  }

  report("first", u[0]);
  report("middle", u[n / 2]);
  report("last", u[n - 1]);
  check(is_close(mass(n, u), before), "mass is conserved");
  free(u);
  free(flux);
  return 0;
}
