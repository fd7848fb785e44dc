// Each thread's copy is made by the default constructor, and destroyed.
// standard: OpenMP 3.0
// section: 2.21.4.3
// cross-check: private(object) => shared(object)

#include "validate.h"

static int Made, Destroyed;

struct Counted {
  int value;
  Counted() : value(5) { bump(&Made); }
  ~Counted() { bump(&Destroyed); }
};

static void Test() {
  Counted object;
  object.value = Made = Destroyed = 0;
#pragma omp parallel private(object)
  EXPECT(object.value == 5);
  EXPECT(Made >= team() && Destroyed == Made);
}
