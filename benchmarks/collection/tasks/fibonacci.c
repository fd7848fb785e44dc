// A Fibonacci number by the doubly recursive definition, checked by iteration.

#include "bench.h"

static long fib(int n) {
  // tasks: cut-off: n < 25
  if (n < 2)
    return n;
  long a, b;
  // tasks: #pragma omp task shared(a)
  a = fib(n - 1);
  // tasks: #pragma omp task shared(b)
  b = fib(n - 2);
  // tasks: #pragma omp taskwait
  return a + b;
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 27, 43);
  long result;
  // tasks: #pragma omp parallel
  // tasks: #pragma omp single
  result = fib(n);

  long current = 0, next = 1;
  // cpu: sequential: each number is the sum of the two before it
  for (int i = 0; i < n; i++) {
    long sum = current + next;
    current = next;
    next = sum;
  }
  report("Fibonacci number", result);
  check(result == current, "iteration gives the same number");
  return 0;
}
