// RUN: %check-run %s
// A range-based loop over structs.
// must: cpu
#include "case.h"
#include <vector>
struct Particle { double x, v; };
void drift(std::vector<Particle> &particles, double dt);

#ifndef DRIVER
void drift(std::vector<Particle> &particles, double dt) {
  for (auto &p : particles)
    p.x += dt * p.v;
}
#else
int main(void) {
  Particle *raw = (Particle *)doubles(4000, 1);
  std::vector<Particle> particles(raw, raw + 2000);
  drift(particles, 0.125);
  SHOW(particles.data(), 2000);
}
#endif
