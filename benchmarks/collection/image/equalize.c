// Equalizes the histogram of a dark image, dims it, and does so again.
// Afterwards the share of pixels up to a level is proportional to that level.

#include "bench.h"

#define LEVELS 256

// Sets below[v] to the number of pixels that are darker than v.
static void count_below(size_t pixels, const unsigned char *image,
                        long *below) {
  long histogram[LEVELS] = {0};
  // In a simd reduction, Clang's lanes share one copy of the array.
  // cpu: #pragma omp parallel for reduction(+ : histogram)
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : histogram) map(to : image[0 : pixels])
  for (size_t p = 0; p < pixels; p++) {
    int level = image[p];
    // simd: #pragma omp ordered simd
    histogram[level]++;
  }

  below[0] = 0;
  // all: sequential: each count adds to the one before
  for (int v = 0; v < LEVELS; v++)
    below[v + 1] = below[v] + histogram[v];
}

static void equalize(size_t pixels, unsigned char *image) {
  long below[LEVELS + 1];
  unsigned char table[LEVELS];
  count_below(pixels, image, below);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : below[1 : LEVELS]) map(from : table)
  for (int v = 0; v < LEVELS; v++)
    table[v] = (unsigned char)((LEVELS - 1) * below[v + 1] / (long)pixels);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for map(to : table)
  // gpu:     map(tofrom : image[0 : pixels])
  for (size_t p = 0; p < pixels; p++)
    image[p] = table[image[p]];
}

int main(int argc, char **argv) {
  size_t pixels = input_size(argc, argv, 37 * 41, 1081 * 1921);
  int rounds = input_size(argc, argv, 2, 250);
  unsigned char *image = allocate(pixels, sizeof *image);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : image[0 : pixels])
  for (size_t p = 0; p < pixels; p++)
    image[p] = (unsigned char)(100 * noise(p) * noise(p + pixels));

  // all: sequential: each round starts from the image of the round before
  for (int round = 0; round < rounds; round++) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     map(tofrom : image[0 : pixels])
    for (size_t p = 0; p < pixels; p++)
      image[p] /= 2;
    equalize(pixels, image);
  }

  long below[LEVELS + 1];
  count_below(pixels, image, below);
  int used = 0, wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : used, wrong)
  // simd: #pragma omp simd reduction(+ : used, wrong)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : used, wrong) map(to : below)
  for (int v = 0; v < LEVELS; v++)
    if (below[v + 1] > below[v]) {
      used++;
      wrong += fabs((LEVELS - 1.0) * below[v + 1] / pixels - v) > 1;
    }
  report("levels in use", used);
  report("darker half", below[LEVELS / 2]);
  check(wrong == 0 && below[LEVELS] == (long)pixels,
        "the cumulative histogram is a straight line");
  free(image);
  return 0;
}
