// The first process makes items, and each process applies its stage to them and
// passes them on. The last one folds them into a digest, in their order.
//
// Usage: pipeline [ITEMS]

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static double source(int item) { return item * 0.25; }
static double stage(int pid, double value) { return value * 0.5 + pid; }
static double fold(double digest, double value) { return digest * 2 + value; }

/*@ logic double after(integer i, integer k) =
      stage(i, i <= 0 ? source(k) : after(i - 1, k));

    logic double digested(integer n) =
      n <= 0 ? 0.0 : fold(digested(n - 1), after(\nprocs - 1, n - 1));

    global invariant flows: \forall integer i, j, k;
      0 <= k < \sent(i, j, 0) ==> \message(i, j, 0, k) == after(i, k); */

int main(int argc, char **argv) {
  int rank, nprocs;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &nprocs);
  int items = argc > 1 ? atoi(argv[1]) : 10;

  double digest = 0;
  //@ loop invariant rank == nprocs - 1 ==> digest == digested(k);
  for (int k = 0; k < items; k++) {
    double value;
    if (rank == 0)
      value = source(k);
    else
      MPI_Recv(&value, 1, MPI_DOUBLE, rank - 1, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
    value = stage(rank, value);
    if (rank < nprocs - 1)
      MPI_Send(&value, 1, MPI_DOUBLE, rank + 1, 0, MPI_COMM_WORLD);
    else
      digest = fold(digest, value);
  }

  if (rank == nprocs - 1) {
    //@ assert digest == digested(items);
    printf("digest %.4f\n", digest);
  }
  MPI_Finalize();
  return 0;
}
