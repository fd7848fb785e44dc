// The original is combined with each thread's part, and none is lost.
// standard: OpenMP 2.0
// section: 2.21.5.4
// cross-check: reduction(+ : x) =>
// variant combined: #pragma omp parallel => ;; omp for => omp parallel for
// variant minus: (+ : => (- : ;; a + b => a - b
// variant times: (+ : => (* : ;; a + b => a * b ;; rest = 2 => rest = -1
// variant and: (+ : => (& : ;; a + b => a & b ;; rest = 2 => rest = 15
// variant or: (+ : => (| : ;; a + b => a | b
// variant xor: (+ : => (^ : ;; a + b => a ^ b
// variant logical-and: (+ : => (&& : ;; a + b => a && b ;; first = 5 => first = 0
// variant logical-or: (+ : => (|| : ;; a + b => a || b ;; x = 6 => x = 0 ;; rest = 2 => rest = 0
// variant max: (+ : => (max : ;; a + b => a > b ? a : b ;; x = 6, first = 5, rest = 2 => x = -9, first = -2, rest = -5 ;; OpenMP 2.0 => OpenMP 3.1
// variant min: (+ : => (min : ;; a + b => a < b ? a : b ;; rest = 2 => rest = 8 ;; OpenMP 2.0 => OpenMP 3.1

#include "validate.h"

static int Combine(int a, int b) { return a + b; }

static void Test(void) {
  int x = 6, first = 5, rest = 2, n = team(), expected = x;
  for (int i = 0; i < n; i++)
    expected = Combine(expected, i == 0 ? first : rest);
#pragma omp parallel
#pragma omp for schedule(static, 1) reduction(+ : x)
  for (int i = 0; i < n; i++) {
    // Were x shared, the others would overwrite the first thread's part.
    int seen = PEEK(x);
    meet(n);
    if (i == 0)
      PEEK(x) = Combine(seen, first);
    meet(n);
    if (i != 0)
      PEEK(x) = Combine(seen, rest);
  }
  EXPECT(x == expected);
}
