// Included before a program of the collection. An argument such as 701=2001
// then replaces the size 701 of its timing input.

#include "bench.h"

static inline int chosen_size(int argc, char **argv, int size) {
  int usual, chosen;
  for (int i = 2; i < argc; i++)
    if (sscanf(argv[i], "%d=%d", &usual, &chosen) == 2 && usual == size)
      return chosen;
  return size;
}

#define input_size(argc, argv, small, timing)                                  \
  chosen_size(argc, argv, input_size(argc, argv, small, timing))
