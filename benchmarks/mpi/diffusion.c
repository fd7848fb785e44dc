// Heat spreads along a rod whose ends are held at 0. Each process owns CELLS
// cells, and before each step gets its neighbours' edges into two ghost cells.
// The result is that of the sequential recurrence `heat`, bit for bit.
//
// Usage: diffusion [STEPS]

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#define CELLS 8

enum { RIGHTWARD, LEFTWARD };

int rank, nprocs;
double u[CELLS + 2], next[CELLS + 2];

static double initial(long cell) { return cell % 5; }

static double relax(double left, double here, double right) {
  return here + 0.25 * (left - 2 * here + right);
}

/*@ // The rod's cells are numbered from 1.
    logic double heat(integer t, integer x) =
      x < 1 || x > CELLS * nprocs ? 0.0 :
      t <= 0 ? initial(x) :
      relax(heat(t - 1, x - 1), heat(t - 1, x), heat(t - 1, x + 1));

    predicate holds(integer t, integer first, integer last) =
      \forall integer x; first <= x <= last ==> u[x] == heat(t, CELLS * rank + x);

    global invariant right_edges: \forall integer i, j, t;
      0 <= t < \sent(i, j, RIGHTWARD) ==>
      \message(i, j, RIGHTWARD, t) == heat(t, CELLS * i + CELLS);

    global invariant left_edges: \forall integer i, j, t;
      0 <= t < \sent(i, j, LEFTWARD) ==>
      \message(i, j, LEFTWARD, t) == heat(t, CELLS * i + 1); */

static void exchange_ghost_cells(void) {
  int left = rank > 0 ? rank - 1 : MPI_PROC_NULL;
  int right = rank < nprocs - 1 ? rank + 1 : MPI_PROC_NULL;
  MPI_Sendrecv(&u[CELLS], 1, MPI_DOUBLE, right, RIGHTWARD, &u[0], 1, MPI_DOUBLE,
               left, RIGHTWARD, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Sendrecv(&u[1], 1, MPI_DOUBLE, left, LEFTWARD, &u[CELLS + 1], 1,
               MPI_DOUBLE, right, LEFTWARD, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &nprocs);
  int steps = argc > 1 ? atoi(argv[1]) : 10;
  long first = (long)CELLS * rank;

  /*@ loop invariant holds(0, 1, x - 1);
      loop assigns x, u[1 .. CELLS]; */
  for (int x = 1; x <= CELLS; x++)
    u[x] = initial(first + x);

  /*@ loop invariant holds(t, 1, CELLS);
      loop invariant rank == 0 ==> u[0] == 0;
      loop invariant rank == nprocs - 1 ==> u[CELLS + 1] == 0; */
  for (int t = 0; t < steps; t++) {
    exchange_ghost_cells();
    //@ assert holds(t, 0, CELLS + 1);
    /*@ loop invariant \forall integer y; 1 <= y < x ==>
          next[y] == heat(t + 1, first + y); */
    for (int x = 1; x <= CELLS; x++)
      next[x] = relax(u[x - 1], u[x], u[x + 1]);
    /*@ loop invariant holds(t + 1, 1, x - 1);
        loop assigns x, u[1 .. CELLS]; */
    for (int x = 1; x <= CELLS; x++)
      u[x] = next[x];
  }

  //@ assert holds(steps > 0 ? steps : 0, 1, CELLS);
  for (int x = 1; x <= CELLS; x++)
    printf("cell %ld has %.6f\n", first + x, u[x]);
  MPI_Finalize();
  return 0;
}
