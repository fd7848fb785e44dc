// The memory that a recursive function touches, in terms of its parameters.
//
// Each access starts with all the simple bounds that it satisfies. A bound is
// then loosened until it also holds for what the recursive calls touch under
// the same bounds, so what is left is true by induction.

#ifndef APB_LIB_TASKS_FOOTPRINT_H
#define APB_LIB_TASKS_FOOTPRINT_H

#include "Independence.h"

namespace apb::tasks {

/// The arguments of the recursive \p Call, for the symbols of the parameters.
Bindings argumentsOf(Walker &Code, const Access &Call);

class Footprint {
public:
  explicit Footprint(Walker &Code);

  struct Limit {
    Expr Offset;
    /// How many elements it may still give way.
    int64_t Room = 0;

    bool operator==(const Limit &Other) const { return Offset == Other.Offset; }
  };
  /// A range within a root. Offsets are at least each of Lower, and below each
  /// of Upper.
  struct Piece {
    const Root *In = nullptr;
    bool Writes = false;
    /// The first access that it stands for, by position.
    size_t Origin = 0;
    std::vector<Limit> Lower, Upper;
  };

  /// \p Given, with each recursive call replaced by what it touches.
  std::vector<Access> expand(llvm::ArrayRef<Access> Given) const;
  /// What all the pieces of each root take up, where \p Given holds.
  std::vector<Extent> extents(const Cond &Given) const;

  std::vector<Piece> Pieces;
  /// Set if a call may write through a pointer from memory.
  const Stmt *WildWrite = nullptr;

private:
  std::vector<Expr> numbersFor(const Access &First) const;
  void guessLimits(const Access &First, Piece &Result) const;
  Access accessOf(const Piece &Part, const Access &Call) const;
  bool takesIn(const Piece &Part, const Access &New) const;
  bool cover(const Access &New, size_t Origin);

  Walker &Code;
};

} // namespace apb::tasks

#endif
