// Monte Carlo estimates with known answers: pi from counter-based numbers and
// from one stream, and the spread of random walks that each have a stream.

#include "bench.h"

#define PI 3.14159265358979323846

// Marsaglia's xorshift generator. The state must not be zero.
static double draw(unsigned *state) {
  *state ^= *state << 13;
  *state ^= *state >> 17;
  *state ^= *state << 5;
  return *state / 4294967296.0;
}

static double pi_from_counter(int samples) {
  int hits = 0;
  // cpu: #pragma omp parallel for reduction(+ : hits)
  // simd: #pragma omp simd reduction(+ : hits)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : hits)
  for (int i = 0; i < samples; i++) {
    double x = noise(2 * i), y = noise(2 * i + 1);
    if (x * x + y * y < 1)
      hits++;
  }
  return 4.0 * hits / samples;
}

static double pi_from_stream(int samples) {
  unsigned state = 2463534242U;
  int hits = 0;
  // all: sequential: the generator's state is carried
  for (int i = 0; i < samples; i++) {
    double x = draw(&state);
    double y = draw(&state);
    if (x * x + y * y < 1)
      hits++;
  }
  return 4.0 * hits / samples;
}

static void walk(int walkers, int steps, int *position) {
  unsigned state;
  int walker, step, place;
  // cpu: #pragma omp parallel for private(state, step, place)
  // simd: #pragma omp simd private(state, step, place)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     private(state, step, place) map(from : position[0 : walkers])
  for (walker = 0; walker < walkers; walker++) {
    state = scramble(walker) | 1U;
    place = 0;
    // all: sequential: the generator's state is carried
    for (step = 0; step < steps; step++)
      place += draw(&state) < 0.5 ? -1 : 1;
    position[walker] = place;
  }
}

// A fair walk takes `wall` squared steps on average to get `wall` away.
static double mean_escape_time(int walkers, int wall) {
  long total = 0;
  // cpu: #pragma omp parallel for reduction(+ : total)
  // simd: #pragma omp simd reduction(+ : total)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : total)
  for (int walker = 0; walker < walkers; walker++) {
    unsigned state = scramble(walkers + walker) | 1U;
    int place = 0;
    // all: sequential: each step decides whether there is another
    do {
      place += draw(&state) < 0.5 ? -1 : 1;
      total++;
    } while (place > -wall && place < wall);
  }
  return (double)total / walkers;
}

int main(int argc, char **argv) {
  int samples = input_size(argc, argv, 20001, 30000001);
  int walkers = input_size(argc, argv, 1001, 200001);
  int steps = input_size(argc, argv, 25, 501);
  int wall = input_size(argc, argv, 5, 15);
  int *position = allocate(walkers, sizeof *position);

  double counted = pi_from_counter(samples);
  double streamed = pi_from_stream(samples / 4);
  double escape = mean_escape_time(walkers, wall);
  walk(walkers, steps, position);
  double spread = 0;
  // cpu: #pragma omp parallel for reduction(+ : spread)
  // simd: #pragma omp simd reduction(+ : spread)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : spread)
  // gpu:     map(to : position[0 : walkers])
  for (int walker = 0; walker < walkers; walker++)
    spread += (double)position[walker] * position[walker] / walkers;

  report("pi from a counter", counted);
  report("pi from a stream", streamed);
  report("spread", spread);
  report("escape time", escape);
  check(fabs(counted - PI) < 8 / sqrt(samples), "the counter gives pi");
  check(fabs(streamed - PI) < 16 / sqrt(samples), "the stream gives pi");
  check(fabs(spread / steps - 1) < 6 / sqrt(walkers), "the walks diffuse");
  check(fabs(escape / (wall * wall) - 1) < 4 / sqrt(walkers),
        "the escape time is the square of the distance");
  free(position);
  return 0;
}
