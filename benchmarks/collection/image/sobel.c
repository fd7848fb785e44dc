// The Sobel gradients of the frames of a film, and their total strength. Each
// frame is a saddle, whose gradient is known.

#include "bench.h"

static void draw(int frames, int height, int width,
                 short film[frames][height][width]) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(3)
  // gpu:     map(from : film[0 : frames])
  for (int f = 0; f < frames; f++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int y = 0; y < height; y++)
      // cpu: #pragma omp parallel for
      // simd: #pragma omp simd
      for (int x = 0; x < width; x++)
        film[f][y][x] = (short)(x * y + f);
}

// The result has no border, so it is two pixels smaller each way.
static void gradients(int frames, int height, int width,
                      short film[frames][height][width],
                      float edge[frames][height - 2][width - 2]) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : film[0 : frames]) map(from : edge[0 : frames])
  for (int f = 0; f < frames; f++)
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int y = 1; y < height - 1; y++) {
      const short *above = film[f][y - 1], *here = film[f][y],
                  *below = film[f][y + 1];
      // cpu gpu: #pragma omp parallel for
      // simd: #pragma omp simd
      for (int x = 1; x < width - 1; x++) {
        int across = above[x + 1] - above[x - 1] +
                     2 * (here[x + 1] - here[x - 1]) + below[x + 1] -
                     below[x - 1];
        int down = below[x - 1] - above[x - 1] + 2 * (below[x] - above[x]) +
                   below[x + 1] - above[x + 1];
        edge[f][y - 1][x - 1] = (float)hypot(across, down);
      }
    }
}

int main(int argc, char **argv) {
  int frames = input_size(argc, argv, 5, 1501);
  int height = input_size(argc, argv, 11, 121);
  int width = input_size(argc, argv, 15, 161);
  short (*film)[height][width] = allocate(frames, sizeof *film);
  float (*edge)[height - 2][width - 2] = allocate(frames, sizeof *edge);

  draw(frames, height, width, film);
  gradients(frames, height, width, film, edge);

  int wrong = 0;
  double strength = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong, strength)
  // simd: #pragma omp simd reduction(+ : wrong, strength)
  // gpu: #pragma omp target teams distribute parallel for collapse(3)
  // gpu:     reduction(+ : wrong, strength) map(to : edge[0 : frames])
  for (int f = 0; f < frames; f++)
    // cpu: #pragma omp parallel for reduction(+ : wrong, strength)
    // simd: #pragma omp simd reduction(+ : wrong, strength)
    for (int y = 1; y < height - 1; y++)
      // cpu: #pragma omp parallel for reduction(+ : wrong, strength)
      // simd: #pragma omp simd reduction(+ : wrong, strength)
      for (int x = 1; x < width - 1; x++) {
        double found = edge[f][y - 1][x - 1];
        wrong += fabs(found * found - 64 * (x * x + y * y)) > 1;
        strength += found;
      }
  report("strength", strength);
  check(wrong == 0, "the gradient grows with the distance from the corner");
  free(film);
  free(edge);
  return 0;
}
