// The lengths of Collatz sequences. They are independent, but the list of
// records and the digest depend on the order in which they are taken.

#include "bench.h"

#define MOST_RECORDS 64

static int length_from(unsigned long long value) {
  int steps = 0;
  // all: sequential: each value comes from the one before
  while (value != 1) {
    value = value % 2 ? 3 * value + 1 : value / 2;
    steps++;
  }
  return steps;
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 1001, 3000001);
  int holders[MOST_RECORDS] = {0};
  int records = 0, longest = -1;
  unsigned digest = 0;

  // cpu: #pragma omp parallel for ordered
  // simd: #pragma omp simd
  // gpu: #pragma omp target parallel for ordered
  // gpu:     map(tofrom : records, longest, digest)
  for (int start = 1; start <= n; start++) {
    int length = length_from(start);
    // cpu gpu: #pragma omp ordered
    // simd: #pragma omp ordered simd
    {
      digest = 31 * digest + length;
      if (length > longest) {
        longest = length;
        holders[records++] = start;
      }
    }
  }

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : holders[0 : records])
  for (int k = 1; k < records; k++)
    wrong += length_from(holders[k]) <= length_from(holders[k - 1]);
  report("records", records);
  report("longest", longest);
  report("digest", digest);
  check(wrong == 0, "each record beats the one before");
  check(holders[records - 1] == input_size(argc, argv, 871, 2298025),
        "the last record is the known one");
  return 0;
}
