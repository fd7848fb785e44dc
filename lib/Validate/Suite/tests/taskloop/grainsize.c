// A task has at least the grain size of iterations, and fewer than twice that.
// standard: OpenMP 4.5
// section: 2.12.2
// cross-check: grainsize(10) => num_tasks(2)
// variant strict: grainsize(10) => grainsize(strict : 10) ;; size >= 10 && size < 20 => size == (i == N - 1 ? 1 : 10) ;; OpenMP 4.5 => OpenMP 5.1 ;; at least the grain size of iterations, and fewer than twice that => just the grain size of iterations, except the last

#include "validate.h"

static void Test(void) {
  int place[N + 1] = {0}, count = 0;
#pragma omp parallel
#pragma omp single
#pragma omp taskloop grainsize(10) firstprivate(count)
  for (int i = 0; i < N; i++)
    place[i] = count++;
  for (int i = 0; i < N; i++) {
    int size = place[i] + 1;
    if (place[i + 1] == 0)
      EXPECT(size >= 10 && size < 20);
  }
}
