// A cold plasma in one periodic dimension, by the particle-in-cell method.
// After a quarter of a plasma period its kinetic energy has moved to the field.

#include "bench.h"

#define PI 3.14159265358979323846
enum { CELLS = 33 };

// Each electron is shared between the two nearest nodes.
static void deposit(int n, const double *x, double *density) {
  int p, cell;
  double fraction, weight = (double)CELLS / n;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : density[0 : CELLS])
  for (cell = 0; cell < CELLS; cell++)
    density[cell] = 0;
  // cpu: #pragma omp parallel for private(cell, fraction)
  // cpu:     reduction(+ : density[0 : CELLS])
  // simd: #pragma omp simd private(cell, fraction)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     private(cell, fraction) map(to : x[0 : n])
  // gpu:     map(tofrom : density[0 : CELLS])
  for (p = 0; p < n; p++) {
    cell = (int)x[p];
    fraction = x[p] - cell;
    // simd: #pragma omp ordered simd
    {
      // gpu: #pragma omp atomic
      density[cell % CELLS] += weight * (1 - fraction);
      // gpu: #pragma omp atomic
      density[(cell + 1) % CELLS] += weight * fraction;
    }
  }
}

// Integrates Gauss's law against a uniform background of ions.
static void solve_field(const double *density, double *field) {
  int cell;
  double mean = 0;
  field[0] = 0;
  // all: sequential: each node adds to the field of the one before
  for (cell = 1; cell < CELLS; cell++)
    field[cell] = field[cell - 1] + 1 - (density[cell - 1] + density[cell]) / 2;
  // cpu: #pragma omp parallel for reduction(+ : mean)
  // simd: #pragma omp simd reduction(+ : mean)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : mean)
  // gpu:     map(to : field[0 : CELLS])
  for (cell = 0; cell < CELLS; cell++)
    mean += field[cell] / CELLS;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(tofrom : field[0 : CELLS])
  for (cell = 0; cell < CELLS; cell++)
    field[cell] -= mean;
}

// Returns the mean kinetic energy.
static double push(int n, double dt, const double *field, double *x,
                   double *v) {
  int p, cell;
  double fraction, kinetic = 0;
  // cpu: #pragma omp parallel for private(cell, fraction)
  // cpu:     reduction(+ : kinetic)
  // simd: #pragma omp simd private(cell, fraction) reduction(+ : kinetic)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     private(cell, fraction) reduction(+ : kinetic)
  // gpu:     map(to : field[0 : CELLS]) map(tofrom : x[0 : n], v[0 : n])
  for (p = 0; p < n; p++) {
    cell = (int)x[p];
    fraction = x[p] - cell;
    v[p] -= dt * ((1 - fraction) * field[cell % CELLS] +
                  fraction * field[(cell + 1) % CELLS]);
    x[p] += dt * v[p];
    x[p] -= CELLS * floor(x[p] / CELLS);
    kinetic += 0.5 * v[p] * v[p];
  }
  return kinetic / n;
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 31 * CELLS, 30001 * CELLS);
  int steps = input_size(argc, argv, 15, 41);
  double *x = allocate(n, sizeof *x);
  double *v = allocate(n, sizeof *v);
  double *density = allocate(CELLS, sizeof *density);
  double *field = allocate(CELLS, sizeof *field);
  double speed = 0.4, kinetic = 0;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : x[0 : n], v[0 : n])
  for (int p = 0; p < n; p++) {
    x[p] = (p + 0.5) * CELLS / n;
    v[p] = speed * sin(2 * PI * x[p] / CELLS);
  }

  // all: sequential: each step moves the particles on from the last
  for (int step = 0; step < steps; step++) {
    deposit(n, x, density);
    solve_field(density, field);
    kinetic = push(n, PI / 2 / steps, field, x, v);
  }

  double charge = 0, electric = 0, initial = speed * speed / 4;
  // cpu: #pragma omp parallel for reduction(+ : charge, electric)
  // simd: #pragma omp simd reduction(+ : charge, electric)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : charge, electric)
  // gpu:     map(to : density[0 : CELLS], field[0 : CELLS])
  for (int cell = 0; cell < CELLS; cell++) {
    charge += density[cell];
    electric += 0.5 * field[cell] * field[cell] / CELLS;
  }
  report("kinetic", kinetic);
  report("electric", electric);
  check(is_close(charge, CELLS), "charge is conserved");
  check(fabs(electric / initial - 1) < 0.05, "the field holds the energy");
  free(x);
  free(v);
  free(density);
  free(field);
  return 0;
}
