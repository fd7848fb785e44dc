// What a test may use. Nothing here relies on the constructs under test:
// threads are ordered with the compiler's atomic built-ins, and wait by sleeping.

#ifndef VALIDATE_H
#define VALIDATE_H

#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>
#ifdef _OPENMP
#include <omp.h>
#endif

// A compiler that does not know a directive must not seem to miscompile it.
#pragma GCC diagnostic error "-Wunknown-pragmas"

// The usual trip count. It is prime, so that no team divides it evenly.
enum { N = 101 };

// Fails this run, which goes on. Any thread of the host may use it.
#define EXPECT(condition) ((condition) ? (void)0 : note_failure(__LINE__, #condition))

// Makes the test unsupported, unless the implementation has what it needs.
#define REQUIRE(condition, need) ((condition) ? (void)0 : give_up(need))

// Reads an int from memory, so that the optimizer cannot choose an unset one's value.
#define PEEK(variable) (*(volatile int *)&(variable))

static int failed_line, meeting_arrivals, meeting_number, fresh_values;
static const char *failed_condition;

// Adds 1 atomically, and gives the old value.
static inline int bump(int *counter) { return __atomic_fetch_add(counter, 1, __ATOMIC_SEQ_CST); }

static inline int load(const int *counter) { return __atomic_load_n(counter, __ATOMIC_SEQ_CST); }

static inline void note_failure(int line, const char *condition) {
  int none = 0;
  if (__atomic_compare_exchange_n(&failed_line, &none, line, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
    failed_condition = condition;
}

// Gives whether this run has failed.
static inline int report_failure(void) {
  if (failed_line)
    printf("validate: failed: line %d: expected %s\n", failed_line, failed_condition);
  return failed_line != 0;
}

static inline void give_up(const char *need) {
  int status = report_failure();
  printf("validate: unsupported: it needs %s\n", need);
  fflush(stdout);
  _exit(status);
}

// A positive value that no earlier run has left in memory.
static inline int fresh(void) { return 100003 + 1009 * (bump(&fresh_values) % 10000); }

// The same value, but not one that the compiler knows.
static inline int opaque(int value) {
  volatile int hidden = value;
  return hidden;
}

// Naps are counted, not seconds, so a busy machine makes a wait longer.
static inline int nap_until(const int *counter, int value, int naps, long nanoseconds) {
  struct timespec nap = {0, nanoseconds};
  while (load(counter) < value && naps-- > 0)
    nanosleep(&nap, NULL);
  return load(counter) >= value;
}

// Waits for what should happen, for half a second or more. Gives whether it did.
static inline int await(const int *counter, int value) {
  return nap_until(counter, value, 20, 50000) || nap_until(counter, value, 250, 2000000);
}

// Gives what should not happen a few milliseconds to do so. Gives whether it did.
static inline int linger(const int *counter, int value) {
  return nap_until(counter, value, 4, 500000);
}

// A barrier for so many threads or tasks. It fails nothing if they do not all come.
static inline void meet(int count) {
  int number = load(&meeting_number);
  if (bump(&meeting_arrivals) + 1 < count) {
    await(&meeting_number, number + 1);
    return;
  }
  __atomic_store_n(&meeting_arrivals, 0, __ATOMIC_SEQ_CST);
  bump(&meeting_number);
}

#ifdef _OPENMP
static inline int me(void) { return omp_get_thread_num(); }

// The size of the current team, or outside any region, of the next.
static inline int team(void) {
  return omp_get_level() > 0 ? omp_get_num_threads() : omp_get_max_threads();
}

// Forces a lost update, even on one core. Two threads each update contested
// memory between start_update and end_update. Thread 0's store faults, and
// waits there for thread 1's whole update. An atomic update then starts again;
// any other stores a stale value.
static char *contested_page;
static size_t page_size;
static int stalled_stores, finished_updates;

static inline void stall_store(int number, siginfo_t *fault, void *context) {
  (void)context;
  if ((size_t)fault->si_addr - (size_t)contested_page >= page_size) {
    signal(number, SIG_DFL);
    return;
  }
  mprotect(contested_page, page_size, PROT_READ | PROT_WRITE);
  bump(&stalled_stores);
  await(&finished_updates, 1);
}

static inline void *contested_memory(void) {
  static struct sigaction action;
  page_size = (size_t)sysconf(_SC_PAGESIZE);
  if (!contested_page)
    REQUIRE(posix_memalign((void **)&contested_page, page_size, page_size) == 0, "more memory");
  action.sa_sigaction = stall_store;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &action, NULL);
  stalled_stores = finished_updates = 0;
  return contested_page;
}

static inline void start_update(void) {
  if (me() == 0)
    mprotect(contested_page, page_size, PROT_READ);
  else
    await(&stalled_stores, 1);
}

static inline void end_update(void) { bump(&finished_updates); }

// A device may share the host's memory, and then no copy can be observed.
#define REQUIRE_DEVICE_MEMORY(variable)                                                            \
  REQUIRE(omp_get_num_devices() > 0 &&                                                             \
              !omp_target_is_present(&(variable), omp_get_default_device()),                       \
          "a device with memory of its own")
#endif

#endif
