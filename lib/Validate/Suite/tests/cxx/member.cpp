// A member function can reduce into a data member.
// standard: OpenMP 4.5
// section: 2.21.5.4
// cross-check: reduction(+ : sum) => firstprivate(sum)

#include "validate.h"

struct Adder {
  int sum;
  void add() {
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < N; i++)
      sum += i;
  }
};

static void Test() {
  Adder adder = {3};
  adder.add();
  EXPECT(adder.sum == 3 + N * (N - 1) / 2);
}
