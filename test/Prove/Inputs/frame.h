// What the small test programs share.

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int rank, size, x, y, a[4];

#define START                                                                  \
  MPI_Init(NULL, NULL);                                                        \
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);                                        \
  MPI_Comm_size(MPI_COMM_WORLD, &size)
#define SEND(to, tag) MPI_Send(&x, 1, MPI_INT, to, tag, MPI_COMM_WORLD)
#define RECEIVE(from, tag)                                                     \
  MPI_Recv(&y, 1, MPI_INT, from, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE)
