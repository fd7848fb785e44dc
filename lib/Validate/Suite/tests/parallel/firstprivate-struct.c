// A struct's copy starts with all of the original's members.
// standard: OpenMP 3.0
// section: 2.21.4.4
// cross-check: firstprivate(record) => private(record)

#include "validate.h"

static void Test(void) {
  int start = fresh();
  struct {
    char tag;
    double weight;
    int key;
  } record = {'t', 0.5, start};
#pragma omp parallel firstprivate(record)
  {
    EXPECT(PEEK(record.key) == start && record.weight == 0.5 && record.tag == 't');
    PEEK(record.key) = 0;
  }
  EXPECT(record.key == start);
}
