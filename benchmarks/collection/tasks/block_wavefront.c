// Implicit upwind steps carry a spot of dye down and to the right. The grid is
// stored block by block, and its first row and column of blocks stay constant.

#include "bench.h"

// Cells per step, in each direction.
static const double speed = 0.25;

static void sweep(double *block, const double *above, const double *left,
                  int bs) {
  double keep = 1 / (1 + 2 * speed);
  // cpu: sequential: each row needs the new values of the one above
  for (int i = 0; i < bs; i++)
    // cpu: sequential: each cell needs the new value to its left
    for (int j = 0; j < bs; j++) {
      double north = i > 0 ? block[(i - 1) * bs + j] : above[(bs - 1) * bs + j];
      double west = j > 0 ? block[i * bs + j - 1] : left[i * bs + bs - 1];
      block[i * bs + j] = keep * (block[i * bs + j] + speed * (north + west));
    }
}

static void advance(double *u, int nb, int bs, int steps) {
  int size = bs * bs;
  // tasks: #pragma omp parallel
  // tasks: #pragma omp single
  for (int step = 0; step < steps; step++)
    for (int i = 1; i < nb; i++)
      for (int j = 1; j < nb; j++)
        // tasks: #pragma omp task depend(inout : u[(i * nb + j) * size : size])
        // tasks:     depend(in : u[((i - 1) * nb + j) * size : size])
        // tasks:     depend(in : u[(i * nb + j - 1) * size : size])
        sweep(u + (i * nb + j) * size, u + ((i - 1) * nb + j) * size,
              u + (i * nb + j - 1) * size, bs);
}

int main(int argc, char **argv) {
  int nb = input_size(argc, argv, 4, 13), bs = input_size(argc, argv, 12, 128);
  int steps = input_size(argc, argv, 3, 120);
  int size = bs * bs, cells = nb * nb * size;
  double *u = allocate(cells, sizeof *u);
  // cpu: #pragma omp parallel for
  for (int cell = 0; cell < cells; cell++)
    u[cell] = 1;
  // The spot is the last cell of the first block that changes.
  double dye = 1e6;
  int start = 2 * bs - 1;
  u[(nb + 2) * size - 1] += dye;

  advance(u, nb, bs, steps);

  double mass = 0, row = 0, column = 0;
  // cpu: #pragma omp parallel for reduction(+ : mass, row, column)
  for (int cell = 0; cell < cells; cell++) {
    int block = cell / size, inside = cell % size;
    int i = block / nb * bs + inside / bs, j = block % nb * bs + inside % bs;
    double share = (u[cell] - 1) / dye;
    mass += share;
    row += share * i;
    column += share * j;
  }
  report("mean row", row);
  check(is_close(mass, 1), "no dye is lost");
  check(is_close(row, start + speed * steps) && is_close(column, row),
        "the spot moves at the given speed");
  free(u);
  return 0;
}
