// A radix-2 fast Fourier transform, in place, of a sum of two tones. Its
// spectrum is two lines.

#include "bench.h"

struct number {
  double re, im;
};

static int reverse_bits(int value, int bits) {
  int reversed = 0;
  // all: sequential: each bit shifts the result so far
  for (int b = 0; b < bits; b++)
    reversed = reversed << 1 | (value >> b & 1);
  return reversed;
}

static void transform(int bits, struct number *z) {
  int n = 1 << bits;
  double pi = acos(-1.0);
  // gpu: #pragma omp target data map(tofrom : z[0 : n])
  {
    // Only the lower index of a pair touches it.
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
      int j = reverse_bits(i, bits);
      if (i < j) {
        struct number kept = z[i];
        z[i] = z[j];
        z[j] = kept;
      }
    }

    // all: sequential: each stage combines the transforms of the stage before
    for (int half = 1; half < n; half *= 2)
      // cpu: #pragma omp parallel for
      // simd: #pragma omp simd
      // gpu: #pragma omp target teams distribute parallel for collapse(2)
      for (int block = 0; block < n; block += 2 * half)
        // cpu: #pragma omp parallel for
        // simd: #pragma omp simd
        for (int k = 0; k < half; k++) {
          double c = cos(pi * k / half), s = -sin(pi * k / half);
          struct number a = z[block + k], b = z[block + half + k];
          struct number turned = {c * b.re - s * b.im, c * b.im + s * b.re};
          z[block + k] = (struct number){a.re + turned.re, a.im + turned.im};
          z[block + half + k] =
              (struct number){a.re - turned.re, a.im - turned.im};
        }
  }
}

int main(int argc, char **argv) {
  int bits = input_size(argc, argv, 7, 21), n = 1 << bits;
  double step = 2 * acos(-1.0) / n;
  struct number *z = allocate(n, sizeof *z);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for map(from : z[0 : n])
  for (int i = 0; i < n; i++) {
    z[i].re = cos(5 * step * i) + 3 * cos(19 * step * i);
    z[i].im = sin(5 * step * i) + 3 * sin(19 * step * i);
  }

  transform(bits, z);

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : z[0 : n])
  for (int k = 0; k < n; k++)
    wrong += !is_close(z[k].re / n, (k == 5) + 3 * (k == 19)) ||
             !is_close(z[k].im / n, 0);
  report("low line", z[5].re);
  report("high line", z[19].re);
  check(wrong == 0, "the spectrum has the two tones and nothing else");
  free(z);
  return 0;
}
