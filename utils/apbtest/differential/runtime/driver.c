// Calls the kernels of the seeds on the command line, and prints their results.
//
// Each call of a nest is first made of its probe, on roomy arenas. That shows
// whether the call is defined, and which bytes it needs. The kernel then gets
// heap blocks of exactly those bytes with the same contents, and a null pointer
// for each buffer that it does not access.

#include "driver.h"
#include "hash.h"
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { MAX_BUFFERS = 64, REACH = 4 << 20, MAX_ITERATIONS = 200000 };

const long element_sizes[] = {
    [U8] = 1,  [I16] = 2, [I32] = 4, [U32] = 4,  [I64] = 8,
    [U64] = 8, [F32] = 4, [F64] = 8, [INDEX] = 4};

uint64_t scalars;

// Byte offsets; `end` is excluded.
struct span {
  long begin, end;
};

// A buffer during one call. A guest has no storage, and lives in its host's.
struct slot {
  int host;             // Itself, unless it is a guest.
  long shift;           // Of its pointer from the host's, in bytes.
  struct span accessed; // Relative to its pointer.
  char *origin;         // The storage; the spans below are relative to it.
  struct span room, filled, needed;
};

static const struct test *test;
static struct slot slots[MAX_BUFFERS];
static char *arenas;
static jmp_buf rejection;
static long iterations;
static uint64_t salt;

static bool is_empty(struct span span) { return span.begin >= span.end; }

static struct span hull(struct span a, struct span b) {
  if (is_empty(a))
    return b;
  return (struct span){MIN(a.begin, b.begin), MAX(a.end, b.end)};
}

static long round_down(long value, long unit) {
  return value - (value % unit + unit) % unit;
}

static struct span round_out(struct span span, long unit) {
  return (struct span){round_down(span.begin, unit),
                       -round_down(-span.end, unit)};
}

static long element_size(int buffer) {
  return element_sizes[test->buffers[buffer].contents];
}

void observe_integer(long value) { scalars = mix(scalars, value); }
void observe_real(double value) { scalars = mix_real(scalars, value); }

// Gives `span` of a buffer its first contents, which depend on the offset only.
static void fill(int buffer, char *origin, struct span span) {
  long size = element_size(buffer);
  for (long offset = span.begin; offset < span.end; offset += size) {
    uint32_t random = mix(mix(salt, buffer), offset) >> 32;
    int small = (int)(random % 201) - 100;
    void *to = origin + offset;
    switch (test->buffers[buffer].contents) {
    case U8:
      *(unsigned char *)to = random;
      break;
    case I16:
      *(short *)to = small;
      break;
    case I32:
      *(int *)to = small;
      break;
    case U32:
      *(unsigned *)to = random % 8 ? random % 101 : random;
      break;
    case I64:
    case U64:
      *(long *)to = small;
      break;
    case F32:
      *(float *)to = small / 1.3f;
      break;
    case F64:
      *(double *)to = small / 1.3;
      break;
    case INDEX:
      *(int *)to = random % 12;
      break;
    }
  }
}

unsigned long long digest(enum contents contents, const char *origin,
                          long begin, long end) {
  long size = contents == F32 || contents == F64 ? element_sizes[contents] : 1;
  uint64_t hash = 1;
  for (long offset = begin; offset < end; offset += size) {
    const void *from = origin + offset;
    hash = contents == F64   ? mix_real(hash, *(const double *)from)
           : contents == F32 ? mix_real(hash, *(const float *)from)
                             : mix(hash, *(const unsigned char *)from);
  }
  return hash;
}

void reject(void) { longjmp(rejection, 1); }

void tick(void) {
  if (++iterations > MAX_ITERATIONS)
    reject();
}

long within(long columns, long column) {
  if (column < 0 || column >= columns)
    reject();
  return column;
}

// Makes `span` of a buffer part of its host's storage.
static void require(const struct slot *slot, struct span span) {
  struct slot *host = &slots[slot->host];
  // The pointer itself must point into the storage, or just past it.
  span = (struct span){MIN(span.begin, 0) + slot->shift,
                       MAX(span.end, 0) + slot->shift};
  span = round_out(span, element_size(slot->host));
  if (span.begin < host->room.begin || span.end > host->room.end)
    reject();
  host->needed = hull(host->needed, span);
  struct span old = host->filled;
  if (is_empty(old))
    old = (struct span){span.begin, span.begin};
  fill(slot->host, host->origin, (struct span){span.begin, old.begin});
  fill(slot->host, host->origin, (struct span){old.end, span.end});
  host->filled = hull(old, span);
}

void *touch(int buffer, long unit, const void *element, long size) {
  struct slot *slot = &slots[buffer];
  long offset = (uintptr_t)element - (uintptr_t)slots[slot->host].origin -
                (uintptr_t)slot->shift;
  if (offset < -REACH || offset > REACH)
    reject();
  struct span span = {offset, offset + size};
  if (span.begin < slot->accessed.begin || span.end > slot->accessed.end) {
    slot->accessed = hull(slot->accessed, span);
    require(slot, round_out(span, unit));
  }
  return (void *)element;
}

// Gives each buffer an arena of its own, or its global object.
static void separate(void) {
  for (int i = 0; i < test->buffer_count; i++) {
    const struct buffer *buffer = &test->buffers[i];
    struct slot *slot = &slots[i];
    *slot = (struct slot){.host = i,
                          .origin = arenas + (2L * i + 1) * REACH,
                          .room = {-REACH, REACH}};
    if (buffer->object) {
      slot->origin = buffer->object;
      slot->room = slot->filled = (struct span){0, buffer->object_size};
      fill(i, slot->origin, slot->room);
    }
  }
}

static void invoke(const struct call *call, bool probing) {
  void *pointers[MAX_BUFFERS];
  for (int i = 0; i < test->buffer_count; i++) {
    const struct slot *slot = &slots[i];
    bool used = probing || !is_empty(slot->accessed);
    pointers[i] = used ? slots[slot->host].origin + slot->shift : NULL;
  }
  iterations = 0;
  scalars = 1;
  test->invoke(probing, call->values, pointers);
}

static bool is_defined(const struct call *call) {
  if (setjmp(rejection))
    return false;
  invoke(call, true);
  return true;
}

// Where the guest goes, given what the probe accessed in disjoint buffers.
static long guest_shift(const struct call *call) {
  struct span host = slots[call->host].accessed;
  struct span guest = slots[call->guest].accessed;
  long size = element_size(call->guest);
  switch (call->overlap) {
  case AT_START:
    return host.begin + size - guest.end;
  case AT_END:
    return host.end - size - guest.begin;
  case ADJACENT:
    return host.end - guest.begin;
  default:
    return call->shift * size;
  }
}

static bool lay_out(const struct call *call) {
  separate();
  if (!is_defined(call))
    return false;
  if (call->overlap == DISJOINT)
    return true;
  long shift = guest_shift(call);
  separate();
  slots[call->guest].host = call->host;
  slots[call->guest].shift = shift;
  return is_defined(call);
}

static void run_call(int number) {
  const struct call *call = &test->calls[number];
  salt = mix(test->seed, number + 1000);
  if (!lay_out(call))
    return;
  void *blocks[MAX_BUFFERS] = {0};
  for (int i = 0; i < test->buffer_count; i++) {
    struct slot *slot = &slots[i];
    if (test->buffers[i].object) {
      slot->needed = slot->room;
    } else if (!is_empty(slot->needed)) {
      blocks[i] = malloc(slot->needed.end - slot->needed.begin);
      slot->origin = (char *)blocks[i] - slot->needed.begin;
    }
    fill(i, slot->origin, slot->needed);
  }
  invoke(call, false);
  printf("call %d: scalars %llx, buffers", number, (unsigned long long)scalars);
  for (int i = 0; i < test->buffer_count; i++) {
    const struct slot *slot = &slots[i];
    printf(" %llx", digest(test->buffers[i].contents, slot->origin,
                           slot->needed.begin, slot->needed.end));
    free(blocks[i]);
  }
  printf("\n");
}

int main(int argc, char **argv) {
  arenas = mmap(NULL, 2L * REACH * MAX_BUFFERS, PROT_READ | PROT_WRITE,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (arenas == MAP_FAILED) {
    perror("mmap");
    return 1;
  }
  for (int i = 1; i < argc; i++) {
    for (test = tests; test->seed >= 0 && test->seed != atol(argv[i]); test++)
      continue;
    if (test->seed < 0 || test->buffer_count > MAX_BUFFERS) {
      fprintf(stderr, "cannot run seed %s\n", argv[i]);
      return 1;
    }
    printf("seed %ld\n", test->seed);
    if (test->run)
      test->run();
    for (int number = 0; number < test->call_count; number++)
      run_call(number);
    printf("end\n");
    fflush(stdout);
  }
}
