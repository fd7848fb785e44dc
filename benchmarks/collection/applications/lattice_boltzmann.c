// Flow along a periodic channel by the D2Q9 lattice Boltzmann method, driven by
// a body force. The empty channel must follow the series for starting
// Poiseuille flow. With a cylinder in it, the walls and the cylinder must take
// the momentum that the fluid does not, and a dye must keep its mass.

#include "bench.h"

#define PI 3.14159265358979323846
#define TAU 0.9
#define VISCOSITY ((TAU - 0.5) / 3)
#define BODY_FORCE 1e-4
#define DIFFUSIVITY 0.05
enum { Q = 9, MODES = 201 };
enum { FLUID, WALL, CYLINDER };

// Cell (x, y) is number y * nx + x. The first and last rows are walls. Each
// population has a plane of its own in `f` and `collided`.
typedef struct {
  int nx, ny, cells;
  unsigned char *kind;
  double *f, *collided;
  double *density, *ux, *uy;
  double *dye, *dye_change;
} Channel;

// The momentum along the channel that the solids have taken.
typedef struct {
  double walls, cylinder;
} Impulse;

typedef struct {
  int fluid_cells;
  double mass, momentum, dye, top_speed;
} Totals;

// The velocities are numbered row by row, from (-1, -1) to (1, 1).
static int step_x(int q) { return q % 3 - 1; }
static int step_y(int q) { return q / 3 - 1; }
static int opposite(int q) { return Q - 1 - q; }

static double weight(int q) {
  return (step_x(q) ? 1.0 : 4.0) * (step_y(q) ? 1.0 : 4.0) / 36;
}

static double equilibrium(int q, double density, double ux, double uy) {
  double along = step_x(q) * ux + step_y(q) * uy;
  double square = ux * ux + uy * uy;
  return weight(q) * density *
         (1 + 3 * along + 4.5 * along * along - 1.5 * square);
}

// The body force's share for one population, after Guo, Zheng and Shi.
static double forcing(int q, double ux, double uy) {
  double along = step_x(q) * ux + step_y(q) * uy;
  return (1 - 0.5 / TAU) * weight(q) * BODY_FORCE *
         (3 * (step_x(q) - ux) + 9 * along * step_x(q));
}

static int wrap(int i, int n) { return i < 0 ? i + n : i >= n ? i - n : i; }

static int cell_at(int nx, int ny, int x, int y) {
  return wrap(y, ny) * nx + wrap(x, nx);
}

static Channel create_channel(int nx, int ny) {
  Channel channel = {.nx = nx, .ny = ny, .cells = nx * ny};
  size_t cells = channel.cells;
  channel.kind = allocate(cells, sizeof *channel.kind);
  channel.f = allocate(Q * cells, sizeof(double));
  channel.collided = allocate(Q * cells, sizeof(double));
  channel.density = allocate(cells, sizeof(double));
  channel.ux = allocate(cells, sizeof(double));
  channel.uy = allocate(cells, sizeof(double));
  channel.dye = allocate(cells, sizeof(double));
  channel.dye_change = allocate(cells, sizeof(double));
  return channel;
}

static void destroy_channel(Channel *channel) {
  free(channel->kind);
  free(channel->f);
  free(channel->collided);
  free(channel->density);
  free(channel->ux);
  free(channel->uy);
  free(channel->dye);
  free(channel->dye_change);
}

// The cylinder is on the centre line. A radius of zero leaves it out.
static void mark_solids(Channel *channel, double radius) {
  int nx = channel->nx, ny = channel->ny;
  unsigned char *kind = channel->kind;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(from : kind[0 : nx * ny])
  for (int y = 0; y < ny; y++) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int x = 0; x < nx; x++) {
      double dx = x - nx / 2, dy = y - (ny - 1) / 2.0;
      if (y == 0 || y == ny - 1)
        kind[y * nx + x] = WALL;
      else
        kind[y * nx + x] =
            dx * dx + dy * dy < radius * radius ? CYLINDER : FLUID;
    }
  }
}

// Fluid at rest, with a band of dye upstream of the cylinder.
static void fill(Channel *channel) {
  int nx = channel->nx, cells = channel->cells;
  const unsigned char *kind = channel->kind;
  double *f = channel->f, *dye = channel->dye;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(from : f[0 : Q * cells])
  for (int q = 0; q < Q; q++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int cell = 0; cell < cells; cell++)
      f[q * cells + cell] = equilibrium(q, 1, -BODY_FORCE / 2, 0);
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : kind[0 : cells]) map(from : dye[0 : cells])
  for (int cell = 0; cell < cells; cell++) {
    double offset = 10.0 * (cell % nx) / nx - 2.5;
    dye[cell] = kind[cell] == FLUID ? exp(-offset * offset) : 0;
  }
}

// Like the other parts of a step, this is only called from `advance`.
static void take_moments(Channel *channel) {
  int cells = channel->cells;
  const unsigned char *kind = channel->kind;
  const double *f = channel->f;
  double *density = channel->density, *ux = channel->ux, *uy = channel->uy;
  double south, middle, north, west, east;
  // cpu: #pragma omp parallel for private(south, middle, north, west, east)
  // simd: #pragma omp simd private(south, middle, north, west, east)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     private(south, middle, north, west, east)
  for (int k = 0; k < cells; k++) {
    south = f[k] + f[cells + k] + f[2 * cells + k];
    middle = f[3 * cells + k] + f[4 * cells + k] + f[5 * cells + k];
    north = f[6 * cells + k] + f[7 * cells + k] + f[8 * cells + k];
    west = f[k] + f[3 * cells + k] + f[6 * cells + k];
    east = f[2 * cells + k] + f[5 * cells + k] + f[8 * cells + k];
    density[k] = south + middle + north;
    ux[k] = kind[k] == FLUID ? (east - west + BODY_FORCE / 2) / density[k] : 0;
    uy[k] = kind[k] == FLUID ? (north - south) / density[k] : 0;
  }
}

static void collide(Channel *channel) {
  int cells = channel->cells;
  const double *f = channel->f, *density = channel->density;
  const double *ux = channel->ux, *uy = channel->uy;
  double *collided = channel->collided;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  for (int q = 0; q < Q; q++) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int cell = 0; cell < cells; cell++) {
      double old = f[q * cells + cell];
      double target = equilibrium(q, density[cell], ux[cell], uy[cell]);
      collided[q * cells + cell] =
          old + (target - old) / TAU + forcing(q, ux[cell], uy[cell]);
    }
  }
}

// Each fluid cell pulls its populations in. Those that would come out of a
// solid are its own, bounced back.
static Impulse stream(Channel *channel) {
  int nx = channel->nx, ny = channel->ny, cells = channel->cells;
  const unsigned char *kind = channel->kind;
  const double *collided = channel->collided;
  double *f = channel->f;
  double walls = 0, cylinder = 0;
  // cpu: #pragma omp parallel for reduction(+ : walls, cylinder)
  // simd: #pragma omp simd reduction(+ : walls, cylinder)
  // gpu: #pragma omp target teams distribute parallel for collapse(3)
  // gpu:     reduction(+ : walls, cylinder)
  for (int q = 0; q < Q; q++) {
    // cpu: #pragma omp parallel for reduction(+ : walls, cylinder)
    // simd: #pragma omp simd reduction(+ : walls, cylinder)
    for (int y = 1; y < ny - 1; y++) {
      // cpu: #pragma omp parallel for reduction(+ : walls, cylinder)
      // simd: #pragma omp simd reduction(+ : walls, cylinder)
      for (int x = 0; x < nx; x++) {
        int cell = y * nx + x;
        int source = cell_at(nx, ny, x - step_x(q), y - step_y(q));
        if (kind[cell] != FLUID)
          continue;
        if (kind[source] == FLUID) {
          f[q * cells + cell] = collided[q * cells + source];
          continue;
        }
        double bounced = collided[opposite(q) * cells + cell];
        f[q * cells + cell] = bounced;
        if (kind[source] == WALL)
          walls += -2 * step_x(q) * bounced;
        else
          cylinder += -2 * step_x(q) * bounced;
      }
    }
  }
  return (Impulse){walls, cylinder};
}

// The upwind and diffusive flux of dye from cell a to cell b.
static double dye_flux(const unsigned char *kind, const double *dye,
                       const double *speed, int a, int b) {
  if (kind[a] != FLUID || kind[b] != FLUID)
    return 0;
  double mean = (speed[a] + speed[b]) / 2;
  return mean * (mean > 0 ? dye[a] : dye[b]) + DIFFUSIVITY * (dye[a] - dye[b]);
}

static void carry_dye(Channel *channel) {
  int nx = channel->nx, ny = channel->ny;
  const unsigned char *kind = channel->kind;
  const double *ux = channel->ux, *uy = channel->uy;
  double *dye = channel->dye, *change = channel->dye_change;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  for (int y = 1; y < ny - 1; y++) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int x = 0; x < nx; x++) {
      int cell = y * nx + x;
      int west = cell_at(nx, ny, x - 1, y), east = cell_at(nx, ny, x + 1, y);
      change[cell] = dye_flux(kind, dye, ux, west, cell) -
                     dye_flux(kind, dye, ux, cell, east) +
                     dye_flux(kind, dye, uy, cell - nx, cell) -
                     dye_flux(kind, dye, uy, cell, cell + nx);
    }
  }
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  for (int cell = nx; cell < nx * (ny - 1); cell++)
    dye[cell] += change[cell];
}

static Impulse advance(Channel *channel, int steps) {
  Impulse total = {0, 0};
  // gpu: #pragma omp target data map(to : channel->kind[0 : channel->cells])
  // gpu:     map(tofrom : channel->f[0 : Q * channel->cells],
  // gpu:         channel->dye[0 : channel->cells])
  // gpu:     map(from : channel->density[0 : channel->cells],
  // gpu:         channel->ux[0 : channel->cells],
  // gpu:         channel->uy[0 : channel->cells])
  // gpu:     map(alloc : channel->collided[0 : Q * channel->cells],
  // gpu:         channel->dye_change[0 : channel->cells])
  {
    take_moments(channel);
    // all: sequential: each step moves the fluid on from the last
    for (int step = 0; step < steps; step++) {
      collide(channel);
      Impulse impulse = stream(channel);
      total.walls += impulse.walls;
      total.cylinder += impulse.cylinder;
      take_moments(channel);
      carry_dye(channel);
    }
  }
  return total;
}

static Totals take_totals(const Channel *channel) {
  int cells = channel->cells, fluid_cells = 0;
  const unsigned char *kind = channel->kind;
  const double *f = channel->f, *dye = channel->dye;
  double mass = 0, momentum = 0, dye_mass = 0, top_speed = 0;
  // cpu: #pragma omp parallel for
  // cpu:     reduction(+ : fluid_cells, mass, momentum, dye_mass)
  // cpu:     reduction(max : top_speed)
  // simd: #pragma omp simd reduction(+ : fluid_cells, mass, momentum, dye_mass)
  // simd:     reduction(max : top_speed)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : fluid_cells, mass, momentum, dye_mass)
  // gpu:     reduction(max : top_speed)
  // gpu:     map(to : kind[0 : cells], f[0 : Q * cells], dye[0 : cells])
  for (int cell = 0; cell < cells; cell++) {
    double density = 0, flow = 0;
    // cpu gpu: #pragma omp parallel for reduction(+ : density, flow)
    // simd: #pragma omp simd reduction(+ : density, flow)
    for (int q = 0; q < Q; q++) {
      density += f[q * cells + cell];
      flow += step_x(q) * f[q * cells + cell];
    }
    dye_mass += dye[cell];
    if (kind[cell] == FLUID) {
      fluid_cells++;
      mass += density;
      momentum += flow;
      top_speed = fmax(top_speed, fabs(flow) / density);
    }
  }
  return (Totals){fluid_cells, mass, momentum, dye_mass, top_speed};
}

// The speed at `height` above the wall, `time` after the force was turned on.
static double poiseuille(double width, double height, double time) {
  double speed = height * (width - height) / 2;
  // cpu gpu: #pragma omp parallel for reduction(+ : speed)
  // simd: #pragma omp simd reduction(+ : speed)
  for (int mode = 1; mode <= MODES; mode += 2) {
    double k = mode * PI / width;
    speed += -4 / (width * k * k * k) * sin(k * height) *
             exp(-VISCOSITY * k * k * time);
  }
  return speed * BODY_FORCE / VISCOSITY;
}

// The largest error of the rows' mean speeds, relative to that at the centre.
static double profile_error(const Channel *channel, int time) {
  int nx = channel->nx, ny = channel->ny;
  const double *ux = channel->ux;
  double width = ny - 2, worst = 0;
  // cpu: #pragma omp parallel for reduction(max : worst)
  // simd: #pragma omp simd reduction(max : worst)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(max : worst) map(to : ux[nx : nx * (ny - 2)])
  for (int y = 1; y < ny - 1; y++) {
    double sum = 0;
    // cpu gpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    for (int x = 0; x < nx; x++)
      sum += ux[y * nx + x];
    worst = fmax(worst, fabs(sum / nx - poiseuille(width, y - 0.5, time)));
  }
  return worst / poiseuille(width, width / 2, time);
}

// The sum of the squared vorticity.
static double enstrophy(const Channel *channel) {
  int nx = channel->nx, ny = channel->ny;
  const double *ux = channel->ux, *uy = channel->uy;
  double sum = 0;
  // cpu: #pragma omp parallel for reduction(+ : sum)
  // simd: #pragma omp simd reduction(+ : sum)
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     reduction(+ : sum)
  // gpu:     map(to : ux[0 : nx * ny], uy[nx : nx * (ny - 2)])
  for (int y = 1; y < ny - 1; y++) {
    // cpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    for (int x = 0; x < nx; x++) {
      double across = ux[(y + 1) * nx + x] - ux[(y - 1) * nx + x];
      double along =
          uy[cell_at(nx, ny, x + 1, y)] - uy[cell_at(nx, ny, x - 1, y)];
      sum += (along - across) * (along - across) / 4;
    }
  }
  return sum;
}

// For each cell, the flow that passes between it and the lower wall.
static void stream_function(const Channel *channel, double *psi) {
  int nx = channel->nx, ny = channel->ny;
  const double *density = channel->density, *ux = channel->ux;
  int y;
  double below;
  // cpu: #pragma omp parallel for private(y, below)
  // simd: #pragma omp simd private(y, below)
  // gpu: #pragma omp target teams distribute parallel for private(y, below)
  // gpu:     map(to : density[0 : nx * ny], ux[0 : nx * ny])
  // gpu:     map(from : psi[0 : nx * ny])
  for (int x = 0; x < nx; x++) {
    below = density[x] * ux[x];
    psi[x] = 0;
    // all: sequential: each row adds to the value of the one below
    for (y = 1; y < ny; y++) {
      double here = density[y * nx + x] * ux[y * nx + x];
      psi[y * nx + x] = psi[(y - 1) * nx + x] + (below + here) / 2;
      below = here;
    }
  }
}

static double mean_discharge(const Channel *channel) {
  int nx = channel->nx, top = (channel->ny - 1) * nx;
  double *psi = allocate(channel->cells, sizeof *psi);
  stream_function(channel, psi);
  double sum = 0;
  // cpu: #pragma omp parallel for reduction(+ : sum)
  // simd: #pragma omp simd reduction(+ : sum)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : sum)
  // gpu:     map(to : psi[top : nx])
  for (int x = 0; x < nx; x++)
    sum += psi[top + x];
  free(psi);
  return sum / nx;
}

static int count_asymmetric(const Channel *channel) {
  int nx = channel->nx, ny = channel->ny, count = 0;
  const double *ux = channel->ux, *uy = channel->uy;
  // cpu: #pragma omp parallel for reduction(+ : count)
  // simd: #pragma omp simd reduction(+ : count)
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     reduction(+ : count) map(to : ux[0 : nx * ny], uy[0 : nx * ny])
  for (int y = 0; y < ny / 2; y++) {
    // cpu: #pragma omp parallel for reduction(+ : count)
    // simd: #pragma omp simd reduction(+ : count)
    for (int x = 0; x < nx; x++) {
      int cell = y * nx + x, mirror = (ny - 1 - y) * nx + x;
      count +=
          !is_close(ux[cell], ux[mirror]) || !is_close(uy[cell], -uy[mirror]);
    }
  }
  return count;
}

static void check_balances(Totals before, Totals after, Impulse taken,
                           int steps) {
  double supplied = BODY_FORCE * steps * before.fluid_cells;
  double gained = after.momentum - before.momentum;
  check(is_close(after.mass, before.mass), "mass is conserved");
  check(is_close(after.dye, before.dye), "the dye is conserved");
  check(is_close(gained + taken.walls + taken.cylinder, supplied),
        "the force's momentum is in the fluid or went to the solids");
  check(after.top_speed < 0.1, "the flow is well below the speed of sound");
}

static void run_empty(Channel *channel, int steps) {
  mark_solids(channel, 0);
  fill(channel);
  Totals before = take_totals(channel);
  Impulse taken = advance(channel, steps);
  Totals after = take_totals(channel);
  report("top speed", after.top_speed);
  report("wall impulse", taken.walls);
  check_balances(before, after, taken, steps);
  check(profile_error(channel, steps) < 0.02, "the profile is Poiseuille's");
}

static void run_with_cylinder(Channel *channel, int periods, int steps) {
  mark_solids(channel, channel->ny / 6.0);
  fill(channel);
  // all: sequential: it prints, and each period goes on from the last
  for (int period = 0; period < periods; period++) {
    Totals before = take_totals(channel);
    Impulse taken = advance(channel, steps);
    report("drag", taken.cylinder / steps);
    check_balances(before, take_totals(channel), taken, steps);
  }
  report("enstrophy", enstrophy(channel));
  report("dye", channel->dye[channel->ny / 4 * channel->nx + channel->nx / 3]);
  check(count_asymmetric(channel) == 0, "the flow is symmetric");
}

int main(int argc, char **argv) {
  int nx = input_size(argc, argv, 17, 301);
  int ny = input_size(argc, argv, 11, 71);
  int steps = input_size(argc, argv, 7, 81);
  int periods = 3;
  Channel channel = create_channel(nx, ny);

  run_empty(&channel, periods * steps);
  double free_flow = mean_discharge(&channel);
  run_with_cylinder(&channel, periods, steps);
  double blocked_flow = mean_discharge(&channel);

  report("discharge ratio", blocked_flow / free_flow);
  check(blocked_flow > 0 && blocked_flow < free_flow,
        "the cylinder slows the flow");
  destroy_channel(&channel);
  return 0;
}
