#include "Lanes.h"
#include "Markers.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace apb {

/// Clang 22 groups the strided accesses of a `simd` loop without regard to
/// dependences within one iteration: stores move down, and loads up.
static std::optional<Reason> reorderedPair(const Object &Within,
                                           ArrayRef<Access> InOrder,
                                           const Nest &Model) {
  auto IsStrided = [&](const Access &A) {
    Expr Slope = A.Offset.coefficientOf(*Model.top().Counter);
    return Slope != A.Size && Slope != -A.Size;
  };
  if (none_of(InOrder, IsStrided))
    return std::nullopt;
  for (const Access &Store : InOrder) {
    // An inner loop may be unrolled, which puts its start after its end.
    bool Repeats =
        Model.Code.Loops.getLoopFor(Store.Site->getParent()) != Model.Code.Top;
    for (const Access &Later : InOrder) {
      if (!Store.Writes || &Later == &Store || (&Later < &Store && !Repeats))
        continue;
      std::optional<int64_t> Gap = (Later.Offset - Store.Offset).asConstant();
      if (Repeats || !Gap || (*Gap < Store.Size && -*Gap < Later.Size))
        return Reason{Reason::Kind::LaneOrder,
                      Within.label(),
                      "",
                      {Store.note(), Later.note()}};
    }
  }
  return std::nullopt;
}

void checkLanes(Nest &Model, const Accesses &All) {
  // A callee's own arrays are hidden in its summary.
  if (Model.Facts.HasLocalMemory ||
      any_of(instructions(*Model.Code.F), [](const Instruction &I) {
        return markerOf(I) == Marker::Compute;
      }))
    Model.Facts.Obstacles.push_back({Reason::Kind::SharedLanes});
  for (const auto &[Within, Use] : All.Objects)
    if (std::optional<Reason> Found =
            reorderedPair(*Within, Use.Accesses, Model))
      Model.Facts.Obstacles.push_back(std::move(*Found));
}

} // namespace apb
