// A ring of masses and springs, as a class with member arrays. The symplectic
// Euler method conserves its momentum and a modified energy exactly.

#include "bench.h"

namespace {

class Ring {
public:
  static constexpr int capacity = 100001;

  Ring(int masses, double step) : n(masses), dt(step) {
    check(n <= capacity, "the ring fits");
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     map(from : position[0 : n], velocity[0 : n], stiffness[0 : n])
    for (int i = 0; i < n; ++i) {
      position[i] = noise(3 * i) - 0.5;
      velocity[i] = noise(3 * i + 1);
      stiffness[i] = 1 + noise(3 * i + 2);
    }
  }

  void advance(int steps) {
    // all: sequential: each step moves the masses on from the last
    for (int step = 0; step < steps; ++step) {
      kick();
      drift();
    }
  }

  double momentum() const {
    double sum = 0;
    // cpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    // gpu: #pragma omp target teams distribute parallel for reduction(+ : sum)
    // gpu:     map(to : velocity[0 : n])
    for (int i = 0; i < n; ++i)
      sum += velocity[i];
    return sum;
  }

  double modified_energy() const {
    double sum = 0;
    // cpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    // gpu: #pragma omp target teams distribute parallel for reduction(+ : sum)
    // gpu:     map(to : position[0 : n], velocity[0 : n], stiffness[0 : n])
    for (int i = 0; i < n; ++i) {
      const int next = after(i, n);
      const double stretch = position[next] - position[i];
      const double earlier = stretch - dt * (velocity[next] - velocity[i]);
      sum += velocity[i] * velocity[i] + stiffness[i] * stretch * earlier;
    }
    return sum / 2;
  }

  double displacement(int i) const { return position[i]; }

private:
  static int after(int i, int count) { return i + 1 < count ? i + 1 : 0; }
  static int before(int i, int count) { return i > 0 ? i - 1 : count - 1; }

  void kick() {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     map(to : position[0 : n], stiffness[0 : n])
    // gpu:     map(tofrom : velocity[0 : n])
    for (int i = 0; i < n; ++i) {
      const int left = before(i, n), right = after(i, n);
      velocity[i] += dt * (stiffness[i] * (position[right] - position[i]) -
                           stiffness[left] * (position[i] - position[left]));
    }
  }

  void drift() {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     map(to : velocity[0 : n]) map(tofrom : position[0 : n])
    for (int i = 0; i < n; ++i)
      position[i] += dt * velocity[i];
  }

  int n;
  double dt;
  double position[capacity];
  double velocity[capacity];
  double stiffness[capacity]; // Of the spring to the next mass.
};

} // namespace

int main(int argc, char **argv) {
  const int n = input_size(argc, argv, 101, Ring::capacity);
  Ring *ring = new Ring(n, 0.1);
  const double momentum = ring->momentum();
  const double energy = ring->modified_energy();

  ring->advance(input_size(argc, argv, 21, 7001));

  report("energy", ring->modified_energy());
  report("middle", ring->displacement(n / 2));
  check(is_close(ring->momentum(), momentum), "momentum is conserved");
  check(is_close(ring->modified_energy(), energy), "energy is conserved");
  delete ring;
  return 0;
}
