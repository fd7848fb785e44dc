// RUN: apb snapshot --format=text %s | FileCheck %s --match-full-lines

long weigh(const int *item);
void fill(int *items, int n);

static long count(int n) { return n < 2 ? n : count(n - 1) + count(n - 2); }

// The copy is known by the parameters that it is handed.
static long spread(int n, int depth) {
  if (depth == 0 || n < 20)
    return count(n);
  long a, b;
// CHECK:      {{.*}}: call 1 of spread in spread: omp task
// CHECK-NEXT:   firstprivate(depth, n)
// CHECK-NEXT:   shared(a)
// CHECK-NEXT:   awaited by line [[#@LINE+6]]
// CHECK-NEXT:   enough work: !(depth == 0) && !(n < 20)
// CHECK-NEXT: {{.*}}: call 2 of spread in spread: beside a task
#pragma omp task shared(a)
  a = spread(n - 1, depth - 1);
  b = spread(n - 2, depth - 1);
#pragma omp taskwait
  return a + b;
}

long start(int n) {
  long result;
#pragma omp parallel
#pragma omp single
  result = spread(n, 8);
  return result;
}

long faulty(int *items, int n) {
  long weight = 0;
// CHECK-NEXT: {{.*}}: call 1 of weigh in faulty: omp task (in no parallel region)
// CHECK-NEXT:   private(n)
// CHECK-NEXT:   firstprivate(items, weight)
// CHECK-NEXT:   lost(weight)
// CHECK-NEXT:   unset(n)
// CHECK-NEXT:   depend(in: items[0])
// CHECK-NEXT:   may meet on items: line [[#@LINE+4]]
// CHECK-NEXT:   may meet on weigh(): the caller
#pragma omp task private(n) depend(in : items[0])
  weight = weigh(items + n);
  items[1] = 0;
  return weight;
}

void guarded(int *x, int *y, int n) {
// CHECK-NEXT: {{.*}}: call 1 of fill in guarded: omp task (made by every thread)
// CHECK-NEXT:   shared(n, x)
// CHECK-NEXT:   awaited by line [[#@LINE+3]]
// CHECK-NEXT:   guard: (x + n <= y || y + n <= x)
// CHECK-NEXT:   enough work: n > 100
#pragma omp parallel if (n > 100 && (x + n <= y || y + n <= x))
#pragma omp task
  fill(x, n);
}

// CHECK-NEXT: {{.*}}: spread is recursive; its sequential copy is count; its entry is start
