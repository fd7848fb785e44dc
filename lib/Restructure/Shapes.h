// The order and the tile sizes that suit the loops of one statement.

#ifndef APB_LIB_RESTRUCTURE_SHAPES_H
#define APB_LIB_RESTRUCTURE_SHAPES_H

#include "Relations.h"
#include "apb/Restructure/Caches.h"

namespace apb {

struct Shape {
  enum class Kind : uint8_t {
    AsWritten,
    /// Inner has independent iterations on neighbouring elements.
    Vector,
    /// Inner touches neighbouring elements, unlike the loop written last.
    Interchange,
    /// A few iterations of Inner take turns, to overlap their recurrences.
    Interleave,
    /// Inner and Outer each stride over an array that the other walks along.
    Blocks,
    /// Like a matrix product: the targets of a few iterations of Outer and
    /// Inner stay in registers while Summed runs.
    Registers
  };

  Kind Is = Kind::AsWritten;
  unsigned Inner = 0, Outer = 0, Summed = 0;
  /// How many iterations of each loop make a tile; 1 for one that is missing.
  std::map<unsigned, int64_t> Tiles;
  /// For Registers: the operands that are copied to a panel for each tile, and
  /// how many iterations of Outer run together.
  std::vector<const ElementUse *> Packed;
  int64_t Rows = 1;
  /// Whether it is expected to be faster than the order as written.
  bool Gains = false;
  /// In simple operations: what each instance waits for in the order as
  /// written.
  double Stalls = 0;

  int64_t tileOf(unsigned Loop) const {
    auto Found = Tiles.find(Loop);
    return Found == Tiles.end() ? 1 : Found->second;
  }
};

/// \p Free are the statement's loops that have no place yet, and \p Own its
/// dependences on itself that they must keep.
Shape chooseShape(const Relations &Nest, unsigned Statement,
                  llvm::ArrayRef<unsigned> Free, const DependenceMap &Own,
                  const CacheSizes &Caches);

/// Whether the statement's accesses stay in place or move on by one element.
bool streamsAlong(const Relations &Nest, unsigned Statement, unsigned Loop);

/// Adds \p Index to \p Names, and the constants of \p S that are made from it.
void addFollowers(const StaticStatement &S, llvm::StringRef Index,
                  llvm::StringSet<> &Names);

/// In bytes: the widest element that \p S writes.
int64_t elementSize(const StaticStatement &S);

/// The largest power of two that is at most \p Limit, and at least 2.
int64_t tileWithin(int64_t Limit);

} // namespace apb

#endif
