// Linked into programs that run under ThreadSanitizer, with `--wrap` for these
// entries of the OpenMP runtime, so that it sees the races that a loop has.

#include <stdint.h>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-*,misc-use-*)

// The runtime's `sched_type`.
enum {
  StaticChunked = 33,
  Dynamic = 35,
  Auto = 38,
  Ordered = 32,
  Modifiers = 3 << 29
};

// Under `dynamic`, `guided`, `runtime` and `auto`, the first thread may take
// all of a short loop. So the chunks are dealt out in turn.
static int dealt(int Schedule) {
  int Kind = Schedule & ~Modifiers;
  int Offset = Kind > StaticChunked + Ordered ? Ordered : 0;
  return Kind - Offset >= Dynamic && Kind - Offset <= Auto
             ? StaticChunked + Offset
             : Schedule;
}

#define WRAP_DISPATCH(Suffix, Bound, Step)                                     \
  void __real___kmpc_dispatch_init_##Suffix(void *, int, int, Bound, Bound,    \
                                            Step, Step);                       \
  void __wrap___kmpc_dispatch_init_##Suffix(                                   \
      void *Place, int Thread, int Schedule, Bound First, Bound Last,          \
      Step Stride, Step Chunk) {                                               \
    __real___kmpc_dispatch_init_##Suffix(Place, Thread, dealt(Schedule),       \
                                         First, Last, Stride, Chunk);          \
  }

WRAP_DISPATCH(4, int32_t, int32_t)
WRAP_DISPATCH(4u, uint32_t, int32_t)
WRAP_DISPATCH(8, int64_t, int64_t)
WRAP_DISPATCH(8u, uint64_t, int64_t)

// Archer misses the wait for other teams, and would report false races.
void __real___kmpc_push_num_teams(void *, int, int, int);
void __wrap___kmpc_push_num_teams(void *Place, int Thread, int Teams,
                                  int Threads) {
  (void)Teams;
  __real___kmpc_push_num_teams(Place, Thread, 1, Threads);
}

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-*,misc-use-*)
