// Much of the C and the ACSL that is modelled, in one proof.
//
// RUN: apb prove %s | FileCheck %s
// CHECK: proved correct

#include <math.h>
#include <mpi.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define RIGHT(i) ((i) + 1 < size ? (i) + 1 : 0)

int rank, size;
static const short table[2][3] = {{1, 2, 3}, {4}};

/*@ predicate even(integer n) = n <= 0 ? n == 0 : !even(n - 1);
    lemma two: even(2) <==> even(0);
    global invariant rows: \forall integer i, j, e;
      0 <= e < 3 && \sent(i, j, 3) > 0 ==> \message(i, j, 3, 0, e) == i; */

/*@ assigns *count;
    ensures *count == \old(*count) + by && \result == \old(*count); */
static int take(int *count, int by) {
  int before = *count;
  if (by > 0) {
    *count += by;
    return before;
  }
  return before;
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  int grid[2][3] = {{0}, {rank, rank, rank}};
  int left = rank == 0 ? size - 1 : rank - 1;
  MPI_Sendrecv_replace(grid[1], 3, MPI_INT, RIGHT(rank), 3, left, 3,
                       MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  memcpy(grid[0], grid[1], sizeof grid[1]);
  //@ assert \let last = 2; grid[0][last] == left;

  int type = table[1][0], behavior = table[1][2];
start:
  behavior = take(&type, 1);
  //@ assert behavior == 4 && type == \at(type, start) + 1;

  unsigned char wraps = 255;
  bool truth = 2;
  wraps += truth;
  float real = sqrtf(rank) / 3;
  //@ assert wraps == 0 && real == sqrtf(rank) / 3 && -7 / 2 == -3;

  int row[type];
  size_t at = 0;
  //@ loop invariant at <= 2;
  for (; at < 5; at++) {
    row[at] = -7 % (int)(at + 2);
    if (at == 2)
      break;
  }
  switch (at) {
  case 2:
    type = 10;
  case 3:
    type++;
    break;
  default:
    abort();
  }
  //@ assert type == 11;
  MPI_Finalize();
  exit(0);
}
