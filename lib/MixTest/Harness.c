/* Executes mixes. Run.cpp adds the threads and the two tables below, and writes
   the file of jobs that main() reads. Each run of a test has memory of its own,
   so the threads need not wait between runs: they only try to keep in step. */

#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MostThreads = 16, MostPieces = 1024, Batch = 4000 };

typedef unsigned __int128 Value;
typedef void Piece(void);
typedef void Body(char *memory, Piece *const *pieces, Value *results);

extern Piece *const all_pieces[];
extern Body *const all_bodies[];

/* The operators are numbered as in Code.h. */
static inline __attribute__((always_inline)) Value apply(int op, Value a,
                                                         Value b) {
  switch (op) {
  case 0:
    return a + b;
  case 1:
    return a - b;
  case 2:
    return a * b;
  case 3:
    return a & b;
  case 4:
    return a | b;
  case 5:
    return a ^ b;
  case 6:
    return a & ~b;
  case 7:
    return ~(a & b);
  case 8:
    return b < 128 ? a << b : 0;
  case 9:
    return b < 128 ? a >> b : 0;
  case 10:
    return a == b;
  case 11:
    return a < b;
  case 12:
    return (__int128)a < (__int128)b;
  case 13:
    return (__int128)(a << (128 - b)) >> (128 - b);
  default:
    return b;
  }
}

static struct thread {
  pthread_t id;
  Body *body;
  Piece *pieces[MostPieces];
  size_t result_count;
  Value *results;
  _Alignas(128) volatile size_t reached;
} threads[MostThreads];
static size_t thread_count, run_count, memory_size;
static char *memory;
static FILE *jobs;
static cpu_set_t processors;
static pthread_barrier_t start;

static void require(int holds, const char *what) {
  if (!holds) {
    fprintf(stderr, "cannot %s\n", what);
    exit(1);
  }
}

static size_t next(void) {
  size_t number;
  require(fscanf(jobs, "%zu", &number) == 1, "read the jobs");
  return number;
}

static void *allocate(size_t size) {
  void *block = aligned_alloc(128, (size / 128 + 1) * 128);
  require(block != NULL, "allocate memory");
  return memset(block, 0, size);
}

/* Gives up on threads that are not running. */
static int await_others(size_t run, unsigned patience) {
  for (size_t each = 0; each < thread_count; each++)
    while (threads[each].reached <= run)
      if (patience-- == 0)
        return 0;
  return 1;
}

/* Left alone, threads as short as these would share one processor. */
static void move_to_processor(size_t turn) {
  turn %= CPU_COUNT(&processors);
  int number = 0;
  while (!CPU_ISSET(number, &processors) || turn-- > 0)
    number++;
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(number, &one);
  require(!sched_setaffinity(0, sizeof one, &one), "choose a processor");
}

static void *work(void *argument) {
  struct thread *self = argument;
  size_t next_wait = 0;
  unsigned random = self - threads;
  move_to_processor(self - threads);
  pthread_barrier_wait(&start);
  for (size_t run = 0; run < run_count; run++) {
    self->reached = run + 1;
    if (run >= next_wait && !await_others(run, run ? 2000 : 100000))
      next_wait = run + 256;
    random = random * 1664525 + 1013904223;
    for (volatile unsigned delay = random >> 24; delay > 0; delay--)
      ;
    self->body(memory + run * memory_size, self->pieces,
               self->results + run * self->result_count);
  }
  return NULL;
}

static void run_batch(const char *initial) {
  for (size_t run = 0; run < run_count; run++)
    memcpy(memory + run * memory_size, initial, memory_size);
  for (size_t each = 0; each < thread_count; each++)
    threads[each].reached = 0;
  pthread_barrier_init(&start, NULL, thread_count);
  for (size_t each = 1; each < thread_count; each++)
    require(!pthread_create(&threads[each].id, NULL, work, &threads[each]),
            "start a thread");
  work(&threads[0]);
  for (size_t each = 1; each < thread_count; each++)
    pthread_join(threads[each].id, NULL);
  pthread_barrier_destroy(&start);
}

/* Rows of a count and then an outcome. */
struct histogram {
  Value *cells;
  size_t rows, width;
};

static void count(struct histogram *in, const Value *outcome) {
  size_t size = (in->width - 1) * sizeof(Value), row = 0;
  while (row < in->rows &&
         memcmp(in->cells + row * in->width + 1, outcome, size))
    row++;
  if (row == in->rows) {
    in->cells = realloc(in->cells, ++in->rows * in->width * sizeof(Value));
    require(in->cells != NULL, "allocate memory");
    in->cells[row * in->width] = 0;
    memcpy(in->cells + row * in->width + 1, outcome, size);
  }
  in->cells[row * in->width]++;
}

static void run_job(size_t job, FILE *out) {
  size_t left = next(), most = left < Batch ? left : Batch, width = 1;
  thread_count = next();
  for (struct thread *each = threads; each < threads + thread_count; each++) {
    each->body = all_bodies[next()];
    width += each->result_count = next();
    each->results = allocate(most * each->result_count * sizeof(Value));
    size_t piece_count = next();
    require(piece_count <= MostPieces, "hold so many operations");
    for (size_t piece = 0; piece < piece_count; piece++)
      each->pieces[piece] = all_pieces[next()];
  }
  memory_size = next();
  memory = allocate(most * memory_size);
  char *initial = allocate(memory_size);
  size_t element_count = next();
  struct {
    size_t offset, size;
  } *elements = allocate(element_count * sizeof *elements);
  for (size_t each = 0; each < element_count; each++) {
    elements[each].offset = next();
    elements[each].size = next();
    for (size_t byte = 0; byte < elements[each].size; byte++)
      initial[elements[each].offset + byte] = next();
  }

  struct histogram seen = {NULL, 0, width + element_count};
  Value *outcome = allocate(seen.width * sizeof(Value));
  for (; left > 0; left -= run_count) {
    run_count = left < most ? left : most;
    run_batch(initial);
    for (size_t run = 0; run < run_count; run++) {
      Value *to = outcome;
      for (struct thread *each = threads; each < threads + thread_count; each++)
        for (size_t result = 0; result < each->result_count; result++)
          *to++ = each->results[run * each->result_count + result];
      for (size_t each = 0; each < element_count; each++)
        memcpy(to++, memory + run * memory_size + elements[each].offset,
               elements[each].size);
      count(&seen, outcome);
    }
  }
  for (size_t row = 0; row < seen.rows; row++) {
    fprintf(out, "%zu", job);
    for (size_t column = 0; column < seen.width; column++) {
      Value cell = seen.cells[row * seen.width + column];
      unsigned long long high = cell >> 64, low = cell;
      high ? fprintf(out, " 0x%llx%016llx", high, low)
           : fprintf(out, " %llu", low);
    }
    fputc('\n', out);
  }
  for (size_t each = 0; each < thread_count; each++)
    free(threads[each].results);
  free(seen.cells);
  free(outcome);
  free(elements);
  free(initial);
  free(memory);
}

int main(void) {
  FILE *out = fopen("outcomes", "w");
  jobs = fopen("jobs", "r");
  require(jobs && out, "open the jobs and outcomes");
  require(!sched_getaffinity(0, sizeof processors, &processors),
          "list the processors");
  for (size_t job = 0, job_count = next(); job < job_count; job++)
    run_job(job, out);
  require(!fclose(out), "write the outcomes");
  return 0;
}
