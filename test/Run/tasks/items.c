// Calls whose dependences are easy to lose.
// RUN: %check-run --targets=cpu %s
// must: cpu
#include "case.h"
typedef struct node {
  struct node *left, *right;
} node;
void traced(double *trace, double *a, double *b, double *c, double *d, int n), stepped(double *a, int n, int b);
void mirrored(double *p, int n), aliased(void);
long literals(int n, long x);
const node *leftmost(const node *node);
extern double first[200000];

#ifndef DRIVER
static void scan(double *trace, double *to, const double *from, int n) {
  for (int i = 1; i < n; i++) {
    to[i] = 0.5 * to[i - 1] + from[i];
    if (trace)
      trace[i] += to[i];
  }
}

// Without a trace, nothing but their arrays orders the first two.
void traced(double *trace, double *a, double *b, double *c, double *d, int n) {
  scan(trace, a, a, n); // tasks parallel
  scan(trace, c, b, n);
  scan(d, d, d, n);
}

static void smooth(double *p, int n) {
  for (int i = 1; i < n; i++)
    p[i] += 0.5 * p[i - 1];
}

void mirrored(double *p, int n) {
  smooth(&n[p], n); // tasks parallel
  smooth(&*p, n);
}

double first[200000];
extern double second[200000] __attribute__((alias("first")));
void aliased(void) {
  smooth(first, 200000);
  smooth(second, 200000);
}

static const long *pick(const long *pair, int n) {
  long state = 0;
  for (int i = 0; i < n; i++)
    state = (state * 3 + i) % 1001;
  return pair + (state & 1);
}

long literals(int n, long x) {
  const long *p = pick((long[]){x, x + 1}, n);
  const long *q = pick((long[]){x + 2, x + 3}, n);
  return *p * 1000 + *q;
}

// The parameter hides the type of the result.
const node *leftmost(const node *node) { // tasks sequential: unsupported-context
  if (!node->left || !node->right)
    return node;
  const struct node *a = leftmost(node->left), *b = leftmost(node->right);
  return b->left ? b : a;
}

static void update(double *c, const double *l, int b, int n) {
  for (int i = 0; i < b; i++)
    for (int j = 0; j < b; j++)
      for (int k = 0; k < b; k++)
        c[i * n + j] -= 1e-5 * l[i * n + k] * l[j * n + k];
}

// Unless b divides n, the last tile reaches into the next row.
void stepped(double *a, int n, int b) {
  for (int k = 0; k < n; k += b) { // tasks parallel
    update(a + k * n + k, a + k * n + k, b, n);
    for (int i = k + b; i < n; i += b)
      for (int j = k + b; j <= i; j += b)
        update(a + i * n + j, a + i * n + k, b, n);
  }
}
#else
int main(void) {
  int n = 200000;
  double *a = doubles(2 * n, 1), *c = doubles(n, 2), *d = doubles(n, 3);
  traced(NULL, a, a, c, d, n), traced(a + n, a, a, c, d, n), mirrored(a, n), SHOW(a, 2 * n), SHOW(c, n), SHOW(d, n);
  first[0] = 1, aliased(), SHOW(first, n);
  stepped(a, 96, 24), stepped(a, 90, 24), SHOW(a, n);
  printf("%ld\n", literals(n, 5));
}
#endif
