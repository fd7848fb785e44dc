// Recursions whose calls must keep their order.
// RUN: %check-run --targets=cpu %s
#include "case.h"
struct node {
  struct node *left, *right;
  long visits;
};
struct trail {
  const struct trail *up;
  int step;
};
void visit(struct node *n), settle(double *a, int lo, int hi), smooth(double *a, int n), one_scratch(int *a, int *tmp, int n);
void hanoi(int n), after_loop(int *a, int n), shrinking(int *a, int lo, int hi), narrow(int *a, unsigned char lo, int n);
long memo(long *known, int n), one_board(int *board, int n, int row), ackermann(long m, long n), walk(const struct trail *up, int n);
long budget(int n, int room), big_frame(int n), through_pointer(int n), chain(int *a, int n);
double float_loop(int n);
int found(const int *a, int lo, int hi);
extern long moves;
extern int leaf;

#ifndef DRIVER
void visit(struct node *n) { // tasks sequential: shared-nodes
  if (!n)
    return;
  n->visits++;
  visit(n->left);
  visit(n->right);
}

void settle(double *a, int lo, int hi) { // tasks sequential: calls-overlap
  if (hi - lo < 2) {
    a[hi] += 0.5 * a[lo];
    return;
  }
  settle(a, lo, (lo + hi) / 2);
  settle(a, (lo + hi) / 2, hi);
}

void smooth(double *a, int n) { // tasks sequential: calls-overlap
  if (n == 1)
    a[0] += a[-1];
  if (n < 2)
    return;
  smooth(a, n / 2);
  smooth(a + n / 2, n - n / 2);
}

void one_scratch(int *a, int *tmp, int n) { // tasks sequential: calls-overlap
  if (n < 2)
    return;
  one_scratch(a, tmp, n / 2);
  one_scratch(a + n / 2, tmp, n - n / 2);
  for (int i = 0; i < n; i++) tmp[i] = a[n - 1 - i];
  for (int i = 0; i < n; i++) a[i] = tmp[i];
}

long moves;
void hanoi(int n) { // tasks sequential: calls-overlap
  if (n == 0)
    return;
  hanoi(n - 1);
  moves = moves * 3 % 1000003 + n;
  hanoi(n - 1);
}

long memo(long *known, int n) { // tasks sequential: calls-overlap
  if (n < 2)
    return n;
  return known[n] ? known[n] : (known[n] = memo(known, n - 1) + memo(known, n - 2));
}

long one_board(int *board, int n, int row) { // tasks sequential: calls-overlap
  if (row == n)
    return board[0] + board[n - 1];
  long sum = 0;
  for (int column = 0; column < 2; column++) {
    board[row] = column;
    sum += one_board(board, n, row + 1);
  }
  return sum;
}

long ackermann(long m, long n) { // tasks sequential: calls-in-order
  return m == 0 ? n + 1 : n == 0 ? ackermann(m - 1, 1) : ackermann(m - 1, ackermann(m, n - 1));
}

int found(const int *a, int lo, int hi) { // tasks sequential: calls-in-order
  if (hi - lo == 1)
    return a[lo] == 7;
  return found(a, lo, (lo + hi) / 2) || found(a, (lo + hi) / 2, hi);
}

double float_loop(int n) { // tasks sequential: float-reduction
  double sum = 0.1;
  for (int i = 0; i < n; i++)
    sum += float_loop(i) / 3;
  return sum;
}

// The next call needs the sum so far.
long budget(int n, int room) { // tasks sequential: carried-scalar
  long used = 1;
  for (int i = 0; i < n; i++)
    used += budget(i, room - used % 5) + room % 2;
  return used;
}

// The calls read the caller's variable through a chain of pointers.
long walk(const struct trail *up, int n) { // tasks sequential: unsupported-code
  if (n == 0)
    return up->step + 2 * up->up->step;
  struct trail here = {up, 0};
  long sum = 0;
  for (int i = 0; i < 2; i++) {
    here.step = i + n;
    sum += walk(&here, n - 1);
  }
  return sum;
}

static int fill(int *a, int n) {
  for (int i = 0; i < n; i++)
    a[i]++;
  return n;
}

// What a loop in the first task writes, the code after it reads.
long chain(int *a, int n) {
  if (n == 0)
    return 1;
  long first, second;
  first = fill(a, n) + chain(a + n, 0) + n;
  int seen = a[0];
  second = chain(a + n, n - 1);
  return first + second + seen;
}

// The loop's counter is one past its limit.
void after_loop(int *a, int n) { // tasks sequential: calls-overlap
  int i;
  if (n > 1) {
    after_loop(a, n / 2);
    after_loop(a + n / 2, n - n / 2);
  }
  for (i = 0; i < n; i++)
    ;
  a[i] += a[0];
}

// The array may hold the size of a leaf.
int leaf = 2;
void shrinking(int *a, int lo, int hi) { // tasks parallel
  if (hi - lo <= leaf || hi - lo < 2) {
    for (int i = lo; i < hi; i++)
      a[i] += hi - lo;
    return;
  }
  shrinking(a, lo, (lo + hi) / 2);
  shrinking(a, (lo + hi) / 2, hi);
}

// The start wraps around.
void narrow(int *a, unsigned char lo, int n) { // tasks sequential: calls-overlap
  if (n == 1)
    a[lo] = a[lo] * 3 % 1001 + 1;
  if (n < 2)
    return;
  narrow(a, lo, n / 2);
  narrow(a, lo + n / 2, n - n / 2);
}

long big_frame(int n) { // tasks sequential: stack-size
  char block[300000];
  block[n] = 1;
  return n < 2 ? block[n] : big_frame(n - 1) + big_frame(n - 2);
}

// A copy of the array would not be what the pointer points to.
static long peek(const int *p, int n) { return n < 1 ? *p : peek(p, n - 1) + 1; }
long through_pointer(int n) { // tasks sequential: unsupported-code
  int cell[1], *p = cell;
  long sum = 0;
  for (int i = 0; i < n; i++) {
    cell[0] = i;
    sum += through_pointer(*p) + peek(cell, 2);
  }
  return sum;
}
#else
int main(void) {
  struct node nodes[14] = {0};
  for (int i = 0; i < 13; i++)
    nodes[i].left = nodes[i].right = &nodes[i + 1];
  visit(nodes);
  double *w = doubles(2001, 1);
  settle(w, 0, 2000), smooth(w + 1, 2000), SHOW(w, 2001);
  int *a = ints(2001, 2, 5), board[12];
  one_scratch(a, ints(2000, 3, 5), 2000), after_loop(a, 8), shrinking(a, 0, 2000), narrow(a, 9, 2000), SHOW(a, 2001);
  shrinking(&leaf, 0, 1), hanoi(12);
  long known[41] = {0};
  struct trail top = {&top, 1};
  printf("%ld %ld %ld %ld %ld\n", nodes[13].visits, moves, memo(known, 40), one_board(board, 12, 0), ackermann(2, 9));
  printf("%d %a %ld %ld %ld\n", found(a, 0, 2000), float_loop(12), budget(12, 99), walk(&top, 10), chain(a, 20));
  printf("%ld %ld\n", big_frame(5), through_pointer(10));
}
#endif
