// The search for a schedule, one loop at a time. Schedule.cpp places loops and
// rectangular tiles, and Wavefronts.cpp skewed ones.

#ifndef APB_LIB_RESTRUCTURE_SCHEDULER_H
#define APB_LIB_RESTRUCTURE_SCHEDULER_H

#include "Bands.h"
#include "Groups.h"
#include "Schedule.h"

namespace apb {

/// What the loops around a group have settled.
struct Scope {
  DependenceMap Pending;
  /// The loops whose index is fixed, and those whose tile is.
  std::vector<unsigned> Done;
  std::map<unsigned, Tile> Tiled;
  /// The temporaries that have their storage.
  std::vector<unsigned> Stored;
  /// The statements that a kernel has been made for.
  std::vector<unsigned> Kernels;
  bool Threaded = false, InWavefront = false, IsSkewed = false;
  /// Whether threads would start more than once.
  bool Repeats = false;

  bool bounds(unsigned Loop) const {
    return llvm::is_contained(Done, Loop) || Tiled.contains(Loop);
  }
};

class Scheduler {
public:
  Scheduler(const Relations &Nest, const Goals &Wanted)
      : Nest(Nest), Static(Nest.Nest), Wanted(Wanted) {}

  std::optional<Schedule> run();

private:
  // Schedule.cpp
  std::vector<unsigned> freeLoops(llvm::ArrayRef<unsigned> Statements,
                                  const Scope &In) const;
  Work workOf(unsigned Statement, const Scope &In) const;
  unsigned heaviest(llvm::ArrayRef<unsigned> Statements, const Scope &In) const;
  /// Whether the time of \p Statement matters beside that of the heaviest.
  bool matters(unsigned Statement) const;
  Shape shapeOf(unsigned Statement, const Scope &In) const;
  bool mayThread(llvm::ArrayRef<unsigned> Statements, const Scope &In) const;
  /// The loops around all of \p Statements that threads could share.
  std::vector<unsigned> parallelLoops(llvm::ArrayRef<unsigned> Statements,
                                      const Scope &In) const;
  /// Whether two statements with a loop each gain from sharing one.
  bool canFuse(const Group &A, const Group &B, const Scope &In) const;
  bool hasLanes(unsigned Statement, unsigned Loop) const;
  std::vector<Node> sequence(llvm::ArrayRef<unsigned> Statements, Scope In);
  Node store(unsigned Variable, llvm::ArrayRef<unsigned> Statements, Scope In);
  Node newLoop(llvm::ArrayRef<unsigned> Statements);
  Node indexLoop(llvm::ArrayRef<unsigned> Statements, unsigned Loop);
  Node fuse(unsigned First, unsigned Second);
  void startThreads(Node &Loop, Scope &In);
  /// A loop over the index of \p Loop, or over its tiles of \p Size.
  Node open(const Group &Statements, unsigned Loop, int64_t Size, bool Threads,
            Scope In);
  /// Notes that \p Statement gets the shape \p Form.
  void adopt(unsigned Statement, const Shape &Form);
  /// \p Tiles are of the loops of \p Statement.
  std::optional<Node> kernel(unsigned Statement, const Shape &Form,
                             const std::map<unsigned, Tile> &Tiles,
                             const Group &All, const Scope &In);
  Node place(const Group &Statements, Scope In);

  // Wavefronts.cpp
  /// The loop of \p Statement that matters most to \p Way, if any.
  std::optional<unsigned> loopAlong(const Direction &Way,
                                    unsigned Statement) const;
  std::vector<int64_t> tileSizes(llvm::ArrayRef<Direction> Band, unsigned Heavy,
                                 const Shape &Form, size_t Depth) const;
  /// Whether most iterations of \p Loop depend on one just before.
  bool recursThroughout(const Group &Statements, unsigned Loop,
                        const Scope &In) const;
  IslMap shift(size_t Depth, unsigned Position, int Distance) const;
  /// Within a tile, runs a statement whose two loops both recur along
  /// diagonals, so that the steps of its rows overlap.
  std::optional<Node> diagonals(unsigned Statement,
                                llvm::ArrayRef<unsigned> Free, Scope In);
  /// Runs the tiles of a skewed band, those of each diagonal in parallel.
  std::optional<Node> wavefront(const Group &Statements, const Shape &Form,
                                Scope In);

  const Relations &Nest;
  const StaticNest &Static;
  const Goals &Wanted;
  const bool TopIsParallel = Nest.isParallel(Nest.Dependences, 0);
  Schedule Result;
  unsigned Counters = 0;
  bool Failed = false;
};

} // namespace apb

#endif
