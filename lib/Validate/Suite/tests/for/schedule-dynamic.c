// A thread takes chunks until none is left, so one that comes late gets none.
// standard: OpenMP 2.0
// section: 2.11.4
// cross-check: schedule(dynamic, 3) => schedule(static, 3)
// variant guided: dynamic => guided
// variant monotonic: schedule(dynamic => schedule(monotonic : dynamic ;; OpenMP 2.0 => OpenMP 4.5

#include "validate.h"

static void Test(void) {
  int left = 0;
#pragma omp parallel num_threads(2)
  {
    int is_late = me() == 0 && await(&left, 1);
#pragma omp for schedule(dynamic, 3) nowait
    for (int i = 0; i < N; i++)
      EXPECT(!is_late);
    bump(&left);
  }
}
