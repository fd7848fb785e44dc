// RUN: apb annotate %s | grep -v // | FileCheck %s --check-prefix=CPU
// RUN: apb annotate --target=gpu %s | grep -v // | FileCheck %s --check-prefix=GPU

enum { N = 1000 };
double e[N][N], f[N][N], h[N][N];

// A barrier stands only where a later loop needs what an earlier one does.
// CPU-LABEL: void fields(
// CPU: #pragma omp parallel private(t){{$}}
// CPU-NEXT: for (t = 0;
// CPU-NEXT: #pragma omp for nowait{{$}}
// CPU: #pragma omp for{{$}}
// CPU: #pragma omp for{{$}}
// CPU: #pragma omp single{{$}}
// CPU-NEXT: h[0][0] = t;
void fields(int steps) {
  int t;
  for (t = 0; t < steps; t++) {
    for (int i = 0; i < N; i++)
      for (int j = 1; j < N; j++)
        e[i][j] += h[i][j] - h[i][j - 1];
    for (int i = 1; i < N; i++)
      for (int j = 0; j < N; j++)
        f[i][j] += h[i][j] - h[i - 1][j];
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++)
        h[i][j] -= e[i][j] + f[i][j];
    h[0][0] = t;
  }
}

// With nothing to test, the loops are not copied.
// CPU-LABEL: void neighbours(
// CPU-NEXT: #pragma omp parallel{{$}}
// CPU-NEXT: {
// CPU-NEXT: #pragma omp for{{$}}
// CPU: #pragma omp for nowait{{$}}
// CPU-NOT: apb: skip
void neighbours(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      e[i][j] = i - j;
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      f[i][j] = e[j][i];
}

// The index is read afterwards, so the threads cannot each have their own.
// CPU-LABEL: int counted(
// CPU-NOT: private(t)
// CPU: #pragma omp parallel{{$}}
int counted(int steps) {
  int t;
  for (t = 0; t < steps; t++) {
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++)
        e[i][j] += f[j][i];
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++)
        f[i][j] -= e[j][i];
  }
  return t;
}

// Neighbouring threads get neighbouring rows of a matrix that is stored by columns.
// GPU-LABEL: void by_columns(
// GPU: collapse(2)
// GPU: for (int j = 0; j < N; j++)
// GPU-NEXT: for (int i = 0; i < N; i++)
// GPU-NEXT: for (int k = 0; k < N; k++)
void by_columns(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      for (int k = 0; k < N; k++)
        h[j][i] += e[k][i] * f[j][k];
}

// GPU-LABEL: void by_rows(
// GPU: collapse(2)
// GPU: for (int i = 0; i < N; i++)
// GPU-NEXT: for (int j = 0; j < N; j++)
void by_rows(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      for (int k = 0; k < N; k++)
        h[i][j] += e[i][k] * f[k][j];
}

// RUN: apb explain %s | FileCheck %s --check-prefix=EXPLAIN
void guarded(int steps, int n, double *a, double *b) {
  // EXPLAIN: .c:[[@LINE+2]]:3: remark: its parallel loops share one region if [[GUARD:.*long long.b.*]]
  // EXPLAIN: .c:[[@LINE+2]]:5: remark: loop is parallel if [[GUARD]]
  for (int t = 0; t < steps; t++)
    for (int i = 0; i < n; i++)
      a[i] += b[i];
}
