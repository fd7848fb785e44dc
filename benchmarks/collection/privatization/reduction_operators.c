// Series and bit patterns with closed forms, one for each reduction operator,
// and two accumulations that are not reductions.

#include "bench.h"

static void arithmetic(int n) {
  double sum = 0, rest = 1, product = 1;
  // cpu: #pragma omp parallel for reduction(+ : sum) reduction(- : rest)
  // cpu:     reduction(* : product)
  // simd: #pragma omp simd reduction(+ : sum) reduction(- : rest)
  // simd:     reduction(* : product)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : sum)
  // gpu:     reduction(- : rest) reduction(* : product)
  for (int i = 1; i <= n; i++) {
    sum += i;
    rest -= 0.5 / (i * (i + 1.0));
    product *= (i + 1.0) / i;
  }
  report("sum", sum);
  report("rest", rest);
  report("product", product);
  check(is_close(sum, n * (n + 1.0) / 2), "the sum is triangular");
  check(fabs(rest - 0.5 - 0.5 / (n + 1)) < 1e-8, "the differences telescope");
  check(fabs(product / (n + 1) - 1) < 1e-6, "the product telescopes");
}

// The count n is one more than a power of two.
static void bitwise(unsigned n) {
  unsigned common = ~0U, seen = 0, parity = 0;
  // cpu: #pragma omp parallel for reduction(& : common) reduction(| : seen)
  // cpu:     reduction(^ : parity)
  // simd: #pragma omp simd reduction(& : common) reduction(| : seen)
  // simd:     reduction(^ : parity)
  // gpu: #pragma omp target teams distribute parallel for reduction(& : common)
  // gpu:     reduction(| : seen) reduction(^ : parity)
  for (unsigned i = 1; i <= n; i++) {
    common &= 4 * i + 2;
    seen |= i;
    parity ^= i;
  }
  report("seen", seen);
  check(common == 2 && seen == 2 * n - 3 && parity == 1, "the bits are known");
}

static void logical(int n) {
  int all_small = 1, all_odd = 1, any_half = 0, any_negative = 0;
  // cpu: #pragma omp parallel for reduction(&& : all_small, all_odd)
  // cpu:     reduction(|| : any_half, any_negative)
  // simd: #pragma omp simd reduction(&& : all_small, all_odd)
  // simd:     reduction(|| : any_half, any_negative)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(&& : all_small, all_odd)
  // gpu:     reduction(|| : any_half, any_negative)
  for (int i = 0; i < n; i++) {
    all_small = all_small && noise(i) < 1;
    all_odd = all_odd && i % 2 == 1;
    any_half = any_half || i == n / 2;
    any_negative = any_negative || noise(i) < 0;
  }
  check(all_small && !all_odd && any_half && !any_negative,
        "the quantifiers are known");
}

static void extremes(int n) {
  double least = INFINITY, greatest = -INFINITY;
  // cpu: #pragma omp parallel for reduction(min : least)
  // cpu:     reduction(max : greatest)
  // simd: #pragma omp simd reduction(min : least) reduction(max : greatest)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(min : least) reduction(max : greatest)
  for (int i = 0; i < n; i++) {
    double offset = i - n / 3, height = 5 + offset * offset;
    least = fmin(least, height);
    if (height > greatest)
      greatest = height;
  }
  report("greatest", greatest);
  check(least == 5, "the parabola is least at its vertex");
}

static void lookalikes(int n) {
  double average = 0;
  // all: sequential: the old value is scaled before each term is added
  for (int i = 0; i < n; i++)
    average = 0.5 * average + i;
  int level = 0;
  // all: sequential: the sum so far decides what is added
  for (int i = 0; i < n; i++)
    level += level < 10 ? 3 : -7;
  report("level", level);
  check(is_close(average, 2.0 * (n - 2)), "the average lags by one term");
}

int main(int argc, char **argv) {
  int n = (1 << input_size(argc, argv, 7, 26)) + 1;
  arithmetic(n);
  bitwise(n);
  logical(n);
  extremes(n);
  lookalikes(n);
  return 0;
}
