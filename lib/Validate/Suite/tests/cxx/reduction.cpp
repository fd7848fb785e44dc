// A declared reduction uses a class's constructor and operator.
// standard: OpenMP 4.0
// section: 2.21.5.7
// cross-check: reduction(+ : total) => firstprivate(total)
// variant explicit: Money(int amount) => explicit Money(int amount)

#include "validate.h"

struct Money {
  int cents;
  Money(int amount) : cents(amount) {}
  void operator+=(const Money &other) { cents += other.cents; }
};
#pragma omp declare reduction(+ : Money : omp_out += omp_in) initializer(omp_priv(0))

static void Test() {
  Money total(3);
#pragma omp parallel for reduction(+ : total)
  for (int i = 0; i < N; i++)
    total += Money(i);
  EXPECT(total.cents == 3 + N * (N - 1) / 2);
}
