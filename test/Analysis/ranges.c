// RUN: %clang -g -S -emit-llvm %s -o %t.ll
// RUN: %opt -load-pass-plugin %passes -passes='print<apb-ranges>' -disable-output %t.ll 2>&1 \
// RUN:   | FileCheck %s

// CHECK: 'pointers' at line [[@LINE+4]], depth 1:
// CHECK-NEXT: read x: elements [0, n + 1)
// CHECK-NEXT: write y: elements [1, n)
void pointers(int n, double *x, double *y) {
  for (int i = 1; i < n; i++)
    y[i] = x[i - 1] + x[i + 1];
}

// CHECK-LABEL: 'flattened' {{.*}} depth 1:
// CHECK-NEXT: write a: elements [0, n * stride + m - stride)
// CHECK-NEXT: 'flattened' {{.*}} depth 2:
// CHECK-NEXT: write a: elements [{{i \* stride|stride \* i}}, {{i \* stride|stride \* i}} + m)
void flattened(int n, int m, int stride, float *a) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      a[i * stride + j] = 0;
}

// CHECK-LABEL: 'variable_length' {{.*}} depth 1:
// CHECK-NEXT: write a: elements [m, {{n \* m|m \* n}})
void variable_length(int n, int m, double a[n][m]) {
  for (int i = 1; i < n; i++)
    for (int j = 0; j < m; j++)
      a[i][j] = 0;
}

// CHECK-LABEL: 'triangle' {{.*}} depth 1:
// CHECK-NEXT: write grid: bytes [4, 260 * n - 512)
int grid[64][64];
void triangle(int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++)
      grid[j][i] = 0;
}

// CHECK-LABEL: 'descending'
// CHECK-NEXT: write a: elements [n - 3 * (n / 3), n + 1)
void descending(int n, short *a) {
  for (int i = n; i >= 0; i -= 3)
    a[i] = 0;
}

// CHECK-LABEL: 'members'
// CHECK-NEXT: read s: elements [0, 1)
// CHECK-NEXT: write s->data: elements [0, s->size)
struct vector { int size; double *data; };
void members(struct vector *s) {
  for (int i = 0; i < s->size; i++)
    s->data[i] = 0;
}

// CHECK-LABEL: 'unknown_length' {{.*}} depth 1:
// CHECK-NEXT: read text: unknown
// CHECK-NEXT: write lengths: elements [0, n)
void unknown_length(int n, const char *text, int *lengths) {
  for (int i = 0; i < n; i++) {
    int j = 0;
    while (text[i + j])
      j++;
    lengths[i] = j;
  }
}

// CHECK-LABEL: 'table'
// CHECK-DAG: read keys: bytes [0, n)
// CHECK-DAG: read values: elements [0, 256)
void table(int n, const unsigned char *keys, const int *values, int *out) {
  for (int i = 0; i < n; i++)
    out[i] = values[keys[i]];
}
