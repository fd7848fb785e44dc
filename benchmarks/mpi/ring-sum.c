// Each process learns the sum of all processes' shares. The shares go round the
// ring, and each process adds those that pass by.

#include <limits.h>
#include <mpi.h>
#include <stdio.h>

static int share(int pid) { return pid + 1; }

/*@ // The sum of the shares of the processes below n.
    logic integer below(integer n) = n <= 0 ? 0 : below(n - 1) + share(n - 1);

    // The process that is t places to the left of process i.
    logic integer origin(integer i, integer t) =
      t <= i ? i - t : i - t + \nprocs;

    global invariant circles: \forall integer i, j, t; 0 <= t < \sent(i, j, 0)
      ==> \message(i, j, 0, t) == share(origin(i, t)); */

int main(int argc, char **argv) {
  int rank, nprocs;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &nprocs);
  int left = rank > 0 ? rank - 1 : nprocs - 1;
  int right = (rank + 1) % nprocs;

  int passing = share(rank);
  long sum = passing;
  /*@ loop invariant passing == share(origin(rank, t));
      loop invariant 0 <= sum <= INT_MAX * (t + 1);
      loop invariant sum == below(rank + 1) - below(origin(rank, t)) +
                            (t <= rank ? 0 : below(nprocs)); */
  for (int t = 0; t < nprocs - 1; t++) {
    int arriving;
    MPI_Sendrecv(&passing, 1, MPI_INT, right, 0, &arriving, 1, MPI_INT, left, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    passing = arriving;
    sum += passing;
  }

  //@ assert sum == below(nprocs);
  printf("%d has the sum %ld\n", rank, sum);
  MPI_Finalize();
  return 0;
}
