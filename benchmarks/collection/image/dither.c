// Reduces the planes of an image to black and white, by a threshold matrix and
// by error diffusion. Both keep the mean brightness.

#include "bench.h"

#define PLANES 5

static void threshold(int height, int width, const double *in,
                      unsigned char *out) {
  const int bayer[4][4] = {
      {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(to : bayer, in[0 : height * width])
  // gpu:     map(from : out[0 : height * width])
  for (int y = 0; y < height; y++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int x = 0; x < width; x++)
      out[y * width + x] = 16 * in[y * width + x] > bayer[y % 4][x % 4] + 0.5;
}

// Floyd and Steinberg's method, in place.
static void diffuse(int height, int width, double *image) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(tofrom : image[0 : PLANES * height * width])
  for (int plane = 0; plane < PLANES; plane++)
    // all: sequential: a row takes errors from the row above
    for (int y = 0; y < height; y++)
      // all: sequential: a pixel takes the error of the one to its left
      for (int x = 0; x < width; x++) {
        double *pixel = image + (plane * height + y) * width + x;
        double chosen = *pixel > 0.5, error = (*pixel - chosen) / 16;
        *pixel = chosen;
        if (x + 1 < width)
          pixel[1] += 7 * error;
        if (y + 1 == height)
          continue;
        if (x > 0)
          pixel[width - 1] += 3 * error;
        pixel[width] += 5 * error;
        if (x + 1 < width)
          pixel[width + 1] += error;
      }
}

int main(int argc, char **argv) {
  int height = input_size(argc, argv, 21, 2001);
  int width = input_size(argc, argv, 27, 3001);
  int pixels = PLANES * height * width;
  double *image = allocate(pixels, sizeof *image);
  unsigned char *dots = allocate(pixels, sizeof *dots);

  double grey = 0;
  // cpu: #pragma omp parallel for reduction(+ : grey)
  // simd: #pragma omp simd reduction(+ : grey)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : grey)
  // gpu:     map(from : image[0 : pixels])
  for (int p = 0; p < pixels; p++) {
    image[p] = 0.6 * (p % width) / width + 0.2 * noise(p);
    grey += image[p];
  }

  threshold(PLANES * height, width, image, dots);
  diffuse(height, width, image);

  double thresholded = 0, diffused = 0;
  // cpu: #pragma omp parallel for reduction(+ : thresholded, diffused)
  // simd: #pragma omp simd reduction(+ : thresholded, diffused)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : thresholded, diffused)
  // gpu:     map(to : dots[0 : pixels], image[0 : pixels])
  for (int p = 0; p < pixels; p++) {
    thresholded += dots[p];
    diffused += image[p];
  }
  report("thresholded", thresholded);
  report("diffused", diffused);
  check(fabs(thresholded - grey) < 0.02 * pixels, "thresholds keep the mean");
  check(fabs(diffused - grey) < 0.02 * pixels, "diffusion keeps the mean");
  free(image);
  free(dots);
  return 0;
}
