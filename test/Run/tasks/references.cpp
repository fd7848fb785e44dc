// Vectors, references and namespaces.
// RUN: %check-run --targets=cpu %s
// must: cpu
#include "case.h"
#include <algorithm>
#include <utility>
#include <vector>
namespace sorting {
void merge_sort(std::vector<int> &keys, std::vector<int> &spare, int lo, int hi);
void quick(std::vector<int> &keys, int lo, int hi);
} // namespace sorting
struct Tree {
  Tree *left, *right;
};
int depth(const Tree *tree);
void fib(int n, long &result);
long alternate(const std::vector<int> &keys, int lo, int hi), appends(std::vector<int> &log, int n);

#ifndef DRIVER
namespace sorting {
void merge_sort(std::vector<int> &keys, std::vector<int> &spare, int lo, int hi) { // tasks parallel
  if (hi - lo < 2)
    return;
  const int mid = (lo + hi) / 2;
  merge_sort(keys, spare, lo, mid);
  sorting::merge_sort(keys, spare, mid, hi);
  int i = lo, j = mid;
  for (int k = lo; k < hi; ++k)
    spare[k] = j >= hi || (i < mid && keys[i] <= keys[j]) ? keys[i++] : keys[j++];
  for (int k = lo; k < hi; ++k)
    keys[k] = spare[k];
}

void quick(std::vector<int> &keys, int lo, int hi) { // tasks parallel
  if (hi <= lo)
    return;
  int store = lo;
  for (int i = lo; i < hi; ++i)
    if (keys[i] < keys[hi])
      std::swap(keys[i], keys[store++]);
  std::swap(keys[store], keys[hi]);
  quick(keys, lo, store - 1);
  quick(keys, store + 1, hi);
}
} // namespace sorting

int depth(const Tree *tree) { // tasks parallel
  if (tree == nullptr)
    return 0;
  return 1 + std::max(depth(tree->left), depth(tree->right));
}

void fib(int n, long &result) { // tasks parallel
  if (n < 2) {
    result = n;
    return;
  }
  long other;
  fib(n - 1, result);
  fib(n - 2, other);
  result += other;
}

long alternate(const std::vector<int> &keys, int lo, int hi) { // tasks parallel
  if (hi - lo == 1)
    return keys[lo];
  auto left = alternate(keys, lo, (lo + hi) / 2);
  auto right = alternate(keys, (lo + hi) / 2, hi);
  return left - right;
}

long appends(std::vector<int> &log, int n) { // tasks sequential: unsupported-code
  log.push_back(n);
  return n < 2 ? 1 : appends(log, n - 1) + appends(log, n - 2);
}
#else
int main() {
  int n = 40000, *numbers = ints(n, 1, 1 << 20);
  std::vector<int> keys(numbers, numbers + n), other = keys, spare(n), log;
  printf("%ld\n", alternate(keys, 0, n));
  sorting::merge_sort(keys, spare, 0, n), SHOW(keys.data(), n);
  spare = other, sorting::merge_sort(spare, spare, 0, n), SHOW(spare.data(), n);
  sorting::quick(other, 0, n - 1), SHOW(other.data(), n);
  std::vector<Tree> nodes(n);
  for (int i = 0; 2 * i + 2 < n; i++)
    nodes[i] = {&nodes[2 * i + 1], &nodes[2 * i + 2]};
  long result;
  fib(25, result);
  printf("%d %ld %ld\n", depth(nodes.data()), result, appends(log, 12));
  SHOW(log.data(), log.size());
}
#endif
