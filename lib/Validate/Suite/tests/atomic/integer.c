// No update of an integer is lost.
// standard: OpenMP 2.0
// section: 2.19.7
// cross-check: #pragma omp atomic => ;; *x += operand => *x = opaque(*x) + operand
// variant and: += => &= ;; + operand => & operand ;; == 17 => == 0 ;; 1 + me() => 13 - 11 * me()
// variant or: += => |= ;; + operand => | operand ;; *x = 14 => *x = 12 ;; == 17 => == 15
// variant xor: += => ^= ;; + operand => ^ operand ;; == 17 => == 13
// variant shift-left: += => <<= ;; + operand => << operand ;; == 17 => == 112
// variant shift-right: += => >>= ;; + operand => >> operand ;; == 17 => == 1
// variant char: int *x = (int *) => signed char *x = (signed char *)
// variant increment: *x += operand => ++*x ;; + operand => + 1 ;; int operand = 1 + me(); => ;; == 17 => == 16

#include "validate.h"

static void Test(void) {
  int *x = (int *)contested_memory();
  *x = 14;
#pragma omp parallel num_threads(2)
  {
    int operand = 1 + me();
    start_update();
#pragma omp atomic
    *x += operand;
    end_update();
  }
  EXPECT(*x == 17);
}
