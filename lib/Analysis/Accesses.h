// The memory that a nest reads and writes, and what else it does.

#ifndef APB_LIB_ANALYSIS_ACCESSES_H
#define APB_LIB_ANALYSIS_ACCESSES_H

#include "Nest.h"
#include "llvm/ADT/MapVector.h"

namespace apb {

struct Access {
  Address At;
  Expr Offset;
  int64_t Size = 0;
  bool Writes = false;
  Domain Runs;
  const llvm::Instruction *Site = nullptr;
  /// Runs without tests of remainders and the like, which only complicate a
  /// range.
  Domain Coarse;

  Reason::Note note() const;
};

/// All that a nest does to one object.
struct ObjectUse {
  std::vector<Access> Accesses;
  /// Set for a scalar variable that is used by name, and so is in a register.
  const Input *Named = nullptr;

  bool isWritten() const;
};

/// A read through a pointer that the model cannot follow.
struct WildRead {
  const llvm::Instruction *Site = nullptr;
  /// What the pointer may be derived from. Null stands for a pointer in memory.
  llvm::SmallVector<const Object *, 2> Roots;
};

struct Accesses {
  llvm::MapVector<const Object *, ObjectUse> Objects;
  std::vector<WildRead> WildReads;
};

/// Reports each instruction of \p Code that rules out running it in parallel,
/// whatever its addresses.
void checkEffects(const IsolatedLoop &Code, const Callees &Calls,
                  LoopFacts &Facts);

/// Also decides when a guard may read each of the model's stable loads.
Accesses collectAccesses(Nest &Model);

/// Tells the guard that \p Limit, times \p Stride, is an offset that the loop
/// really reaches, so that computing it cannot overflow.
void noteRealOffsets(const Maximum &Limit, const Expr &Stride, Nest &Model);

/// The bytes that \p Use may touch. With \p OnlyWrites, those that it writes.
AccessRange rangeOf(const Object &Within, const ObjectUse &Use, Nest &Model,
                    bool OnlyWrites = false);

} // namespace apb

#endif
