// Which outer variables a loop only reads, and which it may write.
// RUN: apb snapshot %s | tr -d ' \n' | FileCheck %s

struct Pair {
  int a[2], *p;
};
void byPointer(int *);
void byReference(int &);
void byConstReference(const int &);

void forms(int n, int *out, Pair seen, Pair set, Pair holder) {
  int i, stepped = 0, escapes, bound, viewed = 0, table[4] = {}, passed[4];
#pragma omp parallel for
  for (i = 0; i < n; i++) {
    int local = table[i] + seen.a[0];
    out[i] = holder.p[i] = set.a[1] = local++ + stepped++;
    byPointer(&escapes);
    byPointer(passed);
    byReference(bound);
    byConstReference(viewed);
  }
}
// CHECK: "uses":{"readOnly":["holder","n","out","seen","table","viewed"],"written":["bound","escapes","i","passed","set","stepped"],"storedThrough":["holder.p","out"],"calls":["byConstReference","byPointer","byReference"],"setFirst":["i","local","set"],"deadAfter":["i","set","stepped"],"limits":["i","n"]}

void nested(int n, int *out) {
  int j, t;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
#pragma omp parallel for private(t)
    for (j = 0; j < n; j++)
      out[i * n + j] = t = j;
}
// CHECK-SAME: "uses":{"readOnly":["n","out"],"storedThrough":["out"],"setFirst":["i"],"limits":["j","n"]}
// CHECK-SAME: "uses":{"readOnly":["i","n","out"],"written":["j","t"],"storedThrough":["out"],"setFirst":["j","t"],"deadAfter":["j","t"],"limits":["j","n"]}

template <typename T> void dependent(int n, T *x, T scale, T sum) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    sum += scale * x[i];
}
// CHECK-SAME: "uses":{"readOnly":["n","scale","x"],"written":["sum"],"setFirst":["i"],"deadAfter":["sum"],"limits":["n"]}
