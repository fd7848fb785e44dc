// Runs the channels of a recording through a cascade of recursive low-pass
// filters, in place. Each channel is a step, which the filters pass in the end.

#include "bench.h"

#define STAGES 6

struct biquad {
  double b0, b1, b2, a1, a2;
};

static void filter(int channels, int length, struct biquad f, double *signal) {
  int c, t;
  double first, second, in, out;

  // cpu: #pragma omp parallel for private(t, first, second, in, out)
  // simd: #pragma omp simd private(t, first, second, in, out)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     private(t, first, second, in, out) map(to : f)
  // gpu:     map(tofrom : signal[0 : channels * length])
  for (c = 0; c < channels; c++) {
    first = second = 0;
    // all: sequential: the filter's state comes from the sample before
    for (t = 0; t < length; t++) {
      in = signal[c * length + t];
      out = f.b0 * in + first;
      first = f.b1 * in - f.a1 * out + second;
      second = f.b2 * in - f.a2 * out;
      signal[c * length + t] = out;
    }
  }
}

// A filter with gain one at frequency zero.
static struct biquad low_pass(double radius, double angle) {
  double a1 = -2 * radius * cos(angle), a2 = radius * radius;
  double gain = (1 + a1 + a2) / 4;
  return (struct biquad){gain, 2 * gain, gain, a1, a2};
}

int main(int argc, char **argv) {
  int channels = input_size(argc, argv, 13, 257);
  int length = input_size(argc, argv, 201, 80001);
  double *signal = allocate(channels * length, sizeof *signal);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(from : signal[0 : channels * length])
  for (int c = 0; c < channels; c++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int t = 0; t < length; t++)
      signal[c * length + t] = t < c % 5 ? 0 : c + 1;

  // all: sequential: each stage filters the output of the stage before
  for (int stage = 0; stage < STAGES; stage++)
    filter(channels, length, low_pass(0.5 + 0.04 * stage, 0.6), signal);

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : signal[length - 1 : (channels - 1) * length + 1])
  for (int c = 0; c < channels; c++)
    wrong += !is_close(signal[c * length + length - 1], c + 1);
  report("rising", signal[(channels - 1) * length + 15]);
  report("settled", signal[channels * length - 1]);
  check(wrong == 0, "each channel settles at the height of its step");
  free(signal);
  return 0;
}
