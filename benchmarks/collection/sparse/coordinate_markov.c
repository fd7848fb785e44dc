// Advances a Markov chain whose transitions are a list of coordinates. Many
// entries add to the same state.

#include "bench.h"

#define EXITS 4

struct entry {
  int source, destination;
  double probability;
};

static void advance(int states, int count, const struct entry *entries,
                    const double *now, double *next) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  for (int s = 0; s < states; s++)
    next[s] = 0;

  // With -fopenmp-simd, Clang ignores atomic but honours ordered.
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  for (int e = 0; e < count; e++) {
    double flow = entries[e].probability * now[entries[e].source];
    // cpu gpu: #pragma omp atomic
    // simd: #pragma omp ordered simd
    next[entries[e].destination] += flow;
  }
}

int main(int argc, char **argv) {
  int states = input_size(argc, argv, 53, 100003);
  int steps = input_size(argc, argv, 2, 400);
  int count = EXITS * states;
  struct entry *entries = allocate(count, sizeof *entries);
  double *p = allocate(states, sizeof *p);
  double *q = allocate(states, sizeof *q);

  // A state's exits have the probabilities 0.1, 0.2, 0.3 and 0.4. The first
  // leads to the next state, so that no state is ever empty.
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : entries[0 : count])
  for (int e = 0; e < count; e++) {
    int source = e / EXITS, rank = e % EXITS;
    entries[e].source = source;
    entries[e].destination =
        rank == 0 ? (source + 1) % states : (int)(scramble(e) % states);
    entries[e].probability = (rank + 1) / 10.0;
  }

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : p[0 : states])
  for (int s = 0; s < states; s++)
    p[s] = 1.0 / states;

  // gpu: #pragma omp target data map(to : entries[0 : count])
  // gpu:     map(tofrom : p[0 : states]) map(alloc : q[0 : states])
  // all: sequential: each step advances the distribution of the step before
  for (int step = 0; step < steps; step++) {
    advance(states, count, entries, p, q);
    advance(states, count, entries, q, p);
  }

  double total = 0, entropy = 0;
  // cpu: #pragma omp parallel for reduction(+ : total, entropy)
  // simd: #pragma omp simd reduction(+ : total, entropy)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : total, entropy) map(to : p[0 : states])
  for (int s = 0; s < states; s++) {
    total += p[s];
    entropy -= p[s] * log(p[s]);
  }
  report("entropy", entropy);
  check(is_close(total, 1), "the probabilities sum to one");
  free(entries);
  free(p);
  free(q);
  return 0;
}
