// Recursions that only read, in the forms that people write.
// RUN: %check-run --targets=cpu %s
// must: cpu
#include "case.h"
#include <string.h>
struct node {
  struct node *left, *right;
  double weight;
  int is_leaf;
};
struct range {
  int low, high;
};
long fib(int n), fib_choice(int n), fib_old(int n), fib_small(unsigned n), choose(int n, int k);
long queens(int n, int row, unsigned used, unsigned up, unsigned down), queens_copy(int n, int row, const int *board);
long queens_reuse(int n, int row, const int *board), compositions(int n), with_gcd(int n);
int height(const struct node *t), knapsack(const int *size, int room, int n), best_cut(const int *price, int n);
double weigh(const struct node *t), weigh_tagged(const struct node *t), total(const double *a, size_t lo, size_t hi);
struct range extremes(const int *a, int lo, int hi);

#ifndef DRIVER
long fib(int n) { // tasks parallel
  if (n < 2) return n;
  return fib(n - 1) + fib(n - 2);
}

long fib_choice(int n) { return n < 2 ? n : fib_choice(n - 1) + fib_choice(n - 2); } // tasks parallel

long
fib_old (int n) // tasks parallel
{
	register long x, y;
	if (n < 2) return n;
	x = fib_old(n - 1); y = fib_old(n - 2); /* both */ return x + y;
}

long fib_small(unsigned n) { // tasks parallel
  if (n <= 1)
    return n;
  else if (n > 90)
    return -1;
  else
    return fib_small(n - 1) +
           fib_small(n - 2);
}

long choose(int n, int k) { // tasks parallel
  if (k == 0 || k == n)
    return 1;
  const long with = choose(n - 1, k - 1), without = choose(n - 1, k);
  return with + without;
}

long queens(int n, int row, unsigned used, unsigned up, unsigned down) { // tasks parallel
  if (row == n)
    return 1;
  long count = 0;
  unsigned open = ~(used | up | down) & ((1u << n) - 1);
  while (open) { // sequential: runs-as-tasks
    unsigned bit = open & -open;
    open ^= bit;
    count += queens(n, row + 1, used | bit, (up | bit) << 1, (down | bit) >> 1);
  }
  return count;
}

static int is_safe(const int *board, int row, int column) {
  for (int i = 0; i < row; i++)
    if (board[i] == column || board[i] - column == row - i || column - board[i] == row - i)
      return 0;
  return 1;
}

long queens_copy(int n, int row, const int *board) { // tasks parallel
  long count = 0, found;
  int column;
  for (column = 0; column < n; column++) {
    int next[16];
    if (!is_safe(board, row, column))
      continue;
    memcpy(next, board, row * sizeof *next);
    next[row] = column;
    if (row + 1 == n) count++;
    else {
      found = queens_copy(n, row + 1, next);
      count = count + found;
    }
  }
  return count;
}

long queens_reuse(int n, int row, const int *board) { // tasks parallel
  if (row >= n)
    return 1;
  int next[16] = {0};
  long count = 0;
  for (int i = 0; i < row; i++)
    next[i] = board[i];
  for (int column = 0; column < n; column++)
    if (is_safe(next, row, column)) {
      next[row] = column;
      count += queens_reuse(n, row + 1, next);
    }
  return count;
}

long compositions(int n) { // tasks parallel
  long ways = n == 0;
  if (n > 0)
    for (int first = 1; first <= n; first++) ways += 3 * compositions(n - first) % 1000;
  return ways;
}

static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
long with_gcd(int n) { // tasks parallel
  return n < 2 ? 1 : with_gcd(n - 1) + gcd(n, 12) + with_gcd(n - 2);
}

static int larger(int a, int b) { return a > b ? a : b; }
int height(const struct node *t) { // tasks parallel
  return t ? 1 + larger(height(t->left), height(t->right)) : 0;
}

int knapsack(const int *size, int room, int n) { // tasks parallel
  if (n == 0 || room == 0)
    return 0;
  if (size[n - 1] > room)
    return knapsack(size, room, n - 1);
  return larger(n + knapsack(size, room - size[n - 1], n - 1), knapsack(size, room, n - 1));
}

int best_cut(const int *price, int n) { // tasks parallel
  if (n <= 0)
    return 0;
  int best = 0;
  for (int i = 0; i < n; i++) {
    int value = price[i] + best_cut(price, n - i - 1);
    if (value > best)
      best = value;
  }
  return best;
}

// The floating-point sums keep their order.
double weigh(const struct node *t) { // tasks parallel
  double sum = t->weight;
  if (t->left)
    sum += weigh(t->left);
  if (t->right != 0)
    sum += weigh(t->right);
  return sum;
}

// The links of a leaf lead nowhere.
double weigh_tagged(const struct node *t) { // tasks parallel
  if (t->is_leaf)
    return t->weight;
  double left = weigh_tagged(t->left); // the first half
  double right = weigh_tagged(t->right); // the second
  return left + 0.5 * right;
}

double total(const double *a, size_t lo, size_t hi) { // tasks parallel
  if (hi - lo <= 64) {
    double sum = 0;
    for (size_t i = lo; i < hi; i++)
      sum += a[i];
    return sum;
  }
  size_t mid = lo + (hi - lo) / 2;
  return total(a, lo, mid) + total(a, mid, hi);
}

struct range extremes(const int *a, int lo, int hi) { // tasks parallel
  if (lo == hi)
    return (struct range){a[lo], a[lo]};
  int mid = (lo + hi) >> 1;
  struct range left = extremes(a, lo, mid);
  struct range right = extremes(a, mid + 1, hi);
  left.low = right.low < left.low ? right.low : left.low;
  left.high = larger(left.high, right.high);
  return left;
}
#else
static struct node *grow(int depth, struct node *nowhere, unsigned *seed) {
  struct node *t = malloc(sizeof *t);
  *t = (struct node){nowhere, nowhere, next_random(seed) / 977.0, depth == 0};
  if (depth > 0) {
    t->left = grow(depth - 1, nowhere, seed);
    t->right = grow(depth - 1, nowhere, seed);
  }
  return t;
}

int main(void) {
  int board[16] = {0}, *numbers = ints(70000, 3, 40);
  unsigned seed = 1;
  for (int n = 0; n < 30; n += 5)
    printf("%ld %ld %ld %ld %ld %ld\n", fib(n), fib_choice(n), fib_old(n), fib_small(n), choose(n, n / 3), with_gcd(n));
  for (int n = 1; n < 10; n += 4)
    printf("%ld %ld %ld %ld\n", queens(n, 0, 0, 0, 0), queens_copy(n, 0, board), queens_reuse(n, 0, board), compositions(2 * n));
  for (int depth = 0; depth < 15; depth += 7) {
    struct node *t = grow(depth, NULL, &seed);
    printf("%d %a %a\n", height(t), weigh(t), weigh_tagged(grow(depth, (struct node *)8, &seed)));
  }
  struct range found = extremes(numbers, 0, 69999);
  printf("%d %d %d %d %d\n", height(NULL), knapsack(numbers, 100, 18), best_cut(numbers, 17), found.low, found.high);
  printf("%a %a\n", total(doubles(100001, 2), 1, 100001), total(NULL, 0, 0));
}
#endif
