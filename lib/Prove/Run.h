// One run of a program, with all its processes.

#ifndef APB_LIB_PROVE_RUN_H
#define APB_LIB_PROVE_RUN_H

#include "Program.h"

namespace apb::prove {

struct RunResult {
  /// Whether the preconditions of `main` are known to hold.
  bool IsAllowed = false;
  /// False if it met something unknown, or ran out of fuel.
  bool HasEnded = false;
  int64_t FuelUsed = 0;
  std::optional<Counterexample> Failure;
};

RunResult run(const Program &Whole, unsigned Processes,
              const std::vector<int> &Arguments, unsigned Buffer, int64_t Fuel);

} // namespace apb::prove

#endif
