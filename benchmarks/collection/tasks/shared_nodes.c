// Walks every path down a triangular lattice, and counts the visits to each
// node. The walk looks like that of a tree, but neighbours share a child.

#include "bench.h"

typedef struct Node {
  struct Node *left, *right;
  long visits;
} Node;

static void walk(Node *node) {
  if (node == NULL)
    return;
  node->visits++;
  // tasks: sequential: both calls reach the same nodes, and write them
  walk(node->left);
  walk(node->right);
}

int main(int argc, char **argv) {
  int levels = input_size(argc, argv, 9, 29);
  Node *nodes = allocate(levels * levels, sizeof *nodes);
  // cpu: #pragma omp parallel for
  for (int level = 0; level < levels - 1; level++)
    // cpu: #pragma omp parallel for
    for (int k = 0; k <= level; k++) {
      nodes[level * levels + k].left = &nodes[(level + 1) * levels + k];
      nodes[level * levels + k].right = &nodes[(level + 1) * levels + k + 1];
    }

  walk(nodes);

  const Node *last = nodes + (levels - 1) * levels;
  long binomial = 1;
  // cpu: sequential: each coefficient comes from the one before
  for (int k = 0; k < levels; k++) {
    check(last[k].visits == binomial, "the visits are binomial coefficients");
    binomial = binomial * (levels - 1 - k) / (k + 1);
  }
  report("paths to the middle", last[levels / 2].visits);
  free(nodes);
  return 0;
}
