// Blurs an image that wraps around at its edges: across with a sliding window,
// and down with a full sum for each pixel. Blurring keeps the total brightness.

#include "bench.h"

#define RADIUS 3
#define WINDOW (2 * RADIUS + 1)

static void blur_across(int height, int width, const double *in, double *out) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  for (int y = 0; y < height; y++) {
    const double *row = in + y * width;
    double sum = 0;
    // cpu gpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    for (int x = -RADIUS; x <= RADIUS; x++)
      sum += row[(x + width) % width];
    double *blurred = out + y * width;
    blurred[0] = sum / WINDOW;
    // all: sequential: each pixel is corrected from the one before
    for (int x = 1; x < width; x++) {
      double entering = row[(x + RADIUS) % width];
      double leaving = row[(x - RADIUS - 1 + width) % width];
      blurred[x] = blurred[x - 1] + (entering - leaving) / WINDOW;
    }
  }
}

static void blur_down(int height, int width, const double *in, double *out) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  for (int y = 0; y < height; y++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int x = 0; x < width; x++) {
      double sum = 0;
      // cpu gpu: #pragma omp parallel for reduction(+ : sum)
      // simd: #pragma omp simd reduction(+ : sum)
      for (int dy = -RADIUS; dy <= RADIUS; dy++)
        sum += in[(y + dy + height) % height * width + x];
      out[y * width + x] = sum / WINDOW;
    }
}

static double brightness(int pixels, const double *image) {
  double sum = 0;
  // cpu: #pragma omp parallel for reduction(+ : sum)
  // simd: #pragma omp simd reduction(+ : sum)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : sum)
  // gpu:     map(to : image[0 : pixels])
  for (int p = 0; p < pixels; p++)
    sum += image[p];
  return sum;
}

int main(int argc, char **argv) {
  int height = input_size(argc, argv, 13, 721);
  int width = input_size(argc, argv, 17, 1281);
  int passes = input_size(argc, argv, 2, 50);
  int pixels = height * width;
  double *image = allocate(pixels, sizeof *image);
  double *across = allocate(pixels, sizeof *across);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : image[0 : pixels])
  for (int p = 0; p < pixels; p++)
    image[p] = 255 * noise(p);
  double before = brightness(pixels, image);

  // gpu: #pragma omp target data map(tofrom : image[0 : pixels])
  // gpu:     map(alloc : across[0 : pixels])
  // all: sequential: each pass blurs the result of the pass before
  for (int pass = 0; pass < passes; pass++) {
    blur_across(height, width, image, across);
    blur_down(height, width, across, image);
  }

  report("first", image[0]);
  report("last", image[pixels - 1]);
  check(is_close(brightness(pixels, image), before), "brightness is kept");
  free(image);
  free(across);
  return 0;
}
