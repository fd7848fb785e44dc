// What every generated kernel may use. It is copied into the kernels' file, so
// that APB is free to annotate these functions too.

#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

// Mixes two unsigned variables with 1,600 instructions.
#define TIMES4(code) code code code code
#define STIR(x, y)                                                             \
  TIMES4(TIMES4(TIMES4(TIMES4(x = x * 5 + (y >> 3); y ^= x + 7;)               \
                           x ^= y >> 5; y = y * 3 + x + 1;)))

#ifdef __cplusplus
extern "C" {
#endif
// Add a scalar to the results of a call.
void observe_integer(long value);
void observe_real(double value);
#ifdef __cplusplus
}
#endif

static inline long clamp(long i, long size) { return i < size ? i : size - 1; }

static inline int scramble(unsigned x) { return (x * 2654435761u) >> 25; }

static inline double blend(double a, double b) { return 0.25 * a + 0.75 * b; }

static inline double mean_with_next(const double *p) {
  return (p[0] + p[1]) / 2;
}

static inline void put(double *to, double value) { *to = value; }

static inline void add_to(long *sum, long value) { *sum += value; }
