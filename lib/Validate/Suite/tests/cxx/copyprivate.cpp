// The other threads' objects are set by the copy assignment operator.
// standard: OpenMP 3.0
// section: 2.21.6.2
// cross-check: copyprivate(object) =>

#include "validate.h"

struct Anchored {
  int value;
  const Anchored *home;
  Anchored() : value(0), home(this) {}
  Anchored &operator=(const Anchored &other) {
    if (this != &other)
      value = other.value;
    return *this;
  }
};

static void Test() {
#pragma omp parallel
  {
    Anchored object;
#pragma omp single copyprivate(object)
    object.value = 7;
    EXPECT(object.value == 7 && object.home == &object);
  }
}
