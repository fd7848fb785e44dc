// The memory that a nest reads and writes.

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
  /// Set for the place of a variable that stands in for this memory.
  const Input *Promoted = nullptr;

  Reason::Note note() const;
  /// Whether it reads or writes floating-point numbers only.
  bool isFloating() const;
};

/// All that a nest does to one object.
struct ObjectUse {
  std::vector<Access> Accesses;
  /// Set for a scalar variable that is used by name, and so is in a register.
  const Input *Named = nullptr;
  /// Whether each thread has a copy of it.
  bool IsCopied = false;
  /// Set if making or keeping that copy touches so many bytes of the original.
  std::optional<Expr> CopiedBytes;

  bool isWritten() const;
  /// Whether it changes, and not all accesses go by the name.
  bool escapesRegister() const {
    return Named && !Accesses.empty() && isWritten();
  }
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
  /// For each place: a condition under which it is sure to exist.
  std::map<const Input *, Cond> PlaceExists;
};

/// A nest's model, with its accesses. No load that the model takes to be
/// stable is plainly overwritten; checks of dependences and overlap do the
/// rest.
struct ModelledNest {
  /// Starts \p Facts afresh, apart from their obstacles and symbols.
  ModelledNest(IsolatedLoop &Code, Surroundings &Around,
               const SourceLoop &Source, LoopFacts &Facts,
               ModelOptions &Options);

  std::unique_ptr<Nest> Model;
  Accesses All;
};

/// Tells the guard that \p Limit, times \p Stride, is an offset that the loop
/// really reaches, so that computing it cannot overflow.
void noteRealOffsets(const Maximum &Limit, const Expr &Stride, Nest &Model);

/// The bytes that \p Use may touch. With \p OnlyWrites, those that it writes.
AccessRange rangeOf(const Object &Within, const ObjectUse &Use, Nest &Model,
                    bool OnlyWrites = false);

} // namespace apb

#endif
