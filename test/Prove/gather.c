// Partners that are loop counters, messages of two kinds under one tag, memory
// from malloc, and helpers with pointers and contracts.
//
// RUN: apb prove --goals %s | FileCheck %s

#include <assert.h>
#include <mpi.h>
#include <stdlib.h>

/*@ global invariant doubled: \forall integer i, j, k;
      0 <= k < \sent(i, j, 0) && i > 0 ==> \message(i, j, 0, k) == 2 * i; */

// CHECK-DAG: gather.c:[[@LINE+2]]: proved: the precondition of 'collect' holds
// CHECK-DAG: gather.c:[[@LINE+3]]: proved: the postcondition of 'collect' holds
/*@ requires 0 < count && \valid(all + (0 .. count - 1));
    assigns all[1 .. count - 1];
    ensures \forall integer p; 0 < p < count ==> all[p] == 2 * p; */
static void collect(long *all, int count) {
  //@ loop invariant \forall integer q; 0 < q < p ==> all[q] == 2 * q;
  for (int p = 1; p < count; p++) {
    float scale = 1.5f;
    MPI_Send(&scale, 1, MPI_FLOAT, p, 0, MPI_COMM_WORLD);
    // CHECK-DAG: gather.c:[[@LINE+1]]: proved: the 'assigns' clause of 'collect' allows
    MPI_Recv(&all[p], 1, MPI_LONG, p, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
}

int main(void) {
  int rank, size;
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (rank != 0) {
    float scale;
    long mine = 2L * rank;
    MPI_Recv(&scale, 1, MPI_FLOAT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Ssend(&mine, 1, MPI_LONG, 0, 0, MPI_COMM_WORLD);
    MPI_Finalize();
    return 0;
  }
  long *all = calloc(size, sizeof *all);
  if (!all)
    MPI_Abort(MPI_COMM_WORLD, 1);
  collect(all, size);
  // CHECK-DAG: gather.c:[[@LINE+1]]: proved: the assertion holds
  assert(size == 1 || all[size - 1] == 2L * (size - 1));
  free(all);
  MPI_Finalize();
  return 0;
}
// CHECK: assumed: allocations succeed
// CHECK: proved correct
