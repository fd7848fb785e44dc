// Tells which standards a compiler's flags turn on, and whether the environment
// allows a team of the size in the argument.

#include "validate.h"

int main(int argc, char **argv) {
  if (argc != 2 || !argv[1])
    return 2;
#ifdef _OPENMP
  printf("has OpenMP %ld\n", (long)_OPENMP);
  if (omp_get_thread_limit() < strtol(argv[1], NULL, 10) || omp_get_max_active_levels() < 1)
    puts("lacks threads");
#endif
#ifdef _OPENACC
  puts("has OpenACC");
#endif
  return 0;
}
