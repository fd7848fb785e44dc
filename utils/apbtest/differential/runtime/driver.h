// What the generated part of the driver shares with driver.c.

#ifndef DRIVER_H
#define DRIVER_H

#include "prelude.h"
#include <stdbool.h>

enum contents { U8, I16, I32, U32, I64, U64, F32, F64, INDEX };

extern const long element_sizes[];

// The hash of the bytes from `origin + begin` to before `origin + end`.
unsigned long long digest(enum contents contents, const char *origin,
                          long begin, long end);

struct buffer {
  enum contents contents;
  void *object; // A global array or scalar; null for memory behind a pointer.
  long object_size;
};

// Where a call's guest buffer lies in its host buffer.
enum overlap {
  DISJOINT,
  SHIFTED,  // The guest's pointer is `shift` elements past the host's.
  AT_START, // The guest's last accessed element is the host's first.
  AT_END,   // The guest's first accessed element is the host's last.
  ADJACENT, // The guest's first accessed element follows the host's last.
};

struct call {
  long values[12]; // One for each parameter.
  enum overlap overlap;
  int host, guest;
  long shift;
};

#define ADAPTER(name)                                                          \
  static void name(bool probing, const long *values, void *const *pointers)

struct test {
  void (*invoke)(bool probing, const long *values, void *const *pointers);
  long seed;
  const struct buffer *buffers;
  int buffer_count;
  const struct call *calls;
  int call_count;
  void (*run)(void); // A form has only this and `seed`; see forms.h.
};

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define TEST(n)                                                                \
  {invoke_##n, n, buffers_##n, COUNT(buffers_##n), calls_##n, COUNT(calls_##n)}

// Ends with a negative `seed`.
extern const struct test tests[];

// Kernels that APB left alone are not linked, and not asked for.
#define OPTIONAL __attribute__((weak))

// The probes call these. Each may reject the call as undefined or endless.
_Noreturn void reject(void);
void tick(void);
long within(long columns, long column);
void *touch(int buffer, long unit, const void *element, long size);

// `element` of `buffer`, which is allocated in whole rows of `unit` bytes.
#define AT(buffer, unit, element)                                              \
  (*(__typeof__(element) *)touch(buffer, unit, &(element), sizeof(element)))

#endif
