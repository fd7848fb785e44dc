// Each atomic operation, compiled as a function of its own by each profile.
//
//   T load(T *);  void store(T *, T);  T update(T *, T);  void fence(void);
//   _Bool swap(T *, T *expected, T);

#ifndef APB_LIB_MIXTEST_PIECES_H
#define APB_LIB_MIXTEST_PIECES_H

#include "Profile.h"
#include <map>
#include <set>

namespace apb::mixtest {

struct Piece {
  /// Those that give these instructions, as bits.
  unsigned Profiles = 0;
  /// Its name in the object of the first of them.
  std::string Symbol;
  std::vector<std::string> Lines;
  bool NeedsTSO = false;
  /// Whether it has a pair that LSE2 makes one access.
  bool UsesAtomicPairs = false;

  Code Body;
  /// The registers of Body that stand for those of the operation's Step.
  Operand Left, Right, Expected, Result, Status;
};

/// An operation's distinct pieces.
struct Variants {
  std::vector<Piece> Pieces;
  /// Why some profiles have none.
  std::vector<std::string> Obstacles;
};

using PieceTable = std::map<Operation, Variants>;

/// Leaves the objects in \p Scratch, as piecesN.o.
llvm::Expected<PieceTable> compilePieces(llvm::ArrayRef<Profile> Profiles,
                                         const std::set<Operation> &Wanted,
                                         const ScratchFolder &Scratch);

/// A test's thread with each atomic operation N replaced by \p Chosen[N].
Code splice(const Code &Thread, llvm::ArrayRef<const Piece *> Chosen);

/// The C name of the unsigned type of \p Size bytes, without a header.
llvm::StringRef integerType(unsigned Size);

} // namespace apb::mixtest

#endif
