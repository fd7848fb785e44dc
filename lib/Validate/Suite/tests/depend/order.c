// A task does not start before an earlier one that it depends on is done.
// standard: OpenMP 4.0
// section: 2.19.11
// cross-check: depend(in : x[0]) =>
// variant write-after-read: depend(in : x[0]) => depend(inout : x[0]) ;; depend(out : x[0]) => depend(in : x[0])
// variant write-after-write: depend(in : x[0]) => depend(out : x[opaque(0)])
// variant inout: depend(out : x[0]) => depend(inout : x[0])
// variant section: x[0] => x[1 : 2]
// variant list: depend(out : x[0]) => depend(out : x[2], x[0])
// variant iterator: depend(out : x[0]) => depend(iterator(k = 0 : 3), out : x[k]) ;; OpenMP 4.0 => OpenMP 5.0
// variant inoutset: depend(out : x[0]) => depend(inoutset : x[0]) ;; OpenMP 4.0 => OpenMP 5.1
// variant all-memory: depend(out : x[0]) => depend(out : omp_all_memory) ;; OpenMP 4.0 => OpenMP 5.1

#include "validate.h"

static void Test(void) {
  int x[3], started = 0, made = 0, second = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  {
#pragma omp task depend(out : x[0])
    {
      bump(&started);
      await(&made, 1);
      EXPECT(!linger(&second, 1));
    }
    await(&started, 1);
#pragma omp task depend(in : x[0])
    bump(&second);
    bump(&made);
  }
  EXPECT(second == 1);
}
