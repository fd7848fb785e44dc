// A source whose snapshot has tasks, in a loop and in a recursion.
void step(double *block, const double *before, int size);

void chain(double *a, int n, int size) {
#pragma omp parallel
#pragma omp single
  for (int i = 1; i < n; i++)
#pragma omp task depend(in : a[(i - 1) * size]) depend(inout : a[i * size])
    step(a + i * size, a + (i - 1) * size, size);
}

long fib(int n) {
  if (n < 2)
    return n;
  long a, b;
#pragma omp task shared(a) if (n > 20)
  a = fib(n - 1);
  b = fib(n - 2);
#pragma omp taskwait
  return a + b;
}
