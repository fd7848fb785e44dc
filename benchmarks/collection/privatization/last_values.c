// Samples a damped oscillation and finds its last peak. The code after each
// loop uses values that the loop leaves behind, the index among them.

#include "bench.h"

#define DURATION 20.0
#define DAMPING 0.1

static double oscillation(double time) {
  return exp(-DAMPING * time) * cos(time);
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 401, 20000001);
  double step = DURATION / (n - 1);
  double *y = allocate(n, sizeof *y);

  int i;
  double time = 0;
  // cpu: #pragma omp parallel for lastprivate(i, time)
  // simd: #pragma omp simd lastprivate(time)
  // gpu: #pragma omp target map(from : y[0 : n], i, time)
  // gpu: #pragma omp teams distribute parallel for lastprivate(i, time)
  for (i = 0; i < n; i++) {
    time = i * step;
    y[i] = oscillation(time);
  }
  report("samples", i);
  report("end", time);
  check(i == n && is_close(time, DURATION), "the samples span the duration");

  // Only a few iterations assign, and the last iteration is not one of them.
  double peak = 0;
  // cpu: #pragma omp parallel for lastprivate(conditional : peak)
  // simd: #pragma omp simd lastprivate(conditional : peak)
  // gpu: #pragma omp target map(to : y[0 : n]) map(tofrom : peak)
  // gpu: #pragma omp parallel for lastprivate(conditional : peak)
  for (int k = 1; k < n - 1; k++)
    if (y[k] > y[k - 1] && y[k] >= y[k + 1])
      peak = y[k];
  report("peak", peak);
  double third = 6 * acos(-1.0) - atan(DAMPING);
  check(fabs(peak - oscillation(third)) < step * step + 1e-12,
        "the last peak is the third");

  // The value that an iteration does not assign is read by later ones.
  double held = y[0];
  // all: sequential: held can come from any earlier iteration
  for (int k = 0; k < n; k++) {
    if (y[k] > 0)
      held = y[k];
    y[k] = held;
  }
  report("held", y[n / 2]);
  check(y[n / 2] > 0, "negative samples hold the last positive one");
  free(y);
  return 0;
}
