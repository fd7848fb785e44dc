// Lays out, fills and prints the arrays of a form's call.
//
// A form has no probe. It states its arrays' lengths, and is defined for all
// contents and overlaps that this file produces.

#include "forms.h"
#include "hash.h"

enum { MAX_ARRAYS = 32 };

// An array's storage. A guest has none, and lives in its host's.
struct block {
  char *start;
  long length;
};

static const struct input *input;
static const struct array *arrays; // Null between calls.
static int array_count, call_number;
static struct block blocks[MAX_ARRAYS];
static void *pointers[MAX_ARRAYS];
static uint64_t salt;

static long draw(int array, long key, long limit) {
  return (mix(mix(salt, array), key) >> 20) % limit;
}

static long gcd(long a, long b) { return b ? gcd(b, a % b) : a; }

// One array in four stays harmless, so that each guard gets to fail alone.
static enum order order_of(int array) {
  return input->order > SHUFFLED && !draw(array, -1, 4) ? SORTED : input->order;
}

static long shuffled(int array, long at, long limit) {
  long factor = 1 + draw(array, -2, limit);
  while (gcd(factor, limit) != 1)
    factor++;
  return (at * factor + draw(array, -3, limit)) % limit;
}

static long index_at(int array, long at, long count, long limit) {
  switch (order_of(array)) {
  case SORTED:
    return at % limit;
  case SHUFFLED:
    return shuffled(array, at, limit);
  case ONE_TWICE:
    at = at == count - 1 ? draw(array, -4, 2) * draw(array, -5, count) : at;
    return draw(array, -6, 2) ? at % limit : shuffled(array, at, limit);
  case ALL_SAME:
    return limit - 1;
  case OVERLAPPING:
    return at / 2 % limit;
  default:
    return draw(array, at, limit);
  }
}

static long offset_at(int array, long at, long count) {
  long start = 3 * at + draw(array, at, 4);
  switch (order_of(array)) {
  case SORTED:
  case SHUFFLED:
    return start;
  case ONE_TWICE:
    return at == count / 2 ? MAX(start - 8, 0) : start;
  case ALL_SAME:
    return 2;
  case OVERLAPPING:
    return at % 2 * 3;
  default:
    return MAX(start - draw(array, at + count, 12), 0);
  }
}

long row_start(int table, long row, long count, long width) {
  if (order_of(table) == OVERLAPPING)
    return row * MAX(width - 1, 0);
  return index_at(table, row, count, count) * width;
}

long longest(const long *lengths, int count) {
  long most = lengths[0];
  for (int i = 1; i < count; i++)
    most = MAX(most, lengths[i]);
  return most;
}

static long integer_at(int array, long at, long count) {
  const struct array *shape = &arrays[array];
  long most = shape->element == U8 ? 255 : shape->limit;
  if (shape->meaning == INDICES)
    return index_at(array, at, count, MAX(MIN(shape->limit, most + 1), 1));
  if (shape->meaning == OFFSETS)
    return MIN(offset_at(array, at, count), MIN(shape->limit, most));
  switch (input->spread) {
  case TIES:
    return draw(array, at, 3) - draw(array, -7, 3);
  case RISING:
    return at * 200 / count - 100;
  case EQUAL:
    return draw(array, -7, 3) * 100 - 100;
  default:
    return draw(array, at, 201) - 100;
  }
}

static double real_at(int array, long at, long count) {
  if (input->spread == NANS && !draw(array, at + count, at ? 5 : 2))
    return NAN;
  long value = integer_at(array, at, count);
  return value == 0 && draw(array, at + count, 2) ? -0.0 : value / 1.3;
}

static void fill(int array) {
  void *to = blocks[array].start;
  long count = blocks[array].length;
  enum contents element = arrays[array].element;
  for (long at = 0; at < count; at++) {
    if (element == F64)
      ((double *)to)[at] = real_at(array, at, count);
    else if (element == F32)
      ((float *)to)[at] = real_at(array, at, count);
    else if (element == U8)
      ((unsigned char *)to)[at] = integer_at(array, at, count);
    else if (element == I32 || element == U32)
      ((int *)to)[at] = integer_at(array, at, count);
    else
      ((long *)to)[at] = integer_at(array, at, count);
  }
}

static long guest_shift(void) {
  long host = arrays[input->host].length, guest = arrays[input->guest].length;
  switch (input->overlap) {
  case AT_START:
    return 1 - guest;
  case AT_END:
    return host - 1;
  case ADJACENT:
    return host;
  default:
    return input->shift;
  }
}

// Whether the guest can go where the input wants it.
static bool has_guest(void) {
  const struct array *host = &arrays[input->host];
  long length = arrays[input->guest].length, shift = guest_shift();
  if (input->overlap == DISJOINT || host->length <= 0 || length <= 0)
    return false;
  return !host->object || (shift >= 0 && shift + length <= host->length);
}

static void allocate(int array, long begin, long end) {
  long size = element_sizes[arrays[array].element];
  char *object = arrays[array].object;
  blocks[array].start = object ? object : malloc((end - begin) * size);
  blocks[array].length = end - begin;
  pointers[array] = blocks[array].start - begin * size;
  if (arrays[array].meaning != POINTERS)
    fill(array);
}

// A kernel that exits has printed why. What it left in memory is not compared.
static void report_exit(void) {
  if (arrays)
    printf("exited\nend\n");
}

void **begin_call(long seed, int number, const struct input *new_input,
                  const struct array *new_arrays, int count) {
  if (!input)
    atexit(report_exit);
  input = new_input;
  arrays = new_arrays;
  array_count = count;
  call_number = number;
  salt = mix(seed, number + 1000);
  scalars = 1;
  int guest = has_guest() ? input->guest : -1;
  long shift = guest_shift();
  for (int i = 0; i < count; i++) {
    blocks[i] = (struct block){0};
    pointers[i] = NULL;
    if (guest >= 0 && i == input->host)
      allocate(i, MIN(shift, 0),
               MAX(arrays[i].length, shift + arrays[guest].length));
    else if (i != guest && arrays[i].length >= 0)
      allocate(i, 0, arrays[i].length);
  }
  if (guest >= 0)
    pointers[guest] = (char *)pointers[input->host] +
                      shift * element_sizes[arrays[guest].element];
  return pointers;
}

void end_call(void) {
  printf("call %d: scalars %llx, arrays", call_number,
         (unsigned long long)scalars);
  for (int i = 0; i < array_count; i++) {
    enum contents element = arrays[i].element;
    long bytes = blocks[i].length * element_sizes[element];
    if (arrays[i].meaning != POINTERS)
      printf(" %llx", digest(element, blocks[i].start, 0, bytes));
    if (!arrays[i].object)
      free(blocks[i].start);
  }
  printf("\n");
  arrays = NULL;
}
