// RUN: %parallelize %s > %t.c
// RUN: apb compare %S/Inputs/sum.json %t.c

long sum(int n, const int *x) {
  long total = 0;
  for (int i = 0; i < n; i++)
    total += x[i];
  return total;
}
