#include <stdio.h>

int a[1000];

int main(void) {
  int sum = 0;
#pragma omp parallel for
  for (int i = 0; i < 1000; i++)
    a[i] = i;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < 1000; i++)
    sum += a[i];
  printf("sum %d\n", sum);
  return 0;
}
