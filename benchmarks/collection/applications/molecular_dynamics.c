// Molecular dynamics of a Lennard-Jones crystal in a periodic box, with cell
// lists, neighbour lists and the velocity Verlet method. The forces are checked
// against a sum over all pairs, and energy and momentum must be conserved.

#include "bench.h"

#define PI 3.14159265358979323846
#define DENSITY 0.9
#define CUTOFF 2.0
#define SKIN 0.4
#define TIME_STEP 0.004
enum { MAX_NEIGHBOURS = 96, BINS = 25, SAMPLE = 101 };

// Each vector array holds all x components, then all y, then all z. Positions
// are not wrapped into the box.
typedef struct {
  int n;
  double box;
  double *position, *velocity, *force;
} Atoms;

// The atoms of cell c are member[start[c]] to member[start[c + 1] - 1].
typedef struct {
  int side, count;
  int *home, *population, *start, *member;
} Cells;

// Each pair is listed for both of its atoms.
typedef struct {
  int *count, *index;
  double *position; // At the time of listing.
} Neighbours;

typedef struct {
  double potential, virial;
} Interaction;

typedef struct {
  Atoms atoms;
  Cells cells;
  Neighbours neighbours;
  Interaction interaction;
} Simulation;

static double nearest_image(double gap, double box) {
  return gap - box * (int)(gap / box + (gap < 0 ? -0.5 : 0.5));
}

static double distance_squared(int n, double box, const double *x, int i,
                               int j) {
  double dx = nearest_image(x[i] - x[j], box);
  double dy = nearest_image(x[n + i] - x[n + j], box);
  double dz = nearest_image(x[2 * n + i] - x[2 * n + j], box);
  return dx * dx + dy * dy + dz * dz;
}

static double bare_energy(double square) {
  double sixth = 1 / (square * square * square);
  return 4 * sixth * (sixth - 1);
}

// The force divided by the distance.
static double bare_force(double square) {
  double sixth = 1 / (square * square * square);
  return 24 * sixth * (2 * sixth - 1) / square;
}

// The potential is shifted so that it and its force vanish at the cutoff.
static double pair_energy(double square) {
  const double edge = CUTOFF * CUTOFF;
  return bare_energy(square) - bare_energy(edge) +
         0.5 * bare_force(edge) * (square - edge);
}

static double pair_force(double square) {
  return bare_force(square) - bare_force(CUTOFF * CUTOFF);
}

static void create(Simulation *simulation, int repeats) {
  Atoms *atoms = &simulation->atoms;
  int n = 4 * repeats * repeats * repeats;
  atoms->n = n;
  atoms->box = cbrt(n / DENSITY);
  atoms->position = allocate(3 * n, sizeof(double));
  atoms->velocity = allocate(3 * n, sizeof(double));
  atoms->force = allocate(3 * n, sizeof(double));

  Cells *cells = &simulation->cells;
  cells->side = (int)(atoms->box / (CUTOFF + SKIN));
  check(cells->side >= 3, "the 27 cells around an atom are distinct");
  cells->count = cells->side * cells->side * cells->side;
  cells->home = allocate(n, sizeof(int));
  cells->population = allocate(cells->count, sizeof(int));
  cells->start = allocate(cells->count + 1, sizeof(int));
  cells->member = allocate(n, sizeof(int));

  Neighbours *neighbours = &simulation->neighbours;
  neighbours->count = allocate(n, sizeof(int));
  neighbours->index = allocate((size_t)n * MAX_NEIGHBOURS, sizeof(int));
  neighbours->position = allocate(3 * n, sizeof(double));
}

static void destroy(Simulation *simulation) {
  free(simulation->atoms.position);
  free(simulation->atoms.velocity);
  free(simulation->atoms.force);
  free(simulation->cells.home);
  free(simulation->cells.population);
  free(simulation->cells.start);
  free(simulation->cells.member);
  free(simulation->neighbours.count);
  free(simulation->neighbours.index);
  free(simulation->neighbours.position);
}

// A face-centred cubic lattice.
static void place_atoms(Atoms *atoms, int repeats) {
  int n = atoms->n;
  double spacing = atoms->box / repeats, *x = atoms->position;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(3)
  // gpu:     map(from : x[0 : 3 * n])
  for (int a = 0; a < repeats; a++) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int b = 0; b < repeats; b++) {
      // cpu: #pragma omp parallel for
      // simd: #pragma omp simd
      for (int c = 0; c < repeats; c++) {
        // cpu gpu: #pragma omp parallel for
        // simd: #pragma omp simd
        for (int site = 0; site < 4; site++) {
          int i = 4 * ((a * repeats + b) * repeats + c) + site;
          x[i] = spacing * (a + 0.2 + 0.5 * (site == 1 || site == 2));
          x[n + i] = spacing * (b + 0.2 + 0.5 * (site == 1 || site == 3));
          x[2 * n + i] = spacing * (c + 0.2 + 0.5 * (site >= 2));
        }
      }
    }
  }
}

static double kinetic_energy(const Atoms *atoms) {
  int n = atoms->n;
  const double *v = atoms->velocity;
  double twice = 0;
  // cpu: #pragma omp parallel for reduction(+ : twice)
  // simd: #pragma omp simd reduction(+ : twice)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : twice)
  // gpu:     map(to : v[0 : 3 * n])
  for (int k = 0; k < 3 * n; k++)
    twice += v[k] * v[k];
  return twice / 2;
}

static double temperature(const Atoms *atoms) {
  return 2 * kinetic_energy(atoms) / (3 * atoms->n - 3);
}

static void set_temperature(Atoms *atoms, double wanted) {
  int n = atoms->n;
  double factor = sqrt(wanted / temperature(atoms)), *v = atoms->velocity;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(tofrom : v[0 : 3 * n])
  for (int k = 0; k < 3 * n; k++)
    v[k] *= factor;
}

// Gaussian velocities with no net momentum.
static void draw_velocities(Atoms *atoms) {
  int n = atoms->n;
  double *v = atoms->velocity;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : v[0 : 3 * n])
  for (int axis = 0; axis < 3; axis++) {
    double sum = 0;
    // cpu gpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    for (int k = axis * n; k < axis * n + n; k++) {
      v[k] = sqrt(-2 * log(1 - noise(2 * k))) * cos(2 * PI * noise(2 * k + 1));
      sum += v[k];
    }
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int k = axis * n; k < axis * n + n; k++)
      v[k] -= sum / n;
  }
}

static int cell_coordinate(double x, double box, int side) {
  int cell = (int)floor(x / box * side) % side;
  return cell < 0 ? cell + side : cell;
}

static void sort_into_cells(const Atoms *atoms, Cells *cells) {
  int n = atoms->n, side = cells->side, count = cells->count;
  int *home = cells->home, *population = cells->population;
  const double *x = atoms->position;
  double box = atoms->box;
  // gpu: #pragma omp target data map(to : x[0 : 3 * n])
  // gpu:     map(from : home[0 : n], population[0 : count])
  {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int c = 0; c < count; c++)
      population[c] = 0;
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
      int a = cell_coordinate(x[i], box, side);
      int b = cell_coordinate(x[n + i], box, side);
      int c = cell_coordinate(x[2 * n + i], box, side);
      home[i] = (a * side + b) * side + c;
      // cpu gpu: #pragma omp atomic
      // simd: #pragma omp ordered simd
      population[home[i]]++;
    }
  }
  // all: sequential: each cell starts where the one before ends
  for (int c = 0; c < count; c++)
    cells->start[c + 1] = cells->start[c] + population[c];
  // all: sequential: an atom's slot depends on the atoms before it
  for (int i = 0; i < n; i++)
    cells->member[cells->start[home[i] + 1] - population[home[i]]--] = i;
}

// One of the 27 cells around `cell`, itself included.
static int adjacent_cell(int side, int cell, int which) {
  int a = (cell / (side * side) + which / 9 + side - 1) % side;
  int b = (cell / side + which / 3 % 3 + side - 1) % side;
  int c = (cell + which % 3 + side - 1) % side;
  return (a * side + b) * side + c;
}

static void list_neighbours(Simulation *simulation) {
  sort_into_cells(&simulation->atoms, &simulation->cells);
  const Cells *cells = &simulation->cells;
  int n = simulation->atoms.n, side = cells->side, longest = 0;
  double box = simulation->atoms.box;
  const double *x = simulation->atoms.position;
  const int *home = cells->home, *start = cells->start, *member = cells->member;
  int *count = simulation->neighbours.count;
  int *index = simulation->neighbours.index;
  // cpu: #pragma omp parallel for reduction(max : longest)
  // simd: #pragma omp simd reduction(max : longest)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(max : longest)
  // gpu:     map(to : x[0 : 3 * n], home[0 : n], member[0 : n],
  // gpu:        start[0 : side * side * side + 1]) map(from : count[0 : n])
  // gpu:     map(tofrom : index[0 : n * MAX_NEIGHBOURS])
  for (int i = 0; i < n; i++) {
    int found = 0;
    // all: sequential: it appends to the atom's list
    for (int which = 0; which < 27; which++) {
      int cell = adjacent_cell(side, home[i], which);
      // all: sequential: it appends to the atom's list
      for (int slot = start[cell]; slot < start[cell + 1]; slot++) {
        int j = member[slot];
        double square = distance_squared(n, box, x, i, j);
        if (j == i || square > (CUTOFF + SKIN) * (CUTOFF + SKIN))
          continue;
        if (found < MAX_NEIGHBOURS)
          index[i * MAX_NEIGHBOURS + found] = j;
        found++;
      }
    }
    count[i] = found;
    if (found > longest)
      longest = found;
  }
  check(longest <= MAX_NEIGHBOURS, "the neighbours fit");
  memcpy(simulation->neighbours.position, x, 3 * n * sizeof *x);
}

static Interaction compute_forces(Atoms *atoms, const Neighbours *neighbours) {
  int n = atoms->n;
  const int *count = neighbours->count, *index = neighbours->index;
  const double *x = atoms->position;
  double box = atoms->box, *f = atoms->force;
  double potential = 0, virial = 0;
  double fx, fy, fz;
  // cpu: #pragma omp parallel for private(fx, fy, fz)
  // cpu:     reduction(+ : potential, virial)
  // simd: #pragma omp simd private(fx, fy, fz) reduction(+ : potential, virial)
  // gpu: #pragma omp target teams distribute parallel for private(fx, fy, fz)
  // gpu:     reduction(+ : potential, virial)
  // gpu:     map(to : x[0 : 3 * n], count[0 : n],
  // gpu:        index[0 : (n - 1) * MAX_NEIGHBOURS + count[n - 1]])
  // gpu:     map(from : f[0 : 3 * n])
  for (int i = 0; i < n; i++) {
    fx = fy = fz = 0;
    // cpu gpu: #pragma omp parallel for
    // cpu gpu:     reduction(+ : fx, fy, fz, potential, virial)
    // simd: #pragma omp simd reduction(+ : fx, fy, fz, potential, virial)
    for (int slot = 0; slot < count[i]; slot++) {
      int j = index[i * MAX_NEIGHBOURS + slot];
      double dx = nearest_image(x[i] - x[j], box);
      double dy = nearest_image(x[n + i] - x[n + j], box);
      double dz = nearest_image(x[2 * n + i] - x[2 * n + j], box);
      double square = dx * dx + dy * dy + dz * dz;
      if (square < CUTOFF * CUTOFF) {
        double strength = pair_force(square);
        fx += strength * dx;
        fy += strength * dy;
        fz += strength * dz;
        potential += 0.5 * pair_energy(square);
        virial += 0.5 * strength * square;
      }
    }
    f[i] = fx;
    f[n + i] = fy;
    f[2 * n + i] = fz;
  }
  return (Interaction){potential, virial};
}

// Moves a vector array on by `time` at the given rate.
static void integrate(int n, double time, const double *rate, double *value) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : rate[0 : 3 * n]) map(tofrom : value[0 : 3 * n])
  for (int k = 0; k < 3 * n; k++)
    value[k] += time * rate[k];
}

// Whether two atoms may have crossed the skin since they were listed.
static int lists_are_stale(const Simulation *simulation) {
  int n = simulation->atoms.n;
  const double *x = simulation->atoms.position;
  const double *listed = simulation->neighbours.position;
  double farthest = 0;
  // cpu: #pragma omp parallel for reduction(max : farthest)
  // simd: #pragma omp simd reduction(max : farthest)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(max : farthest)
  // gpu:     map(to : x[0 : 3 * n], listed[0 : 3 * n])
  for (int i = 0; i < n; i++) {
    double dx = x[i] - listed[i];
    double dy = x[n + i] - listed[n + i];
    double dz = x[2 * n + i] - listed[2 * n + i];
    farthest = fmax(farthest, dx * dx + dy * dy + dz * dz);
  }
  return farthest > SKIN * SKIN / 4;
}

static void run(Simulation *simulation, int steps) {
  Atoms *atoms = &simulation->atoms;
  // all: sequential: each step moves the atoms on from the last
  for (int step = 0; step < steps; step++) {
    integrate(atoms->n, TIME_STEP / 2, atoms->force, atoms->velocity);
    integrate(atoms->n, TIME_STEP, atoms->velocity, atoms->position);
    if (lists_are_stale(simulation))
      list_neighbours(simulation);
    simulation->interaction = compute_forces(atoms, &simulation->neighbours);
    integrate(atoms->n, TIME_STEP / 2, atoms->force, atoms->velocity);
  }
}

static double total_energy(const Simulation *simulation) {
  return kinetic_energy(&simulation->atoms) + simulation->interaction.potential;
}

static double pressure(const Simulation *simulation) {
  const Atoms *atoms = &simulation->atoms;
  return (2 * kinetic_energy(atoms) + simulation->interaction.virial) *
         DENSITY / (3 * atoms->n);
}

static double net_momentum(const Atoms *atoms) {
  int n = atoms->n;
  const double *v = atoms->velocity;
  double squares = 0;
  // cpu: #pragma omp parallel for reduction(+ : squares)
  // simd: #pragma omp simd reduction(+ : squares)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : squares) map(to : v[0 : 3 * n])
  for (int axis = 0; axis < 3; axis++) {
    double sum = 0;
    // cpu gpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    for (int i = 0; i < n; i++)
      sum += v[axis * n + i];
    squares += sum * sum;
  }
  return sqrt(squares);
}

// Compares the force along x on the first atoms with a sum over all pairs.
static int count_wrong_forces(const Atoms *atoms) {
  int n = atoms->n, wrong = 0;
  const double *x = atoms->position, *f = atoms->force;
  double box = atoms->box;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : x[0 : 3 * n], f[0 : SAMPLE])
  for (int i = 0; i < SAMPLE; i++) {
    double fx = 0;
    // cpu gpu: #pragma omp parallel for reduction(+ : fx)
    // simd: #pragma omp simd reduction(+ : fx)
    for (int j = 0; j < n; j++) {
      double square = distance_squared(n, box, x, i, j);
      if (j != i && square < CUTOFF * CUTOFF)
        fx += pair_force(square) * nearest_image(x[i] - x[j], box);
    }
    wrong += !is_close(f[i], fx);
  }
  return wrong;
}

// The radial distribution function up to the cutoff.
static void radial_distribution(const Simulation *simulation, double *g) {
  int n = simulation->atoms.n;
  const int *count = simulation->neighbours.count;
  const int *index = simulation->neighbours.index;
  const double *x = simulation->atoms.position;
  double box = simulation->atoms.box, width = CUTOFF / BINS;
  int pairs[BINS] = {0};
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : x[0 : 3 * n], count[0 : n],
  // gpu:        index[0 : (n - 1) * MAX_NEIGHBOURS + count[n - 1]])
  for (int i = 0; i < n; i++) {
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int slot = 0; slot < count[i]; slot++) {
      int j = index[i * MAX_NEIGHBOURS + slot];
      int bin = (int)(sqrt(distance_squared(n, box, x, i, j)) / width);
      if (bin < BINS) {
        // all: #pragma omp atomic
        pairs[bin]++;
      }
    }
  }
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for map(to : pairs)
  // gpu:     map(from : g[0 : BINS])
  for (int bin = 0; bin < BINS; bin++) {
    double shell = 4 * PI / 3 * pow(width, 3) * (3 * bin * (bin + 1) + 1);
    g[bin] = pairs[bin] / (shell * DENSITY * n);
  }
}

static int highest_bin(const double *g) {
  int highest = 0;
  // all: sequential: each comparison uses the best index so far
  for (int bin = 1; bin < BINS; bin++)
    if (g[bin] > g[highest])
      highest = bin;
  return highest;
}

int main(int argc, char **argv) {
  int repeats = input_size(argc, argv, 5, 13);
  int steps = input_size(argc, argv, 3, 31);
  Simulation simulation;
  Atoms *atoms = &simulation.atoms;
  create(&simulation, repeats);
  place_atoms(atoms, repeats);
  draw_velocities(atoms);
  list_neighbours(&simulation);
  simulation.interaction = compute_forces(atoms, &simulation.neighbours);

  // all: sequential: each stage goes on from the state of the last
  for (int stage = 1; stage <= 2; stage++) {
    set_temperature(atoms, 0.5 * stage);
    run(&simulation, steps);
  }
  double before = total_energy(&simulation);
  run(&simulation, steps);
  double drift = (total_energy(&simulation) - before) / atoms->n;

  double g[BINS];
  radial_distribution(&simulation, g);
  int peak = highest_bin(g);
  double spacing = atoms->box / repeats / sqrt(2);
  report("temperature", temperature(atoms));
  report("potential", simulation.interaction.potential / atoms->n);
  report("pressure", pressure(&simulation));
  report("peak", g[peak]);
  check(count_wrong_forces(atoms) == 0, "the lists miss no pair");
  check(fabs(drift) < 1e-3, "energy is conserved");
  check(is_close(net_momentum(atoms), 0), "momentum stays zero");
  check(fabs((peak + 0.5) * CUTOFF / BINS - spacing) < 0.1,
        "the distribution peaks at the nearest lattice site");
  destroy(&simulation);
  return 0;
}
