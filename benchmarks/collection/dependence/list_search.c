// Searches the pages of a linked list for the first position of every key.
// Neither the walk along the list nor a search that stops early has a trip
// count.

#include "bench.h"

struct page {
  struct page *next;
  int keys[];
};

static struct page *new_page(int n, int number, struct page *next) {
  struct page *page = allocate(1, sizeof *page + n * sizeof(int));
  int *keys = page->keys;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : keys[0 : n])
  for (int i = 0; i < n; i++)
    keys[i] = (int)(scramble(number * n + i) % n);
  page->next = next;
  return page;
}

static int search(int n, const int *keys, int key) {
  int i;
  // all: sequential: it stops at the first match
  for (i = 0; i < n; i++)
    if (keys[i] == key)
      break;
  return i;
}

static int search_all(int n, const int *keys, int key) {
  int first = n;
  // cpu: #pragma omp parallel for reduction(min : first)
  // simd: #pragma omp simd reduction(min : first)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(min : first) map(to : keys[0 : n])
  for (int i = 0; i < n; i++)
    if (keys[i] == key && i < first)
      first = i;
  return first;
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 61, 4001);
  int pages = input_size(argc, argv, 5, 120);
  struct page *head = NULL;

  // all: sequential: it allocates, and links each page to the one before
  for (int number = 0; number < pages; number++)
    head = new_page(n, number, head);

  long probes = 0;
  int wrong = 0;
  // all: sequential: each page is found through the one before
  for (const struct page *page = head; page; page = page->next) {
    const int *keys = page->keys;
    // cpu: #pragma omp parallel for reduction(+ : probes)
    // simd: #pragma omp simd reduction(+ : probes)
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     reduction(+ : probes) map(to : keys[0 : n])
    for (int key = 0; key < n; key++)
      probes += search(n, keys, key);
    wrong += search(n, keys, keys[n / 2]) != search_all(n, keys, keys[n / 2]);
  }
  report("probes", probes);
  check(wrong == 0, "the first match is the least position that matches");

  // all: sequential: it follows the list and frees it
  while (head) {
    struct page *next = head->next;
    free(head);
    head = next;
  }
  return 0;
}
