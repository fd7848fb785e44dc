// Softened gravity between all pairs of bodies, integrated by the leapfrog
// method. Energy and momentum are conserved.

#include "bench.h"

#define SOFTENING 0.05

// Positions and velocities hold three numbers for each body.
static void advance(int n, int steps, double dt, const double *mass, double *x,
                    double *v) {
  // gpu: #pragma omp target data map(to : mass[0 : n])
  // gpu:     map(tofrom : x[0 : 3 * n], v[0 : 3 * n])
  // all: sequential: each step moves the bodies on from the last
  for (int step = 0; step < steps; step++) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int k = 0; k < 3 * n; k++)
      x[k] += 0.5 * dt * v[k];
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
      double ax = 0, ay = 0, az = 0;
      // cpu gpu: #pragma omp parallel for reduction(+ : ax, ay, az)
      // simd: #pragma omp simd reduction(+ : ax, ay, az)
      for (int j = 0; j < n; j++) {
        double dx = x[3 * j] - x[3 * i];
        double dy = x[3 * j + 1] - x[3 * i + 1];
        double dz = x[3 * j + 2] - x[3 * i + 2];
        double square = dx * dx + dy * dy + dz * dz + SOFTENING;
        double pull = mass[j] / (square * sqrt(square));
        ax += pull * dx;
        ay += pull * dy;
        az += pull * dz;
      }
      v[3 * i] += dt * ax;
      v[3 * i + 1] += dt * ay;
      v[3 * i + 2] += dt * az;
    }
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int k = 0; k < 3 * n; k++)
      x[k] += 0.5 * dt * v[k];
  }
}

static double potential_energy(int n, const double *mass, const double *x) {
  double energy = 0;
  // cpu: #pragma omp parallel for reduction(+ : energy)
  // simd: #pragma omp simd reduction(+ : energy)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : energy)
  // gpu:     map(to : mass[0 : n], x[0 : 3 * n])
  for (int i = 1; i < n; i++) {
    // cpu gpu: #pragma omp parallel for reduction(+ : energy)
    // simd: #pragma omp simd reduction(+ : energy)
    for (int j = 0; j < i; j++) {
      double dx = x[3 * j] - x[3 * i];
      double dy = x[3 * j + 1] - x[3 * i + 1];
      double dz = x[3 * j + 2] - x[3 * i + 2];
      double square = dx * dx + dy * dy + dz * dz + SOFTENING;
      energy += -mass[i] * mass[j] / sqrt(square);
    }
  }
  return energy;
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 53, 3001);
  int steps = input_size(argc, argv, 9, 15);
  double *mass = allocate(n, sizeof *mass);
  double *x = allocate(3 * n, sizeof *x);
  double *v = allocate(3 * n, sizeof *v);
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : mass[0 : n], x[0 : 3 * n])
  for (int i = 0; i < n; i++) {
    mass[i] = (0.5 + noise(4 * i + 3)) / n;
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int axis = 0; axis < 3; axis++)
      x[3 * i + axis] = 2 * noise(4 * i + axis) - 1;
  }

  double before = potential_energy(n, mass, x);
  advance(n, steps, 0.02, mass, x, v);
  double after = potential_energy(n, mass, x);

  double kinetic = 0, px = 0, py = 0, pz = 0;
  // cpu: #pragma omp parallel for reduction(+ : kinetic, px, py, pz)
  // simd: #pragma omp simd reduction(+ : kinetic, px, py, pz)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : kinetic, px, py, pz)
  // gpu:     map(to : mass[0 : n], v[0 : 3 * n])
  for (int i = 0; i < n; i++) {
    double vx = v[3 * i], vy = v[3 * i + 1], vz = v[3 * i + 2];
    kinetic += 0.5 * mass[i] * (vx * vx + vy * vy + vz * vz);
    px += mass[i] * vx;
    py += mass[i] * vy;
    pz += mass[i] * vz;
  }
  report("kinetic", kinetic);
  report("potential", after);
  check(fabs(kinetic + after - before) < 0.01 * kinetic, "energy is conserved");
  check(is_close(fabs(px) + fabs(py) + fabs(pz), 0), "momentum stays zero");
  free(mass);
  free(x);
  free(v);
  return 0;
}
