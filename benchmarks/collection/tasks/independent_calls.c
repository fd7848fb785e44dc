// Two pendulums are simulated, and their records smoothed. Each call is a long
// recurrence, and only the calls for one pendulum depend on each other.

#include "bench.h"

// Records n angles of a pendulum that is let go at `amplitude`.
static void swing(double *angles, int n, double amplitude) {
  double angle = amplitude, velocity = 0, dt = 1e-3;
  // cpu: sequential: each sample starts from the last
  for (int i = 0; i < n; i++) {
    // cpu: sequential: each step starts from the last
    for (int step = 0; step < 8; step++) {
      velocity -= dt * sin(angle);
      angle += dt * velocity;
    }
    angles[i] = angle;
  }
}

static void smooth(double *samples, int n) {
  // cpu: sequential: each output feeds the next
  for (int i = 1; i < n; i++)
    samples[i] = (samples[i] + samples[i - 1]) / 2;
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 1001, 3000001);
  double *narrow = allocate(n, sizeof *narrow);
  double *wide = allocate(n, sizeof *wide);

  // tasks: #pragma omp parallel
  // tasks: #pragma omp single
  {
    // tasks: #pragma omp task depend(out : narrow[0 : n])
    swing(narrow, n, 0.5);
    // tasks: #pragma omp task depend(out : wide[0 : n])
    swing(wide, n, 0.75);
    // tasks: #pragma omp task depend(inout : narrow[0 : n])
    smooth(narrow, n);
    // tasks: #pragma omp task depend(inout : wide[0 : n])
    smooth(wide, n);
  }

  double narrow_end = 0, wide_end = 0;
  // cpu: #pragma omp parallel for reduction(min : narrow_end, wide_end)
  for (int i = 0; i < n; i++) {
    narrow_end = narrow[i] < narrow_end ? narrow[i] : narrow_end;
    wide_end = wide[i] < wide_end ? wide[i] : wide_end;
  }
  report("last difference", wide[n - 1] - narrow[n - 1]);
  check(fabs(narrow_end + 0.5) < 1e-3 && fabs(wide_end + 0.75) < 1e-3,
        "each pendulum swings as far the other way");
  free(narrow);
  free(wide);
  return 0;
}
