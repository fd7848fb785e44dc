// Each process passes a value to its right neighbour in a ring, again and again.
// With -DSEND_FIRST it sends and then receives, which needs a buffer.
//
// Usage: cyclic-exchanger [STEPS]

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#define LEFT(pid) ((pid) > 0 ? (pid) - 1 : nprocs - 1)
#define RIGHT(pid) ((pid) < nprocs - 1 ? (pid) + 1 : 0)

int rank, nprocs, nsteps;
double rbuf, sbuf;

static double initial(int pid) { return pid + 0.5; }

/*@ logic double held(integer t, integer i) =
      t <= 0 ? initial(i) : held(t - 1, LEFT(i));

    global invariant passes: \forall integer i, j, t;
      0 <= t < \sent(i, j, 0) ==> \message(i, j, 0, t) == held(t, i); */

//@ requires sbuf == initial(rank);
//@ ensures sbuf == held(nsteps, rank);
static void exchange(void) {
  //@ loop invariant sbuf == held(t, rank);
  for (int t = 0; t < nsteps; t++) {
#ifdef SEND_FIRST
    MPI_Send(&sbuf, 1, MPI_DOUBLE, RIGHT(rank), 0, MPI_COMM_WORLD);
    MPI_Recv(&rbuf, 1, MPI_DOUBLE, LEFT(rank), 0, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
#else
    MPI_Sendrecv(&sbuf, 1, MPI_DOUBLE, RIGHT(rank), 0, &rbuf, 1, MPI_DOUBLE,
                 LEFT(rank), 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
#endif
    sbuf = rbuf;
  }
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &nprocs);
  nsteps = argc > 1 ? atoi(argv[1]) : 10;
  sbuf = initial(rank);
  exchange();
  printf("%d holds %.1f\n", rank, sbuf);
  MPI_Finalize();
  return 0;
}
