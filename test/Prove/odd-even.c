// Even ranks send first and odd ones receive first, which needs no buffer
// unless a process is its own neighbour. The program has no other annotation.
//
// RUN: apb prove %s | FileCheck %s
// RUN: %status 1 apb prove %s -- -DFEWEST=1 | FileCheck %s --check-prefix=ONE
// ONE: A run with 1 process:
// ONE: process 0 waits in MPI_Send to send to process 0 with tag 7

#include <mpi.h>

#ifndef FEWEST
#define FEWEST 2
#endif

// CHECK: odd-even.c:[[@LINE+1]]: assumed: \nprocs >= 2
//@ requires \nprocs >= FEWEST;
int main(int argc, char **argv) {
  int rank, size, in[4], out[4] = {1, 2, 3, 4};
  MPI_Status status;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int right = (rank + 1) % size;
  // CHECK: odd-even.c:[[@LINE+1]]: assumed: \nprocs <= 1000000000, since
  int left = (rank - 1 + size) % size;
  int step = 0;
  while (step < 100) {
    if (rank % 2 == 0) {
      MPI_Send(out, 4, MPI_INT, right, 7, MPI_COMM_WORLD);
      MPI_Recv(in, 4, MPI_INT, left, 7, MPI_COMM_WORLD, &status);
    } else {
      MPI_Recv(in, 4, MPI_INT, left, 7, MPI_COMM_WORLD, &status);
      MPI_Send(out, 4, MPI_INT, right, 7, MPI_COMM_WORLD);
    }
    step++;
  }
  MPI_Finalize();
}
// CHECK: proved safe, deadlock-free and terminating for any number of processes that the assumptions allow
