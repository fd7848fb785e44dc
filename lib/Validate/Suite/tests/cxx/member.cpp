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
      EXPECT((sum += i) < 10000);
  }
};

static void Test() {
  Adder adder = {10000};
  adder.add();
  EXPECT(adder.sum == 10000 + N * (N - 1) / 2);
}
