// A declared combiner merges the threads' structs, which start as zero.
// standard: OpenMP 4.0
// section: 2.21.5.7
// cross-check: reduction(merge : total) =>

#include "validate.h"

struct Sums {
  int count, weight;
};
#pragma omp declare reduction(merge : struct Sums : omp_out.count += omp_in.count,                 \
                                  omp_out.weight += omp_in.weight)

static void Test(void) {
  struct Sums total = {1, 10};
#pragma omp parallel reduction(merge : total)
  {
    int seen = PEEK(total.count);
    meet(team());
    PEEK(total.count) = seen + 1;
    total.weight += 5;
  }
  EXPECT(total.count == 1 + team() && total.weight == 10 + 5 * team());
}
