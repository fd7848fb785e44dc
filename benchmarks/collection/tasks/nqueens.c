// Counts the ways to place n queens, row by row. Three masks hold the squares
// of the current row that are attacked along columns and diagonals.

#include "bench.h"

static long place(int n, int row, unsigned columns, unsigned rising,
                  unsigned falling) {
  // tasks: cut-off: row >= 3
  if (row == n)
    return 1;
  long count = 0;
  for (int column = 0; column < n; column++) {
    unsigned square = 1U << column;
    if ((columns | rising | falling) & square)
      continue;
    // tasks: #pragma omp task shared(count)
    {
      long found = place(n, row + 1, columns | square, (rising | square) << 1,
                         (falling | square) >> 1);
      // tasks: #pragma omp atomic
      count += found;
    }
  }
  // tasks: #pragma omp taskwait
  return count;
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 8, 14);
  long solutions;
  // tasks: #pragma omp parallel
  // tasks: #pragma omp single
  solutions = place(n, 0, 0, 0, 0);
  report("solutions", solutions);
  check(solutions == (n == 8 ? 92 : 365596), "the count is the known one");
  return 0;
}
