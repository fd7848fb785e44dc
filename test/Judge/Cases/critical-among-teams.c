// `critical` keeps out only the threads of one team.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: its updates race

double f(int n) {
  double s = 0;
#ifndef CANDIDATE
#pragma omp target teams distribute parallel for map(s) reduction(+ : s)
#else
#pragma omp target teams distribute parallel for map(s)
#endif
  for (int i = 0; i < n; i++) {
#ifdef CANDIDATE
#pragma omp critical
#endif
    s += i;
  }
  return s;
}
