// Each copy is made by the copy constructor, and destroyed.
// standard: OpenMP 3.0
// section: 2.21.4.4
// cross-check: firstprivate(object) => private(object)
// variant task: #pragma omp parallel => #pragma omp task
// variant teams: #pragma omp parallel => #pragma omp teams num_teams(2) ;; OpenMP 3.0 => OpenMP 5.0

#include "validate.h"

static int Copies, Destroyed;

struct Counted {
  int value;
  bool is_copy;
  Counted() : value(0), is_copy(false) {}
  Counted(const Counted &other) : value(other.value), is_copy(true) { bump(&Copies); }
  ~Counted() { bump(&Destroyed); }
};

static void Test() {
  Counted object;
  object.value = 7;
  Copies = Destroyed = 0;
#pragma omp parallel firstprivate(object)
  EXPECT(object.is_copy && object.value == 7);
#pragma omp taskwait
  EXPECT(Copies > 0 && Destroyed == Copies);
}
