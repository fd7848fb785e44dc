// Geometric multigrid for -laplace(u) + c u = f on the unit square, with u zero
// on the boundary. The problem is solved by full multigrid with each of three
// smoothers, and by conjugate gradients with a V-cycle as preconditioner. The
// solution is manufactured, so the error must fall with the mesh width squared.

#include "bench.h"

#define PI 3.14159265358979323846
enum { MAX_LEVELS = 12, COARSEST = 5, COARSE_SWEEPS = 30 };

typedef enum { RED_BLACK, JACOBI, ZEBRA, SMOOTHERS } Smoother;

// A grid of n by n nodes, the boundary included.
typedef struct {
  int n;
  double h;
  double *u, *f, *c;
  double *work;
} Grid;

// The finest grid is the first.
typedef struct {
  int levels;
  Smoother smoother;
  Grid grid[MAX_LEVELS];
} Hierarchy;

typedef struct {
  double largest, rms;
} Error;

static double exact(double x, double y) {
  return sin(PI * x) * sin(2 * PI * y) + 8 * x * (1 - x) * y * (1 - y);
}

static double absorption(double x, double y) { return 1 + 10 * x * y; }

static double forcing(double x, double y) {
  double wave = 5 * PI * PI * sin(PI * x) * sin(2 * PI * y);
  double bump = 16 * (x * (1 - x) + y * (1 - y));
  return wave + bump + absorption(x, y) * exact(x, y);
}

static double *new_field(int n) {
  return allocate((size_t)n * n, sizeof(double));
}

static void clear(int n, double *field) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : field[0 : n * n])
  for (int k = 0; k < n * n; k++)
    field[k] = 0;
}

static void copy(int n, const double *in, double *out) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : in[0 : n * n]) map(from : out[0 : n * n])
  for (int k = 0; k < n * n; k++)
    out[k] = in[k];
}

// y = a x + b y
static void combine(int n, double a, const double *x, double b, double *y) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : x[0 : n * n]) map(tofrom : y[0 : n * n])
  for (int k = 0; k < n * n; k++)
    y[k] = a * x[k] + b * y[k];
}

static double dot(int n, const double *x, const double *y) {
  double sum = 0;
  // cpu: #pragma omp parallel for reduction(+ : sum)
  // simd: #pragma omp simd reduction(+ : sum)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : sum)
  // gpu:     map(to : x[0 : n * n], y[0 : n * n])
  for (int k = 0; k < n * n; k++)
    sum += x[k] * y[k];
  return sum;
}

static void create_grid(Grid *grid, int n) {
  double h = 1.0 / (n - 1);
  double *c = new_field(n);
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(from : c[0 : n * n])
  for (int i = 0; i < n; i++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 0; j < n; j++)
      c[i * n + j] = absorption(i * h, j * h);
  grid->n = n;
  grid->h = h;
  grid->c = c;
  grid->u = new_field(n);
  grid->f = new_field(n);
  grid->work = new_field(n);
}

static void create_hierarchy(Hierarchy *hierarchy, int n) {
  hierarchy->levels = 0;
  hierarchy->smoother = RED_BLACK;
  // all: sequential: it allocates, and halves the size each time
  while (n >= COARSEST) {
    check(hierarchy->levels < MAX_LEVELS, "the levels fit");
    create_grid(&hierarchy->grid[hierarchy->levels++], n);
    n = n / 2 + 1;
  }
}

static void destroy_hierarchy(Hierarchy *hierarchy) {
  // all: sequential: it frees memory
  for (int level = 0; level < hierarchy->levels; level++) {
    Grid *grid = &hierarchy->grid[level];
    free(grid->u);
    free(grid->f);
    free(grid->c);
    free(grid->work);
  }
}

static void load_forcing(Grid *grid) {
  int n = grid->n;
  double h = grid->h, *f = grid->f;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(from : f[0 : n * n])
  for (int i = 0; i < n; i++) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 0; j < n; j++) {
      int inside = i > 0 && i < n - 1 && j > 0 && j < n - 1;
      f[i * n + j] = inside ? forcing(i * h, j * h) : 0;
    }
  }
}

static double neighbours(int n, const double *u, int k) {
  return u[k - n] + u[k - 1] + u[k + 1] + u[k + n];
}

// Leaves the boundary of `out` as it is.
static void apply_operator(const Grid *grid, const double *u, double *out) {
  int n = grid->n;
  double scale = 1 / (grid->h * grid->h);
  const double *c = grid->c;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(to : u[1 : n * n - 2], c[n + 1 : n * (n - 2) - 2])
  // gpu:     map(tofrom : out[n + 1 : n * (n - 2) - 2])
  for (int i = 1; i < n - 1; i++) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 1; j < n - 1; j++) {
      int k = i * n + j;
      out[k] = scale * (4 * u[k] - neighbours(n, u, k)) + c[k] * u[k];
    }
  }
}

// Stores the residual in the grid's work array.
static void find_residual(Grid *grid) {
  int n = grid->n;
  double scale = 1 / (grid->h * grid->h), *r = grid->work;
  const double *u = grid->u, *f = grid->f, *c = grid->c;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(to : u[1 : n * n - 2], f[n + 1 : n * (n - 2) - 2],
  // gpu:        c[n + 1 : n * (n - 2) - 2])
  // gpu:     map(tofrom : r[n + 1 : n * (n - 2) - 2])
  for (int i = 1; i < n - 1; i++) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 1; j < n - 1; j++) {
      int k = i * n + j;
      r[k] = f[k] - scale * (4 * u[k] - neighbours(n, u, k)) - c[k] * u[k];
    }
  }
}

// Relaxes the nodes whose i + j has the parity `colour`.
static void relax_colour(Grid *grid, int colour) {
  int n = grid->n;
  double h2 = grid->h * grid->h, *u = grid->u;
  const double *f = grid->f, *c = grid->c;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : f[n + 1 + colour : n * (n - 2) - 2 - 2 * colour],
  // gpu:        c[n + 1 + colour : n * (n - 2) - 2 - 2 * colour])
  // gpu:     map(tofrom : u[1 + colour : n * n - 2 - 2 * colour])
  for (int i = 1; i < n - 1; i++) {
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 2 - (i + colour) % 2; j < n - 1; j += 2) {
      int k = i * n + j;
      u[k] = (h2 * f[k] + neighbours(n, u, k)) / (4 + h2 * c[k]);
    }
  }
}

static void relax_jacobi(Grid *grid) {
  find_residual(grid);
  int n = grid->n;
  double h2 = grid->h * grid->h, *u = grid->u;
  const double *r = grid->work, *c = grid->c;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : r[0 : n * n], c[0 : n * n]) map(tofrom : u[0 : n * n])
  for (int k = 0; k < n * n; k++)
    u[k] += 0.8 * h2 * r[k] / (4 + h2 * c[k]);
}

// Solves every second row exactly, from `first` to `last`, by Thomas's method.
static void relax_rows(Grid *grid, int first, int last) {
  int n = grid->n;
  double h2 = grid->h * grid->h, *u = grid->u, *ratio = grid->work;
  const double *f = grid->f, *c = grid->c;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : f[first * n + 1 : (last - first + 1) * n - 2],
  // gpu:        c[first * n + 1 : (last - first + 1) * n - 2])
  // gpu:     map(alloc : ratio[first * n + 1 : (last - first + 1) * n - 2])
  // gpu:     map(tofrom : u[(first - 1) * n + 1 : (last - first + 3) * n - 2])
  for (int i = first; i <= last; i += 2) {
    double previous = 0;
    // all: sequential: each pivot depends on the one before
    for (int k = i * n + 1; k < i * n + n - 1; k++) {
      previous = 1 / (4 + h2 * c[k] - previous);
      ratio[k] = previous;
      u[k] = (h2 * f[k] + u[k - n] + u[k + n] + u[k - 1]) * previous;
    }
    // all: sequential: each node needs the new value of the next
    for (int k = i * n + n - 3; k > i * n; k--)
      u[k] += ratio[k] * u[k + 1];
  }
}

static void solve_coarsest(Grid *grid) {
  int n = grid->n;
  double h2 = grid->h * grid->h, *u = grid->u;
  // all: sequential: each sweep improves on the last
  for (int sweep = 0; sweep < COARSE_SWEEPS; sweep++) {
    // all: sequential: each row reads the new values of the one before
    for (int i = 1; i < n - 1; i++) {
      // all: sequential: each node reads the new value of the one before
      for (int j = 1; j < n - 1; j++) {
        int k = i * n + j;
        u[k] = (h2 * grid->f[k] + neighbours(n, u, k)) / (4 + h2 * grid->c[k]);
      }
    }
  }
}

// The opposite `order` on the way up makes the cycle symmetric.
static void smooth(Grid *grid, Smoother smoother, int order) {
  // all: sequential: each pass reads the values of the one before
  for (int pass = 0; pass < 2; pass++) {
    int colour = (pass + order) % 2;
    if (smoother == RED_BLACK)
      relax_colour(grid, colour);
    else if (smoother == ZEBRA)
      relax_rows(grid, 1 + colour, grid->n - 2 - colour);
    else
      relax_jacobi(grid);
  }
}

// Full weighting from n by n nodes to m by m.
static void restrict_field(int n, const double *fine, int m, double *coarse) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(to : fine[n + 1 : n * (n - 2) - 2])
  // gpu:     map(tofrom : coarse[m + 1 : m * (m - 2) - 2])
  for (int i = 1; i < m - 1; i++) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 1; j < m - 1; j++) {
      int k = 2 * i * n + 2 * j;
      double corners =
          fine[k - n - 1] + fine[k - n + 1] + fine[k + n - 1] + fine[k + n + 1];
      coarse[i * m + j] =
          (4 * fine[k] + 2 * neighbours(n, fine, k) + corners) / 16;
    }
  }
}

static void add_interpolated(int m, const double *coarse, int n, double *fine) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(to : coarse[0 : m * m]) map(tofrom : fine[0 : n * n])
  for (int i = 0; i < n; i++) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 0; j < n; j++) {
      int above = i / 2 * m, below = (i + 1) / 2 * m;
      int left = j / 2, right = (j + 1) / 2;
      fine[i * n + j] += 0.25 * (coarse[above + left] + coarse[above + right] +
                                 coarse[below + left] + coarse[below + right]);
    }
  }
}

static void v_cycle(Hierarchy *hierarchy, int top) {
  int bottom = hierarchy->levels - 1;
  // all: sequential: each level takes the residual of the one above
  for (int level = top; level < bottom; level++) {
    Grid *fine = &hierarchy->grid[level], *coarse = fine + 1;
    smooth(fine, hierarchy->smoother, 0);
    find_residual(fine);
    restrict_field(fine->n, fine->work, coarse->n, coarse->f);
    clear(coarse->n, coarse->u);
  }
  solve_coarsest(&hierarchy->grid[bottom]);
  // all: sequential: each level takes the correction of the one below
  for (int level = bottom - 1; level >= top; level--) {
    Grid *fine = &hierarchy->grid[level], *coarse = fine + 1;
    add_interpolated(coarse->n, coarse->u, fine->n, fine->u);
    smooth(fine, hierarchy->smoother, 1);
  }
}

static Error measure_error(int n, const double *u) {
  double h = 1.0 / (n - 1), largest = 0, squares = 0;
  // cpu: #pragma omp parallel for reduction(max : largest)
  // cpu:     reduction(+ : squares)
  // simd: #pragma omp simd reduction(max : largest) reduction(+ : squares)
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     reduction(max : largest) reduction(+ : squares)
  // gpu:     map(to : u[0 : n * n])
  for (int i = 0; i < n; i++) {
    // cpu: #pragma omp parallel for reduction(max : largest)
    // cpu:     reduction(+ : squares)
    // simd: #pragma omp simd reduction(max : largest) reduction(+ : squares)
    for (int j = 0; j < n; j++) {
      double error = fabs(u[i * n + j] - exact(i * h, j * h));
      if (error > largest)
        largest = error;
      squares += error * error;
    }
  }
  return (Error){largest, h * sqrt(squares)};
}

// Stores the error that remains on each level but the coarsest.
static void full_multigrid(Hierarchy *hierarchy, int cycles, Error *errors) {
  Grid *coarsest = &hierarchy->grid[hierarchy->levels - 1];
  load_forcing(coarsest);
  clear(coarsest->n, coarsest->u);
  solve_coarsest(coarsest);
  // all: sequential: each level starts from the solution below it
  for (int level = hierarchy->levels - 2; level >= 0; level--) {
    Grid *fine = &hierarchy->grid[level], *coarse = fine + 1;
    load_forcing(fine);
    clear(fine->n, fine->u);
    add_interpolated(coarse->n, coarse->u, fine->n, fine->u);
    // all: sequential: each cycle improves on the last
    for (int cycle = 0; cycle < cycles; cycle++)
      v_cycle(hierarchy, level);
    errors[level] = measure_error(fine->n, fine->u);
  }
}

// The factor by which one cycle from zero shrinks the residual.
static double contraction(Hierarchy *hierarchy) {
  Grid *grid = &hierarchy->grid[0];
  int n = grid->n;
  load_forcing(grid);
  clear(n, grid->u);
  v_cycle(hierarchy, 0);
  find_residual(grid);
  return sqrt(dot(n, grid->work, grid->work) / dot(n, grid->f, grid->f));
}

// The finest grid's f holds the residual, and its u the preconditioned one.
// Returns the factor by which the residual fell.
static double conjugate_gradients(Hierarchy *hierarchy, int steps, double *x) {
  Grid *grid = &hierarchy->grid[0];
  int n = grid->n;
  double *r = grid->f, *z = grid->u;
  double *direction = new_field(n), *image = new_field(n);
  load_forcing(grid);
  clear(n, x);
  double initial = dot(n, r, r), previous = 1;
  // all: sequential: each direction is built from the one before
  for (int step = 0; step < steps; step++) {
    clear(n, z);
    v_cycle(hierarchy, 0);
    double current = dot(n, r, z);
    combine(n, 1, z, current / previous, direction);
    apply_operator(grid, direction, image);
    double length = current / dot(n, direction, image);
    combine(n, length, direction, 1, x);
    combine(n, -length, image, 1, r);
    previous = current;
  }
  free(direction);
  free(image);
  return sqrt(dot(n, r, r) / initial);
}

// What leaves through the boundary.
static double outflow(int n, const double *u) {
  double flux = 0;
  // cpu: #pragma omp parallel for reduction(+ : flux)
  // simd: #pragma omp simd reduction(+ : flux)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : flux)
  // gpu:     map(to : u[n + 1 : n * (n - 2) - 2])
  for (int k = 1; k < n - 1; k++)
    flux += u[n + k] + u[(n - 2) * n + k] + u[k * n + 1] + u[k * n + n - 2];
  return flux;
}

// What the forcing puts in, less what is absorbed.
static double net_supply(const Grid *grid, const double *u) {
  int n = grid->n;
  const double *f = grid->f, *c = grid->c;
  double supply = 0;
  // cpu: #pragma omp parallel for reduction(+ : supply)
  // simd: #pragma omp simd reduction(+ : supply)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : supply)
  // gpu:     map(to : f[0 : n * n], c[0 : n * n], u[0 : n * n])
  for (int k = 0; k < n * n; k++)
    supply += f[k] - c[k] * u[k];
  return supply * grid->h * grid->h;
}

static double largest_difference(int n, const double *a, const double *b) {
  double largest = 0;
  // cpu: #pragma omp parallel for reduction(max : largest)
  // simd: #pragma omp simd reduction(max : largest)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(max : largest) map(to : a[0 : n * n], b[0 : n * n])
  for (int k = 0; k < n * n; k++)
    largest = fmax(largest, fabs(a[k] - b[k]));
  return largest;
}

static int is_second_order(int count, const Error *errors) {
  int holds = 1;
  // cpu: #pragma omp parallel for reduction(&& : holds)
  // simd: #pragma omp simd reduction(&& : holds)
  // gpu: #pragma omp target teams distribute parallel for reduction(&& : holds)
  // gpu:     map(to : errors[0 : count])
  for (int level = 1; level < count; level++) {
    double gain = errors[level].rms / errors[level - 1].rms;
    holds = holds && gain > 3 && gain < 5;
  }
  return holds;
}

int main(int argc, char **argv) {
  static const char *const names[SMOOTHERS] = {"red-black", "Jacobi", "zebra"};
  int n = input_size(argc, argv, 17, 1025);
  Hierarchy hierarchy;
  Error errors[MAX_LEVELS] = {{0, 0}};
  create_hierarchy(&hierarchy, n);
  Grid *finest = &hierarchy.grid[0];
  double h2 = finest->h * finest->h;
  double *solution = new_field(n), *cycled = new_field(n);

  // all: sequential: it prints, and all smoothers use the same grids
  for (int smoother = 0; smoother < SMOOTHERS; smoother++) {
    hierarchy.smoother = (Smoother)smoother;
    full_multigrid(&hierarchy, 3, errors);
    report(names[smoother], finest->u[n / 4 * n + n / 4]);
    check(errors[0].largest < 4 * h2, "full multigrid finds the solution");
    check(is_second_order(hierarchy.levels - 1, errors),
          "halving the mesh width quarters the error");
  }
  copy(n, finest->u, cycled);

  hierarchy.smoother = RED_BLACK;
  check(contraction(&hierarchy) < 0.5, "a cycle at least halves the residual");
  double reduction = conjugate_gradients(&hierarchy, 10, solution);
  load_forcing(finest);
  double flux = outflow(n, solution);
  report("conjugate gradients", solution[n / 4 * n + n / 4]);
  report("outflow", flux);
  check(reduction < 1e-7, "conjugate gradients converge");
  check(largest_difference(n, solution, cycled) < h2, "the solvers agree");
  check(fabs(flux - net_supply(finest, solution)) < 1e-6,
        "the outflow balances the supply");
  free(solution);
  free(cycled);
  destroy_hierarchy(&hierarchy);
  return 0;
}
