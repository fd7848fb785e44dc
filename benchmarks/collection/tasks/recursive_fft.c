// The recursive radix-2 Fourier transform, out of place. The signal is one
// tone, so its spectrum is a single line.

#include "bench.h"

typedef struct {
  double re, im;
} Complex;

static const double pi = 3.14159265358979323846;

// Transforms the n samples of `in` that lie `stride` apart.
static void transform(int n, const Complex *in, int stride, Complex *out) {
  // tasks: cut-off: n <= 1024
  if (n == 1) {
    out[0] = in[0];
    return;
  }
  int half = n / 2;
  // tasks: #pragma omp task
  transform(half, in, 2 * stride, out);
  // tasks: #pragma omp task
  transform(half, in + stride, 2 * stride, out + half);
  // tasks: #pragma omp taskwait

  // cpu: #pragma omp parallel for
  for (int k = 0; k < half; k++) {
    double c = cos(-2 * pi * k / n), s = sin(-2 * pi * k / n);
    Complex even = out[k], odd = out[half + k];
    double re = c * odd.re - s * odd.im, im = s * odd.re + c * odd.im;
    out[k].re = even.re + re;
    out[k].im = even.im + im;
    out[half + k].re = even.re - re;
    out[half + k].im = even.im - im;
  }
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 1 << 12, 1 << 22), tone = 37;
  Complex *signal = allocate(n, sizeof *signal);
  Complex *spectrum = allocate(n, sizeof *spectrum);
  // cpu: #pragma omp parallel for
  for (int i = 0; i < n; i++) {
    signal[i].re = cos(2 * pi * tone * i / n);
    signal[i].im = sin(2 * pi * tone * i / n);
  }

  // tasks: #pragma omp parallel
  // tasks: #pragma omp single
  transform(n, signal, 1, spectrum);

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  for (int k = 0; k < n; k++)
    wrong += !is_close(spectrum[k].re / n, k == tone) ||
             !is_close(spectrum[k].im / n, 0);
  report("line", spectrum[tone].re);
  check(wrong == 0, "the spectrum has only the tone");
  free(signal);
  free(spectrum);
  return 0;
}
