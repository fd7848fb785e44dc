#ifndef apb_FOOTPRINT
#define apb_FOOTPRINT
/* Added by APB: whether one iteration of a loop writes memory that another
   uses. All writes come first, then apb_sort, then the reads. */
struct apb_span {
  long long apb_by, apb_from, apb_to;
};
struct apb_footprint {
  struct apb_span *apb_spans;
  long long apb_count, apb_sorted, apb_apart;
};
static __inline__ void apb_open(struct apb_footprint *apb_f) {
  apb_f->apb_spans = 0;
  apb_f->apb_count = 0;
  apb_f->apb_sorted = apb_f->apb_apart = 1;
}
static __inline__ void apb_write(struct apb_footprint *apb_f, long long apb_by,
                                 long long apb_from, long long apb_size) {
  struct apb_span *apb_s = apb_f->apb_spans;
  long long apb_n = apb_f->apb_count;
  if (apb_size <= 0 || !apb_f->apb_apart)
    return;
  if ((apb_n & (apb_n - 1)) == 0)
    apb_s = (struct apb_span *)__builtin_realloc(
        apb_s, (__SIZE_TYPE__)(2 * apb_n + 1) * sizeof *apb_s);
  apb_f->apb_apart = apb_s != 0;
  if (!apb_s)
    return;
  apb_s[apb_n].apb_by = apb_by;
  apb_s[apb_n].apb_from = apb_from;
  apb_s[apb_n].apb_to = apb_from + apb_size;
  apb_f->apb_sorted &= apb_n == 0 || apb_s[apb_n - 1].apb_from <= apb_from;
  apb_f->apb_spans = apb_s;
  apb_f->apb_count++;
}
/* apb: skip */
static __inline__ void apb_sort(struct apb_footprint *apb_f) {
  struct apb_span *apb_s = apb_f->apb_spans, apb_next;
  long long apb_n = apb_f->apb_count, apb_gap = apb_n, apb_i, apb_j;
  while (!apb_f->apb_sorted && apb_gap > 1)
    for (apb_i = apb_gap = (apb_gap + 1) / 3; apb_i < apb_n; apb_i++) {
      apb_next = apb_s[apb_j = apb_i];
      for (; apb_j >= apb_gap &&
             apb_s[apb_j - apb_gap].apb_from > apb_next.apb_from;
           apb_j -= apb_gap)
        apb_s[apb_j] = apb_s[apb_j - apb_gap];
      apb_s[apb_j] = apb_next;
    }
  for (apb_i = 1, apb_j = 0; apb_i < apb_n; apb_i++)
    if (apb_s[apb_i].apb_from >= apb_s[apb_j].apb_to)
      apb_s[++apb_j] = apb_s[apb_i];
    else if (apb_s[apb_i].apb_by != apb_s[apb_j].apb_by)
      apb_f->apb_apart = 0;
    else if (apb_s[apb_i].apb_to > apb_s[apb_j].apb_to)
      apb_s[apb_j].apb_to = apb_s[apb_i].apb_to;
  apb_f->apb_count = apb_n == 0 ? 0 : apb_j + 1;
}
/* apb: skip */
static __inline__ void apb_read(struct apb_footprint *apb_f, long long apb_by,
                                long long apb_from, long long apb_size) {
  struct apb_span *apb_s = apb_f->apb_spans;
  long long apb_n = apb_f->apb_count, apb_i = 0, apb_j = apb_n - 1;
  if (apb_size <= 0 || apb_n == 0 || apb_from >= apb_s[apb_j].apb_to ||
      apb_from + apb_size <= apb_s[0].apb_from)
    return;
  while (apb_i < apb_j)
    if (apb_s[(apb_i + apb_j) / 2].apb_to <= apb_from)
      apb_i = (apb_i + apb_j) / 2 + 1;
    else
      apb_j = (apb_i + apb_j) / 2;
  for (; apb_i < apb_n && apb_s[apb_i].apb_from < apb_from + apb_size; apb_i++)
    apb_f->apb_apart &= apb_s[apb_i].apb_by == apb_by;
}
static __inline__ int apb_close(struct apb_footprint *apb_f) {
  __builtin_free(apb_f->apb_spans);
  return apb_f->apb_apart != 0;
}
#endif
