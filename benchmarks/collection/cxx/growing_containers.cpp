// Lists the primes below a limit with push_back and tallies their gaps in a
// std::map. The number of primes is known, and the gaps span the list.

#include "bench.h"

#include <map>
#include <vector>

namespace {

// The least factor of a number above one.
int least_factor(int number) {
  // all: sequential: it returns at the first divisor
  for (int divisor = 2; divisor * divisor <= number; ++divisor)
    if (number % divisor == 0)
      return divisor;
  return number;
}

std::vector<int> list_primes(int limit) {
  std::vector<char> flags(limit);
  char *is_prime = flags.data();
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : is_prime[2 : limit - 2])
  for (int number = 2; number < limit; ++number)
    is_prime[number] = least_factor(number) == number;

  std::vector<int> primes;
  // all: sequential: push_back appends in order and may reallocate
  for (int number = 2; number < limit; ++number)
    if (is_prime[number])
      primes.push_back(number);
  return primes;
}

std::map<int, int> tally_gaps(const std::vector<int> &primes) {
  std::map<int, int> tally;
  // all: sequential: a new key changes the map's tree
  for (std::size_t i = 1; i < primes.size(); ++i)
    ++tally[primes[i] - primes[i - 1]];
  return tally;
}

// How many primes are followed by a gap that occurs fewer than `few` times.
int count_rare(const std::vector<int> &primes, const std::map<int, int> &tally,
               int few) {
  int rare = 0;
  // cpu: #pragma omp parallel for reduction(+ : rare)
  // simd: #pragma omp simd reduction(+ : rare)
  // gpu: sequential: a std::map cannot be mapped
  for (std::size_t i = 1; i < primes.size(); ++i)
    rare += tally.find(primes[i] - primes[i - 1])->second < few;
  return rare;
}

} // namespace

int main(int argc, char **argv) {
  const int limit = input_size(argc, argv, 1001, 3000001);
  const int known = input_size(argc, argv, 168, 216816);
  const int few = 20;
  const std::vector<int> primes = list_primes(limit);
  const std::map<int, int> tally = tally_gaps(primes);

  int span = 0, rare = 0;
  // all: sequential: a map's iterators have no random access
  for (const auto &[gap, count] : tally) {
    span += gap * count;
    rare += count < few ? count : 0;
  }

  report("primes", primes.size());
  report("twins", tally.at(2));
  report("widest gap", tally.rbegin()->first);
  check(static_cast<int>(primes.size()) == known, "the count is the known one");
  check(span == primes.back() - primes.front(), "the gaps span the list");
  check(count_rare(primes, tally, few) == rare, "the rare gaps agree");
  return 0;
}
