// The perimeter of a polygon inscribed in a circle, by three loops in one
// parallel region, and its area, by a loop of tasks.

#include "bench.h"

static double perimeter(int n, double *x, double *y) {
  double step = 2 * acos(-1.0) / n, length = 0;
  // cpu: #pragma omp parallel
  // gpu: #pragma omp target data map(from : x[0 : n], y[0 : n])
  {
    // The next loop does not touch x, so no thread has to wait for it.
    // cpu: #pragma omp for nowait
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
      x[i] = cos(i * step);

    // cpu: #pragma omp for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
      y[i] = sin(i * step);

    // cpu: #pragma omp for reduction(+ : length)
    // simd: #pragma omp simd reduction(+ : length)
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     reduction(+ : length)
    for (int i = 0; i < n; i++) {
      int next = (i + 1) % n;
      length += hypot(x[next] - x[i], y[next] - y[i]);
    }
  }
  return length;
}

static void triangles(int n, const double *x, const double *y, double *area) {
  // cpu: #pragma omp parallel
  // cpu: #pragma omp single
  // cpu: #pragma omp taskloop
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : x[0 : n], y[0 : n]) map(from : area[0 : n])
  for (int i = 0; i < n; i++) {
    int next = (i + 1) % n;
    area[i] = (x[i] * y[next] - x[next] * y[i]) / 2;
  }
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 101, 10000001);
  double pi = acos(-1.0);
  double *x = allocate(n, sizeof *x);
  double *y = allocate(n, sizeof *y);
  double *area = allocate(n, sizeof *area);

  double length = perimeter(n, x, y);
  triangles(n, x, y, area);

  double total = 0;
  // cpu: #pragma omp parallel for reduction(+ : total)
  // simd: #pragma omp simd reduction(+ : total)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : total)
  // gpu:     map(to : area[0 : n])
  for (int i = 0; i < n; i++)
    total += area[i];
  report("perimeter", length);
  report("area", total);
  check(is_close(length, 2 * n * sin(pi / n)), "the perimeter is known");
  check(is_close(total, n * sin(2 * pi / n) / 2), "the area is known");
  free(x);
  free(y);
  free(area);
  return 0;
}
