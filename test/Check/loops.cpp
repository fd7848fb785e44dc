// RUN: apb check --loops %s | FileCheck %s
// RUN: apb check --loops --format=json %s -o %t.json
// RUN: apb explain --all --observed=%t.json %s | FileCheck --check-prefix=EXPLAIN %s
// RUN: echo '{}' > %t.json && %status 2 apb explain --observed=%t.json %s 2>&1 | grep 'not a report'

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

int a[40], b[40], grid[8][8];

int collatz(int n) { return n % 2 ? 3 * n + 1 : n / 2; }

int main() {
  int t, sum = 0, top = 0, j = 0, work[4];
  // CHECK: :[[@LINE+1]]:3: remark: no dependence in up to 40 iterations [independent]
  for (int i = 0; i < 40; i++)
    a[i] = b[i] + i;
  // CHECK: :[[@LINE+1]]:3: {{.*}}'a' is written on line [[@LINE+2]], and read on line [[@LINE+2]]{{.*}}[dependent]
  for (int i = 1; i < 40; i++)
    a[i] += a[i - 1];
  // CHECK: :[[@LINE+1]]:3: {{.*}}'a' is read on line [[@LINE+2]], and overwritten{{.*}}[dependent]
  for (int i = 0; i < 39; i++)
    a[i] = a[i + 1];
  // CHECK: :[[@LINE+1]]:3: {{.*}}'t' is written anew{{.*}}'sum' is a reduction with '+'; 'top' is a reduction with 'max'; 'j' moves{{.*}}[needs-clauses]
  for (int i = 0; i < 40; i++) {
    t = a[i];
    sum += t;
    if (t > top)
      top = t;
    b[j++] = t;
  }
  // CHECK: :[[@LINE+1]]:3: {{.*}}'sum' is written{{.*}}[dependent]
  for (int i = 0; i < 40; i++) {
    sum += a[i];
    b[i] = sum;
  }
  // CHECK: :[[@LINE+2]]:3: {{.*}}'grid'{{.*}}[dependent]
  // CHECK: :[[@LINE+2]]:5: {{.*}}[independent]
  for (int i = 1; i < 8; i++)
    for (int k = 0; k < 8; k++)
      grid[i][k] = grid[i - 1][k];
  // Only the outer loop reads before its last iteration writes.
  // CHECK: :[[@LINE+2]]:3: {{.*}}'b' is read{{.*}}[dependent]
  // CHECK: :[[@LINE+2]]:5: {{.*}}[independent]
  for (int i = 0; i < 8; i++) {
    for (int k = 0; k < 8; k++)
      grid[i][k] = b[0];
    if (i == 7)
      b[0] = 1;
  }
  // EXPLAIN-NOT: in practice
  // EXPLAIN: :[[@LINE+2]]:3: note: parallel in practice
  // CHECK: :[[@LINE+1]]:3: {{.*}}'work' is written anew{{.*}}[needs-clauses]
  for (int i = 0; i < 40; i++) {
    int *own = new int(i);
    work[1] = *own;
    a[i] = work[1];
    delete own;
  }
  // CHECK: :[[@LINE+1]]:3: {{.*}}left early{{.*}}[dependent]
  for (int i = 0; i < 40; i++)
    if (a[i] > 5)
      break;
  // CHECK: :[[@LINE+1]]:3: {{.*}}the state of the random numbers{{.*}}[dependent]
  for (int i = 0; i < 40; i++)
    b[i] = rand();
  // CHECK: :[[@LINE+1]]:3: {{.*}}[untried]
  for (int i = 0; i < 1; i++)
    b[i] = 0;
  std::vector<int> all(9);
  // CHECK: :[[@LINE+1]]:3: {{.*}}[independent]
  for (int &next : all)
    next = 1;
  // EXPLAIN-NOT: in practice
  // EXPLAIN: :[[@LINE+2]]:3: note: parallel in practice
  // CHECK: :[[@LINE+1]]:3: {{.*}}'top' is a reduction with 'max'; 'sum' is a reduction with 'min'; 't' is a reduction with '&'{{.*}}[needs-clauses]
  for (int i = 0; i < 40; i++) {
    top = a[i] > top ? a[i] : top;
    sum = std::min(sum, -a[i]);
    t = t && a[i] >= 0;
  }
  std::string text;
  // CHECK: :[[@LINE+1]]:3: {{.*}}'text' is written{{.*}}[dependent]
  for (int i = 0; i < 40; i++)
    text += "a";
  // CHECK: :[[@LINE+3]]:3: {{.*}}[independent]
  // EXPLAIN-NOT: in practice
  // EXPLAIN: :[[@LINE+1]]:3: note: parallel in practice
  for (int i = 0; i < 40; i++)
    if (i > 50 || a[i] < 0)
      printf("%d", collatz(i));
  return 0;
}
