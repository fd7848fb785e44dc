// The original is set by the copy assignment operator.
// standard: OpenMP 3.0
// section: 2.21.4.5
// cross-check: lastprivate(object) => private(object)

#include "validate.h"

struct Assigned {
  int value, assignments;
  Assigned() : value(-1), assignments(0) {}
  Assigned &operator=(const Assigned &other) {
    value = other.value;
    assignments++;
    return *this;
  }
};

static void Test() {
  Assigned object;
#pragma omp parallel for lastprivate(object)
  for (int i = 0; i < N; i++)
    object.value = i;
  EXPECT(object.value == N - 1 && object.assignments > 0);
}
