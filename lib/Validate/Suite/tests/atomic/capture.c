// Each thread captures another value of the counter.
// standard: OpenMP 3.1
// section: 2.19.7
// cross-check: #pragma omp atomic capture =>
// variant new-value: (*x)++ => ++*x ;; == 21 => == 23
// variant block: ticket = (*x)++; => { ticket = *x; *x += 1; }
// variant acq-rel: atomic capture => atomic capture acq_rel ;; OpenMP 3.1 => OpenMP 5.0

#include "validate.h"

static void Test(void) {
  double *x = (double *)contested_memory(), tickets[2];
  *x = 10;
#pragma omp parallel num_threads(2)
  {
    double ticket;
    start_update();
#pragma omp atomic capture
    ticket = (*x)++;
    end_update();
    tickets[me()] = ticket;
  }
  EXPECT(*x == 12 && tickets[0] + tickets[1] == 21);
}
