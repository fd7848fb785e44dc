// Quadrature, tables and moving sums as templates that take lambdas. Each is
// applied to a function whose integral or sum has a closed form.

#include "bench.h"

namespace {

template <typename T> class Buffer {
public:
  explicit Buffer(int n) : memory(static_cast<T *>(allocate(n, sizeof(T)))) {}
  Buffer(const Buffer &) = delete;
  Buffer &operator=(const Buffer &) = delete;
  ~Buffer() { free(memory); }
  T *data() const { return memory; }

private:
  T *memory;
};

// The midpoint rule on the unit square.
template <typename Function> double integrate(int n, Function f) {
  const double h = 1.0 / n;
  double sum = 0;
  // cpu: #pragma omp parallel for reduction(+ : sum)
  // simd: #pragma omp simd reduction(+ : sum)
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     reduction(+ : sum)
  for (int i = 0; i < n; ++i)
    // cpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    for (int j = 0; j < n; ++j)
      sum += f((i + 0.5) * h, (j + 0.5) * h);
  return sum * h * h;
}

template <typename T, typename Function>
void tabulate(int n, T *table, Function f) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : table[0 : n])
  for (int i = 0; i < n; ++i)
    table[i] = f(i);
}

// `in` has Width - 1 more elements than `out`.
template <int Width, typename T> void moving_sum(int n, const T *in, T *out) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : in[0 : n + Width - 1]) map(from : out[0 : n])
  for (int i = 0; i < n; ++i) {
    T sum = 0;
    // cpu gpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    for (int k = 0; k < Width; ++k)
      sum += in[i + k];
    out[i] = sum;
  }
}

template <typename T, int Width> T check_ramp(int n, T slope) {
  Buffer<T> ramp(n + Width - 1), sums(n);
  tabulate(n + Width - 1, ramp.data(), [slope](int i) { return slope * i; });
  moving_sum<Width>(n, ramp.data(), sums.data());

  const T *found = sums.data();
  const auto expected = [slope](int i) {
    return slope * Width * (i + (Width - 1) / 2.0);
  };
  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : found[0 : n])
  for (int i = 0; i < n; ++i)
    wrong += !is_close(found[i], expected(i));
  check(wrong == 0, "the moving sum of a ramp is a ramp");
  return found[n - 1];
}

double square_root(double square) {
  auto improve = [square, guess = square]() mutable {
    return guess = (guess + square / guess) / 2;
  };
  double root = 0;
  // all: sequential: the lambda carries its guess from call to call
  for (int call = 0; call < 9; ++call)
    root = improve();
  return root;
}

} // namespace

int main(int argc, char **argv) {
  const int n = input_size(argc, argv, 41, 7001);
  const int length = input_size(argc, argv, 101, 3000001);
  const double rate = square_root(2);

  const double growth =
      integrate(n, [rate](double x, double y) { return exp(rate * (x - y)); });
  const double saddle = integrate(n, [](auto x, auto y) { return x * y; });

  report("exponential", growth);
  report("integer ramp", check_ramp<long, 5>(length, 3));
  report("real ramp", check_ramp<double, 17>(length, 0.5));
  check(is_close(rate * rate, 2), "Heron's method converges");
  check(fabs(growth - (cosh(rate) - 1)) < 1.0 / n / n,
        "the midpoint rule is of second order");
  check(is_close(saddle, 0.25), "the rule is exact for a bilinear function");
  return 0;
}
