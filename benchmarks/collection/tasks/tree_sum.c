// The sum of the values in an uneven binary tree, taken again after each of a
// series of deposits.

#include "bench.h"

typedef struct Node {
  struct Node *left, *right;
  int size; // Of the subtree.
  int value;
} Node;

// A tree with the values first, first + 1 and so on, from left to right.
static Node *build(int first, int size) {
  if (size == 0)
    return NULL;
  Node *node = allocate(1, sizeof *node);
  int before = (int)(size * (0.25 + noise(first + size) / 2));
  node->size = size;
  node->value = first + before;
  // cpu: #pragma omp task
  node->left = build(first, before);
  // cpu: #pragma omp task
  node->right = build(first + before + 1, size - before - 1);
  // cpu: #pragma omp taskwait
  return node;
}

static void release(Node *node) {
  if (node == NULL)
    return;
  release(node->left);
  release(node->right);
  free(node);
}

// Adds to the value at a position, counted from the left.
static void deposit(Node *node, int position, int amount) {
  int before = node->left ? node->left->size : 0;
  if (position < before)
    deposit(node->left, position, amount);
  else if (position > before)
    deposit(node->right, position - before - 1, amount);
  else
    node->value += amount;
}

static long sum(const Node *node) {
  // tasks: cut-off: node == NULL || node->size < 8192
  if (node == NULL)
    return 0;
  long left, right;
  // tasks: #pragma omp task shared(left)
  left = sum(node->left);
  // tasks: #pragma omp task shared(right)
  right = sum(node->right);
  // tasks: #pragma omp taskwait
  return left + right + node->value;
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 20001, 500001);
  int rounds = input_size(argc, argv, 2, 300);
  Node *root;
  // cpu: #pragma omp parallel
  // cpu: #pragma omp single
  root = build(0, n);

  long total = 0, expected = (long)n * (n - 1) / 2;
  // cpu: sequential: each sum includes the deposits before it
  for (int round = 0; round < rounds; round++) {
    deposit(root, (int)(scramble(round) % n), round + 1);
    expected += round + 1;
    // tasks: #pragma omp parallel
    // tasks: #pragma omp single
    total = sum(root);
    check(total == expected, "the sum has grown by the deposit");
  }
  report("sum", total);
  release(root);
  return 0;
}
