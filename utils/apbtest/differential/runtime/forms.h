// What the generated driver of a form shares with forms.c.

#ifndef FORMS_H
#define FORMS_H

#include "driver.h"

enum meaning {
  VALUES,
  INDICES,  // From 0 to below `limit`.
  OFFSETS,  // The starts of rows of about three elements, up to `limit`.
  POINTERS, // The generated driver fills these, with the help of `row_start`.
};

struct array {
  enum contents element;
  enum meaning meaning;
  long length; // Negative for a null pointer.
  long limit;
  void *object; // A global array; null for memory behind a pointer.
};

// Of indices, offsets and rows. The first two are free of conflicts.
enum order { SORTED, SHUFFLED, ONE_TWICE, DUPLICATES, ALL_SAME, OVERLAPPING };

enum spread { RANDOM, TIES, RISING, EQUAL, NANS };

struct input {
  long n, m, flag;
  enum order order;
  enum spread spread;
  enum overlap overlap;
  int host, guest;
  long shift;
};

// Allocates and fills the arrays of a call, and gives their addresses.
void **begin_call(long seed, int number, const struct input *input,
                  const struct array *arrays, int count);

// Prints the results, and frees the arrays.
void end_call(void);

// Where a row of the array of pointers `table` starts, among `count * width`
// elements.
long row_start(int table, long row, long count, long width);

// The largest of some lengths.
#define LONGEST(...)                                                           \
  longest((const long[]){__VA_ARGS__}, COUNT(((long[]){__VA_ARGS__})))
long longest(const long *lengths, int count);

#define FORM(n) {.seed = n, .run = run_##n}

#endif
