// RUN: apb explain --all %s | grep remark: | FileCheck %s

// apb: skip
void whole(int n, double *a) {
  // CHECK: :[[@LINE+1]]:3: {{.*}}[skipped]
  for (int i = 0; i < n; i++) a[i] = 0;
}

void signature(int n, double *a) { /* apb: skip, it is called rarely */
  // CHECK-NEXT: :[[@LINE+1]]:3: {{.*}}[skipped]
  for (int i = 0; i < n; i++) a[i] = 0;
}

void some(int n, double (*a)[9]) {
  // CHECK-NEXT: :[[@LINE+2]]:3: {{.*}}[skipped]
  // CHECK-NEXT: :[[@LINE+2]]:5: {{.*}}[skipped]
  for (int i = 0; i < n; i++) // apb: skip
    for (int j = 0; j < 9; j++) a[i][j] = 0;
  // CHECK-NEXT: :[[@LINE+2]]:3: remark: loop is parallel
  // CHECK-NEXT: :[[@LINE+2]]:21: {{.*}}[skipped]
  for (int i = 0; i < n; i++)
    /* apb: skip */ for (int j = 0; j < 9; j++) a[i][j] = 0;
  // A comment that only mentions apb: skip does nothing.
  // CHECK-NEXT: :[[@LINE+1]]:3: remark: loop is parallel
  for (int i = 0; i < n; i++) a[i][0] = 0;
}
