template <class T> void unused(int n, T *a) {
  // CHECK: :[[@LINE+1]]:3: {{.*}}[not-instantiated]
  for (int i = 0; i < n; i++) a[i] = 0;
}

template <int Back> void shift(int n, double *a) {
  // CHECK: :[[@LINE+2]]:3: remark: in 'shift<0>', {{.*}}[template-arguments]
  // CHECK: :[[@LINE+1]]:3: remark: in 'shift<1>', {{.*}}[dependence]
  for (int i = 1; i < n; i++) a[i] += a[i - Back];
}
template void shift<0>(int, double *);
template void shift<1>(int, double *);

class Row {
  double *data;

public:
  double &operator[](int i) { return data[i]; }
};
void add(int n, Row &a, Row &b) {
  // CHECK: :[[@LINE+1]]:3: {{.*}}the private member 'data' [private-member]
  for (int i = 0; i < n; i++) a[i] += b[i];
}
