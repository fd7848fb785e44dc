// Linked into each program of a bundle, with --wrap=main. It starts the device,
// makes sure that kernels run there, and then times the program's own `main`.

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#if defined _OPENACC
#include <openacc.h>
#elif defined _OPENMP
#include <omp.h>
#endif

int __real_main(int argc, char **argv, char **environment);

static double launched, started;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

// The first kernel creates the context, and loads all the program's kernels.
// Without any device, GCC 12 uses the host even if offloading is mandatory.
static int start_device(void) {
  int works = 1;
#if defined _OPENACC
#pragma acc parallel num_gangs(1) copyout(works)
  works = acc_on_device(acc_device_not_host);
#elif defined _OPENMP
  if (omp_get_num_devices() == 0)
    return 0;
#pragma omp target map(from : works)
  works = !omp_is_initial_device();
#endif
  return works;
}

static void write_times(void) {
  double ended = now();
  const char *path = getenv("APB_TIMES");
  FILE *file = path ? fopen(path, "w") : NULL;
  if (file) {
    fprintf(file, "%.9f %.9f\n", ended - started, started - launched);
    fclose(file);
  }
}

int __wrap_main(int argc, char **argv, char **environment) {
  const char *limit = getenv("APB_TIME_LIMIT");
  if (limit)
    alarm(atoi(limit));
  launched = now();
  if (!start_device()) {
    fputs("apb: no device\n", stderr);
    return 1;
  }
  atexit(write_times);
  started = now();
  return __real_main(argc, argv, environment);
}
