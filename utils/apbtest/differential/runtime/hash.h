// The hashes behind the drivers' inputs and printed results.

#ifndef HASH_H
#define HASH_H

#include <math.h>
#include <stdint.h>
#include <string.h>

// The hash of what the kernel has observed during this call.
extern uint64_t scalars;

static inline uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15u;
  return hash ^ hash >> 29;
}

// Compilers disagree about the sign and payload of a NaN.
static inline uint64_t mix_real(uint64_t hash, double value) {
  uint64_t bits = 1;
  if (!isnan(value))
    memcpy(&bits, &value, sizeof bits);
  return mix(hash, bits);
}

#endif
