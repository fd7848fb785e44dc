struct node {
  struct node *left, *right;
  int visits;
};

// CHECK: :[[@LINE+2]]:5: {{.*}}it is part of the tasks from line [[@LINE+1]] [runs-as-tasks]
long ways(int n) { long sum = 1; if (n > 0)
    for (int i = 0; i < n; i++) sum += ways(i);
  return sum;
}
// CHECK: :[[@LINE-4]]:6: remark: the recursive calls of 'ways' are tasks if n >= 16
// CHECK: note: #pragma omp task shared(sum)

// CHECK: :[[@LINE+1]]:6: {{.*}}'visit' are not tasks: it writes through a link, {{.*}}[shared-nodes]
void visit(struct node *n) {
  if (n)
    n->visits++, visit(n->left), visit(n->right);
}

// CHECK: :[[@LINE+3]]:6: {{.*}}one part of 'a', and one writes [calls-overlap]
// CHECK: :[[@LINE+5]]:3: note: the call
// CHECK: :[[@LINE+5]]:3: note: written here
void both(int *a, int n) {
  if (++*a > n)
    return;
  both(a, n / 2);
  both(a, n / 2);
}

// CHECK: :[[@LINE+1]]:5: {{.*}}[calls-in-order]
int nested(int n) { return n > 100 ? n - 10 : nested(nested(n + 11)); }

// CHECK: :[[@LINE+2]]:8: {{.*}}[unknown-size]
// CHECK: hint: --all makes tasks anyway
double area(double a, double b) { return b - a < 1e-6 ? a * (b - a) : area(a, (a + b) / 2) + area((a + b) / 2, b); }

static void scan(double *a, int n) {
  for (int i = 1; i < n; i++)
    a[i] += a[i - 1];
}

void overlapping(double *a, int blocks, int size) {
  // CHECK: :[[@LINE+1]]:3: {{.*}}the calls in this loop are not tasks: {{.*}}[uneven-blocks]
  for (int k = 0; k < blocks; k++)
    scan(a + k * size, 2 * size);
}
// CHECK: 0 of 3 loops parallel, tasks in 1 place{{$}}
