// A detached task is complete only when its event is fulfilled.
// standard: OpenMP 5.0
// section: 2.12.1
// cross-check: detach(event) => ;; omp_fulfill_event(event); =>

#include "validate.h"

static void Test(void) {
  int made = 0, passed = 0;
  omp_event_handle_t event = (omp_event_handle_t)0;
#pragma omp parallel num_threads(2) shared(event)
  if (me() == 0) {
#pragma omp task detach(event)
    opaque(0);
    bump(&made);
#pragma omp taskwait
    bump(&passed);
  } else {
    while (!await(&made, 1)) {
    }
    EXPECT(!linger(&passed, 1));
    omp_fulfill_event(event);
  }
}
