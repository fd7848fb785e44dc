// Moves values through index arrays. Writing through a permutation is parallel,
// and so is reading through any indices; writing through indices that repeat is
// not.

#include "bench.h"

#define BUCKETS 13

static void scatter(int n, const int *place, const int *in, int *out) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : place[0 : n], in[0 : n]) map(from : out[0 : n])
  for (int i = 0; i < n; i++)
    out[place[i]] = in[i];
}

static void increment(int n, const int *place, int *values) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : place[0 : n]) map(tofrom : values[0 : n])
  for (int i = 0; i < n; i++)
    values[place[i]]++;
}

static void gather(int n, const int *place, const int *in, int *out) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : place[0 : n], in[0 : n]) map(from : out[0 : n])
  for (int i = 0; i < n; i++)
    out[i] = in[place[i]];
}

static void keep_latest(int n, const int *bucket, const int *in, int *latest) {
  // all: sequential: buckets repeat, and the last write to each must win
  for (int i = 0; i < n; i++)
    latest[bucket[i]] = in[i];
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 101, 100003); // Prime.
  int rounds = input_size(argc, argv, 3, 2000);
  int *place = allocate(n, sizeof *place);
  int *bucket = allocate(n, sizeof *bucket);
  int *values = allocate(n, sizeof *values);
  int *moved = allocate(n, sizeof *moved);
  int *latest = allocate(BUCKETS, sizeof *latest);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : place[0 : n], bucket[0 : n], values[0 : n])
  for (int i = 0; i < n; i++) {
    place[i] = (37 * i + 11) % n;
    bucket[i] = (int)(scramble(i) % BUCKETS);
    values[i] = i;
  }

  // all: sequential: each round moves the values of the round before
  for (int round = 0; round < rounds; round++) {
    scatter(n, place, values, moved);
    increment(n, place, moved);
    gather(n, place, moved, values);
  }
  keep_latest(n, bucket, values, latest);

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : values[0 : n], bucket[0 : n], latest[0 : BUCKETS])
  for (int i = 0; i < n; i++)
    wrong += values[i] != i + rounds || latest[bucket[i]] < values[i];
  report("moved", moved[0]);
  report("latest", latest[0]);
  check(wrong == 0, "the values return, and each bucket keeps its latest");
  free(place);
  free(bucket);
  free(values);
  free(moved);
  free(latest);
  return 0;
}
