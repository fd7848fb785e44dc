// Conway's game of life on a torus that is tiled with gliders. Every four
// generations, they all move one cell down and one to the right.

#include "bench.h"

#define TILE 7

typedef unsigned char cell;

static cell glider(int row, int column) {
  int i = row % TILE, j = column % TILE;
  return (i == 0 && j == 1) || (i == 1 && j == 2) || (i == 2 && j < 3);
}

static void generation(int n, const cell *board, cell *next) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) {
    const cell *above = board + (i + n - 1) % n * n;
    const cell *here = board + i * n;
    const cell *below = board + (i + 1) % n * n;
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 0; j < n; j++) {
      int left = j == 0 ? n - 1 : j - 1, right = j == n - 1 ? 0 : j + 1;
      int neighbours = above[left] + above[j] + above[right] + here[left] +
                       here[right] + below[left] + below[j] + below[right];
      next[i * n + j] = neighbours == 3 || (neighbours == 2 && here[j]);
    }
  }
}

int main(int argc, char **argv) {
  int n = TILE * input_size(argc, argv, 3, 101);
  int moves = input_size(argc, argv, 2, 120);
  cell *board = allocate(n * n, sizeof *board);
  cell *next = allocate(n * n, sizeof *next);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(from : board[0 : n * n])
  for (int i = 0; i < n; i++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 0; j < n; j++)
      board[i * n + j] = glider(i, j);

  // gpu: #pragma omp target data map(tofrom : board[0 : n * n])
  // gpu:     map(alloc : next[0 : n * n])
  // all: sequential: each generation comes from the one before
  for (int pair = 0; pair < 2 * moves; pair++) {
    generation(n, board, next);
    generation(n, next, board);
  }

  int alive = 0, wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : alive, wrong)
  // simd: #pragma omp simd reduction(+ : alive, wrong)
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     reduction(+ : alive, wrong) map(to : board[0 : n * n])
  for (int i = 0; i < n; i++)
    // cpu: #pragma omp parallel for reduction(+ : alive, wrong)
    // simd: #pragma omp simd reduction(+ : alive, wrong)
    for (int j = 0; j < n; j++) {
      alive += board[i * n + j];
      wrong += board[i * n + j] != glider(i + n - moves, j + n - moves);
    }
  report("alive", alive);
  check(wrong == 0, "the gliders have moved along the diagonal");
  free(board);
  free(next);
  return 0;
}
