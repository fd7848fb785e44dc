// No update of a number is lost.
// standard: OpenMP 2.0
// section: 2.19.7
// cross-check: #pragma omp atomic =>
// variant subtract: += => -= ;; == 72 => == 56
// variant multiply: += => *= ;; == 72 => == 1024
// variant divide: += => /= ;; == 72 => == 4
// variant float: double => float
// variant reversed: #pragma omp atomic => #pragma omp atomic update ;; *x += 4 => *x = 4 - *x ;; == 72 => == 64 ;; OpenMP 2.0 => OpenMP 4.0
// variant seq-cst: #pragma omp atomic => #pragma omp atomic seq_cst ;; OpenMP 2.0 => OpenMP 4.0
// variant relaxed: #pragma omp atomic => #pragma omp atomic relaxed ;; OpenMP 2.0 => OpenMP 5.0

#include "validate.h"

static void Test(void) {
  double *x = (double *)contested_memory();
  *x = 64;
#pragma omp parallel num_threads(2)
  {
    start_update();
#pragma omp atomic
    *x += 4;
    end_update();
  }
  EXPECT(*x == 72);
}
