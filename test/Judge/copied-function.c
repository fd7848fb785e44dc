// A loop in a copy of its function stands for the original.
// RUN: apb annotate --target=gpu --all %s -o %t.c
// RUN: grep -q 'void apb_scale_on_device' %t.c
// RUN: apb annotate --target=gpu --all --function=scale %s -o %t.reference.c
// RUN: apb compare --format=json %t.reference.c %t.c | FileCheck %s
// CHECK: "TP": 1,
// CHECK: "NA": 0

static void scale(int n, double *a) {
  for (int i = 0; i < n; i++)
    a[i] = a[i] / 2 + 1;
}

void repeat(int steps, int n, double *a) {
  for (int t = 0; t < steps; t++)
    scale(n, a);
}
