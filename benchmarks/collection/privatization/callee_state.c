// Random walks from a generator with global state, and a count of palindromes
// by a function with a static buffer. The loops write both only through their
// callees.

#include "bench.h"

static unsigned state;
// cpu: #pragma omp threadprivate(state)

static void seed(unsigned key) { state = scramble(key); }

static int random_step(void) {
  state = state * 1664525U + 1013904223U;
  return state >> 31 ? 1 : -1;
}

static int walk(int steps) {
  int position = 0;
  // all: sequential: each call advances state
  for (int s = 0; s < steps; s++)
    position += random_step();
  return position;
}

static int reversed(int number) {
  static int digits[10];
  // cpu: #pragma omp threadprivate(digits)
  int count = 0, result = 0;
  // all: sequential: each digit comes from the quotient before
  for (; number > 0; number /= 10)
    digits[count++] = number % 10;
  // all: sequential: each digit shifts the result so far
  for (int d = 0; d < count; d++)
    result = 10 * result + digits[d];
  return result;
}

int main(int argc, char **argv) {
  int walkers = input_size(argc, argv, 501, 1000001);
  int steps = input_size(argc, argv, 51, 501);
  int limit = input_size(argc, argv, 999, 9999999);

  double squares = 0;
  // cpu: #pragma omp parallel for reduction(+ : squares)
  // simd gpu: sequential: the callees write state, which no clause can copy
  for (int w = 0; w < walkers; w++) {
    seed(w);
    double distance = walk(steps);
    squares += distance * distance;
  }
  report("mean square", squares / walkers);
  check(fabs(squares / walkers / steps - 1) < 0.2,
        "the mean square distance is near the number of steps");

  int farthest = 0;
  seed(0);
  // all: sequential: each walk continues from the state that the last one left
  for (int w = 0; w < 9; w++) {
    int distance = abs(walk(steps));
    if (distance > farthest)
      farthest = distance;
  }
  report("farthest", farthest);

  int palindromes = 0;
  // cpu: #pragma omp parallel for reduction(+ : palindromes)
  // simd gpu: sequential: the callee writes digits, which no clause can copy
  for (int number = 1; number <= limit; number++)
    palindromes += reversed(number) == number;
  report("palindromes", palindromes);
  check(palindromes == input_size(argc, argv, 9 + 9 + 90, 2 * 999 + 9000),
        "the count of palindromes has its closed form");
  return 0;
}
