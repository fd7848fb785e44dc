// Prints a checksum, and then how many threads the program has.
#include <stdio.h>
#include <stdlib.h>

void scale(long n, double *x);

int main(void) {
  long n = 1000000;
  double *x = (double *)malloc(n * sizeof *x), sum = 0;
  char line[256];
  FILE *status;
  x[0] = 1;
  for (long i = 1; i < n; i++)
    x[i] = x[i - 1] + 1;
  scale(n, x);
  for (long i = 0; i < n; i++)
    sum += x[i];
  printf("sum %.0f\n", sum);
  status = fopen("/proc/self/status", "r");
  while (fgets(line, sizeof line, status))
    if (sscanf(line, "Threads: %ld", &n) == 1)
      printf("threads %ld\n", n);
  return 0;
}
