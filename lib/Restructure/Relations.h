// The domains of a nest's statements, and the dependences between them.

#ifndef APB_LIB_RESTRUCTURE_RELATIONS_H
#define APB_LIB_RESTRUCTURE_RELATIONS_H

#include "Isl.h"
#include "apb/Analysis/StaticNest.h"
#include <map>

namespace apb {

/// By source and sink: the pairs of instances that must keep their order. None
/// is empty.
using DependenceMap = std::map<std::pair<unsigned, unsigned>, IslMap>;

class Relations {
public:
  Relations(const StaticNest &Nest, Isl &Math);

  const StaticNest &Nest;
  Isl &Math;
  /// For each statement: the values of its indices.
  std::vector<IslSet> Domains;
  DependenceMap Dependences;

  size_t depthOf(unsigned Statement) const {
    return Nest.Statements[Statement].Loops.size();
  }
  /// Which of its statements' indices is that of \p Loop.
  unsigned positionOf(unsigned Loop) const { return Positions[Loop]; }

  /// The pairs of instances in which two accesses touch the same byte.
  IslMap meetings(unsigned From, const StaticAccess &A, unsigned To,
                  const StaticAccess &B);

  // For dependences between statements that are all within the loop.

  /// Those within one iteration of \p Loop.
  DependenceMap within(const DependenceMap &All, unsigned Loop) const;
  /// Whether there are no others.
  bool isParallel(const DependenceMap &All, unsigned Loop) const;
  /// Whether none leads to an earlier iteration.
  bool isForward(const DependenceMap &All, unsigned Loop) const;

  /// Whether no pair in \p Pairs satisfies \p Constraints.
  bool excludes(const IslMap &Pairs, const llvm::Twine &Constraints) const;

private:
  std::string indicesOf(const StaticStatement &S);
  const IslMap &touched(unsigned Statement, const StaticAccess &A);
  IslMap runsBefore(unsigned From, unsigned To) const;

  std::vector<unsigned> Positions;
  /// For each array: a size that all its accesses and offsets are multiples of.
  std::map<unsigned, int64_t> Units;
  std::map<const StaticAccess *, IslMap> Touched;
};

/// The dependences of \p All between \p Statements.
DependenceMap among(const DependenceMap &All,
                    llvm::ArrayRef<unsigned> Statements);

} // namespace apb

#endif
