// Steady heat conduction on an irregular triangle mesh of the unit square, by
// linear finite elements. The matrix is assembled in compressed rows and solved
// by conjugate gradients with a diagonal preconditioner. A linear solution must
// be found exactly, and a curved one to second order.

#include "bench.h"

#define PI 3.14159265358979323846
enum { MAX_ROW = 9 };

typedef enum { LINEAR, CURVED } Problem;

// Element e has the nodes corner[3 * e] to corner[3 * e + 2], anticlockwise.
typedef struct {
  int side, nodes, elements;
  double *x, *y;
  int *corner;
  char *fixed;
} Mesh;

// List i is item[start[i]] to item[start[i + 1] - 1].
typedef struct {
  int *start, *item;
} Lists;

typedef struct {
  int rows, entries;
  int *start, *column;
  double *value;
} Matrix;

// An element's area and centre, and the gradients of its shape functions.
typedef struct {
  double area, x, y;
  double dx[3], dy[3];
} Shape;

static double conductivity(Problem problem, double x) {
  return problem == LINEAR ? 2 : 1 + x;
}

static double exact(Problem problem, double x, double y) {
  return 1 + 2 * x - y + (problem == CURVED ? sin(PI * x) * sin(PI * y) : 0);
}

static double heating(Problem problem, double x, double y) {
  if (problem == LINEAR)
    return 0;
  double slope = 2 + PI * cos(PI * x) * sin(PI * y);
  return 2 * PI * PI * (1 + x) * sin(PI * x) * sin(PI * y) - slope;
}

static void place_nodes(Mesh *mesh) {
  int side = mesh->side;
  double h = 1.0 / (side - 1), *x = mesh->x, *y = mesh->y;
  char *fixed = mesh->fixed;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(from : x[0 : side * side], y[0 : side * side],
  // gpu:        fixed[0 : side * side])
  for (int i = 0; i < side; i++) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 0; j < side; j++) {
      int node = i * side + j;
      fixed[node] = i == 0 || j == 0 || i == side - 1 || j == side - 1;
      double play = fixed[node] ? 0 : 0.3;
      x[node] = h * (j + play * (noise(2 * node) - 0.5));
      y[node] = h * (i + play * (noise(2 * node + 1) - 0.5));
    }
  }
}

// Cuts each quadrilateral along one of its diagonals, chosen at random.
static void connect_nodes(Mesh *mesh) {
  int side = mesh->side, quads = mesh->elements / 2, *corner = mesh->corner;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : corner[0 : 6 * quads])
  for (int quad = 0; quad < quads; quad++) {
    int a = quad + quad / (side - 1), b = a + 1, c = b + side, d = a + side;
    int rising = noise(7 * quad) < 0.5;
    corner[6 * quad] = a;
    corner[6 * quad + 1] = b;
    corner[6 * quad + 2] = rising ? c : d;
    corner[6 * quad + 3] = rising ? a : b;
    corner[6 * quad + 4] = c;
    corner[6 * quad + 5] = d;
  }
}

static Mesh create_mesh(int side) {
  Mesh mesh = {.side = side, .nodes = side * side};
  mesh.elements = 2 * (side - 1) * (side - 1);
  mesh.x = allocate(mesh.nodes, sizeof *mesh.x);
  mesh.y = allocate(mesh.nodes, sizeof *mesh.y);
  mesh.fixed = allocate(mesh.nodes, sizeof *mesh.fixed);
  mesh.corner = allocate(3 * mesh.elements, sizeof *mesh.corner);
  place_nodes(&mesh);
  connect_nodes(&mesh);
  return mesh;
}

static Shape shape_of(const double *x, const double *y, const int *corner) {
  int a = corner[0], b = corner[1], c = corner[2];
  double twice = (x[b] - x[a]) * (y[c] - y[a]) - (x[c] - x[a]) * (y[b] - y[a]);
  return (Shape){
      twice / 2,
      (x[a] + x[b] + x[c]) / 3,
      (y[a] + y[b] + y[c]) / 3,
      {(y[b] - y[c]) / twice, (y[c] - y[a]) / twice, (y[a] - y[b]) / twice},
      {(x[c] - x[b]) / twice, (x[a] - x[c]) / twice, (x[b] - x[a]) / twice}};
}

static void check_mesh(const Mesh *mesh) {
  int elements = mesh->elements;
  const int *corner = mesh->corner;
  const double *x = mesh->x, *y = mesh->y;
  double total = 0, least = 1;
  // cpu: #pragma omp parallel for reduction(+ : total) reduction(min : least)
  // simd: #pragma omp simd reduction(+ : total) reduction(min : least)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : total)
  // gpu:     reduction(min : least)
  // gpu:     map(to : x[0 : mesh->nodes], y[0 : mesh->nodes],
  // gpu:        corner[0 : 3 * elements])
  for (int e = 0; e < elements; e++) {
    Shape shape = shape_of(x, y, &corner[3 * e]);
    total += shape.area;
    least = fmin(least, shape.area);
  }
  check(least > 0 && is_close(total, 1), "the elements tile the square");
}

static int *offsets(int n, const int *count) {
  int *start = allocate(n + 1, sizeof *start);
  // all: sequential: each list starts where the one before ends
  for (int i = 0; i < n; i++)
    start[i + 1] = start[i] + count[i];
  return start;
}

static Lists elements_of_nodes(const Mesh *mesh) {
  int nodes = mesh->nodes, corners = 3 * mesh->elements;
  const int *corner = mesh->corner;
  int *count = allocate(nodes, sizeof *count);
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : corner[0 : corners]) map(tofrom : count[0 : nodes])
  for (int k = 0; k < corners; k++) {
    // cpu gpu: #pragma omp atomic
    // simd: #pragma omp ordered simd
    count[corner[k]]++;
  }
  Lists lists = {offsets(nodes, count), allocate(corners, sizeof(int))};
  // all: sequential: an element's slot depends on those before it
  for (int k = 0; k < corners; k++)
    lists.item[lists.start[corner[k] + 1] - count[corner[k]]--] = k / 3;
  free(count);
  return lists;
}

// The first place in a sorted row whose column is not below `wanted`.
static int lower_bound(const int *column, int low, int high, int wanted) {
  // all: sequential: each probe halves the range of the last
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (column[middle] < wanted)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// Adds a column to a sorted row that may have it, and returns the new length.
static int insert_column(int *row, int length, int column) {
  int place = lower_bound(row, 0, length, column);
  if (place < length && row[place] == column)
    return length;
  // all: sequential: each element is read before it is overwritten
  for (int k = length; k > place; k--)
    row[k] = row[k - 1];
  row[place] = column;
  return length + 1;
}

// A zero matrix with an entry for each pair of nodes that share an element.
static Matrix create_matrix(const Mesh *mesh, Lists around) {
  int rows = mesh->nodes;
  const int *corner = mesh->corner, *first = around.start, *item = around.item;
  int *length = allocate(rows, sizeof *length);
  int *padded = allocate((size_t)rows * MAX_ROW, sizeof *padded);
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : first[0 : rows + 1], item[0 : first[rows]],
  // gpu:        corner[0 : first[rows]]) map(from : length[0 : rows])
  // gpu:     map(tofrom : padded[0 : rows * MAX_ROW])
  for (int row = 0; row < rows; row++) {
    int used = 0;
    // all: sequential: each insertion changes the sorted row
    for (int k = 3 * first[row]; k < 3 * first[row + 1]; k++)
      used = insert_column(&padded[row * MAX_ROW], used,
                           corner[3 * item[k / 3] + k % 3]);
    length[row] = used;
  }

  int *start = offsets(rows, length);
  int entries = start[rows];
  int *column = allocate(entries, sizeof *column);
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : start[0 : rows + 1],
  // gpu:        padded[0 : (rows - 1) * MAX_ROW + length[rows - 1]])
  // gpu:     map(from : column[0 : entries])
  for (int row = 0; row < rows; row++)
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int k = start[row]; k < start[row + 1]; k++)
      column[k] = padded[row * MAX_ROW + k - start[row]];
  free(length);
  free(padded);
  return (Matrix){rows, entries, start, column,
                  allocate(entries, sizeof(double))};
}

static void assemble(const Mesh *mesh, Problem problem, Matrix *matrix,
                     double *load) {
  int nodes = mesh->nodes, elements = mesh->elements, entries = matrix->entries;
  const int *corner = mesh->corner;
  const int *start = matrix->start, *column = matrix->column;
  const double *x = mesh->x, *y = mesh->y;
  double *value = matrix->value;
  // gpu: #pragma omp target data
  // gpu:     map(from : value[0 : entries], load[0 : nodes])
  {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int k = 0; k < entries; k++)
      value[k] = 0;
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int node = 0; node < nodes; node++)
      load[node] = 0;
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     map(to : x[0 : nodes], y[0 : nodes], corner[0 : 3 * elements],
    // gpu:        start[0 : nodes + 1], column[0 : entries])
    for (int e = 0; e < elements; e++) {
      Shape shape = shape_of(x, y, &corner[3 * e]);
      double scale = shape.area * conductivity(problem, shape.x);
      double heat = shape.area * heating(problem, shape.x, shape.y) / 3;
      // cpu gpu: #pragma omp parallel for
      // simd: #pragma omp simd
      for (int a = 0; a < 3; a++) {
        int row = corner[3 * e + a];
        // all: #pragma omp atomic
        load[row] += heat;
        // cpu gpu: #pragma omp parallel for
        // simd: #pragma omp simd
        for (int b = 0; b < 3; b++) {
          int k = lower_bound(column, start[row], start[row + 1],
                              corner[3 * e + b]);
          double overlap =
              shape.dx[a] * shape.dx[b] + shape.dy[a] * shape.dy[b];
          // all: #pragma omp atomic
          value[k] += scale * overlap;
        }
      }
    }
  }
}

// Gives each fixed node a row of the identity, and moves its column to the
// right-hand side so that the matrix stays symmetric.
static void fix_boundary(const Mesh *mesh, Problem problem, Matrix *matrix,
                         double *load) {
  int rows = matrix->rows;
  const int *start = matrix->start, *column = matrix->column;
  const char *fixed = mesh->fixed;
  const double *x = mesh->x, *y = mesh->y;
  double *value = matrix->value;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : start[0 : rows + 1], column[0 : start[rows]],
  // gpu:        fixed[0 : rows], x[0 : rows], y[0 : rows])
  // gpu:     map(tofrom : value[0 : start[rows]], load[0 : rows])
  for (int row = 0; row < rows; row++) {
    double known = 0;
    // cpu gpu: #pragma omp parallel for reduction(+ : known)
    // simd: #pragma omp simd reduction(+ : known)
    for (int k = start[row]; k < start[row + 1]; k++) {
      int other = column[k];
      if (fixed[other])
        known += value[k] * exact(problem, x[other], y[other]);
      if (fixed[row] || fixed[other])
        value[k] = other == row;
    }
    load[row] = fixed[row] ? exact(problem, x[row], y[row]) : load[row] - known;
  }
}

static int count_asymmetric(const Matrix *matrix) {
  int rows = matrix->rows, count = 0;
  const int *start = matrix->start, *column = matrix->column;
  const double *value = matrix->value;
  // cpu: #pragma omp parallel for reduction(+ : count)
  // simd: #pragma omp simd reduction(+ : count)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : count)
  // gpu:     map(to : start[0 : rows + 1], column[0 : start[rows]],
  // gpu:        value[0 : start[rows]])
  for (int row = 0; row < rows; row++) {
    // cpu gpu: #pragma omp parallel for reduction(+ : count)
    // simd: #pragma omp simd reduction(+ : count)
    for (int k = start[row]; k < start[row + 1]; k++) {
      int other = column[k];
      int mirror = lower_bound(column, start[other], start[other + 1], row);
      count += !is_close(value[k], value[mirror]);
    }
  }
  return count;
}

// This and `dot` are only called from `solve`.
static void multiply(int rows, const int *start, const int *column,
                     const double *value, const double *in, double *out) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  for (int row = 0; row < rows; row++) {
    double sum = 0;
    // cpu gpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    for (int k = start[row]; k < start[row + 1]; k++)
      sum += value[k] * in[column[k]];
    out[row] = sum;
  }
}

static double dot(int n, const double *a, const double *b) {
  double sum = 0;
  // cpu: #pragma omp parallel for reduction(+ : sum)
  // simd: #pragma omp simd reduction(+ : sum)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

static void solve(const Matrix *matrix, const double *load, double *u) {
  int n = matrix->rows, i, steps = 0;
  const int *start = matrix->start, *column = matrix->column;
  const double *value = matrix->value;
  double *inverse = allocate(n, sizeof *inverse);
  double *r = allocate(n, sizeof *r);
  double *p = allocate(n, sizeof *p);
  double *image = allocate(n, sizeof *image);
  double size = 0, previous, length;
  // gpu: #pragma omp target data
  // gpu:     map(to : start[0 : n + 1], column[0 : start[n]],
  // gpu:        value[0 : start[n]], load[0 : n]) map(from : u[0 : n])
  // gpu:     map(alloc : inverse[0 : n], r[0 : n], p[0 : n], image[0 : n])
  {
    // cpu: #pragma omp parallel for reduction(+ : size)
    // simd: #pragma omp simd reduction(+ : size)
    // gpu: #pragma omp target teams distribute parallel for reduction(+ : size)
    for (i = 0; i < n; i++) {
      inverse[i] = 1 / value[lower_bound(column, start[i], start[i + 1], i)];
      u[i] = 0;
      r[i] = load[i];
      p[i] = inverse[i] * r[i];
      size += r[i] * p[i];
    }
    double goal = 1e-24 * size;
    // all: sequential: each direction is built from the one before
    while (size > goal && steps++ < n) {
      multiply(n, start, column, value, p, image);
      length = size / dot(n, p, image);
      previous = size;
      size = 0;
      // cpu: #pragma omp parallel for reduction(+ : size)
      // simd: #pragma omp simd reduction(+ : size)
      // gpu: #pragma omp target teams distribute parallel for
      // gpu:     reduction(+ : size)
      for (i = 0; i < n; i++) {
        u[i] += length * p[i];
        r[i] -= length * image[i];
        size += inverse[i] * r[i] * r[i];
      }
      // cpu: #pragma omp parallel for
      // simd: #pragma omp simd
      // gpu: #pragma omp target teams distribute parallel for
      for (i = 0; i < n; i++)
        p[i] = inverse[i] * r[i] + size / previous * p[i];
    }
  }
  check(steps <= n, "conjugate gradients converge");
  free(inverse);
  free(r);
  free(p);
  free(image);
}

static double largest_error(const Mesh *mesh, Problem problem,
                            const double *u) {
  int nodes = mesh->nodes;
  const double *x = mesh->x, *y = mesh->y;
  double largest = 0;
  // cpu: #pragma omp parallel for reduction(max : largest)
  // simd: #pragma omp simd reduction(max : largest)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(max : largest)
  // gpu:     map(to : x[0 : nodes], y[0 : nodes], u[0 : nodes])
  for (int node = 0; node < nodes; node++)
    largest = fmax(largest, fabs(u[node] - exact(problem, x[node], y[node])));
  return largest;
}

// The integral of the conductivity times the squared gradient.
static double dissipation(const Mesh *mesh, Problem problem, const double *u) {
  int elements = mesh->elements;
  const int *corner = mesh->corner;
  const double *x = mesh->x, *y = mesh->y;
  double total = 0;
  // cpu: #pragma omp parallel for reduction(+ : total)
  // simd: #pragma omp simd reduction(+ : total)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : total)
  // gpu:     map(to : x[0 : mesh->nodes], y[0 : mesh->nodes],
  // gpu:        u[0 : mesh->nodes], corner[0 : 3 * elements])
  for (int e = 0; e < elements; e++) {
    Shape shape = shape_of(x, y, &corner[3 * e]);
    double gx = 0, gy = 0;
    // cpu gpu: #pragma omp parallel for reduction(+ : gx, gy)
    // simd: #pragma omp simd reduction(+ : gx, gy)
    for (int a = 0; a < 3; a++) {
      gx += shape.dx[a] * u[corner[3 * e + a]];
      gy += shape.dy[a] * u[corner[3 * e + a]];
    }
    total += shape.area * conductivity(problem, shape.x) * (gx * gx + gy * gy);
  }
  return total;
}

static void run(const Mesh *mesh, Problem problem, Matrix *matrix, double *u) {
  double *load = allocate(mesh->nodes, sizeof *load);
  assemble(mesh, problem, matrix, load);
  fix_boundary(mesh, problem, matrix, load);
  check(count_asymmetric(matrix) == 0, "the matrix is symmetric");
  solve(matrix, load, u);
  free(load);
}

int main(int argc, char **argv) {
  int side = input_size(argc, argv, 9, 211);
  Mesh mesh = create_mesh(side);
  check_mesh(&mesh);
  Lists around = elements_of_nodes(&mesh);
  Matrix matrix = create_matrix(&mesh, around);
  double *u = allocate(mesh.nodes, sizeof *u);
  report("entries", matrix.entries);
  check(matrix.entries == mesh.nodes + 2 * (mesh.nodes + mesh.elements - 1),
        "the number of edges follows Euler's formula");

  run(&mesh, LINEAR, &matrix, u);
  check(largest_error(&mesh, LINEAR, u) < 1e-8, "the patch test is passed");
  check(is_close(dissipation(&mesh, LINEAR, u), 10),
        "the gradient is the same everywhere");

  run(&mesh, CURVED, &matrix, u);
  report("centre", u[mesh.nodes / 2]);
  report("dissipation", dissipation(&mesh, CURVED, u));
  check(largest_error(&mesh, CURVED, u) < 5.0 / mesh.nodes,
        "the error is of second order");

  free(u);
  free(matrix.start);
  free(matrix.column);
  free(matrix.value);
  free(around.start);
  free(around.item);
  free(mesh.x);
  free(mesh.y);
  free(mesh.fixed);
  free(mesh.corner);
  return 0;
}
