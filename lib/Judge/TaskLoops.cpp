#include "TaskLoops.h"
#include "Formulas.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace apb::snapshot;

namespace apb::judge {
namespace {

/// An item of a task, at any point of the loops around it.
struct Instance {
  Expr Address;
  Cond Domain;
  /// The index of the loop in question.
  Expr Index;
  /// What the indices are multiplied by.
  std::vector<Expr> Strides;
};

} // namespace

/// The indices from \p Depth inwards get \p Mark after their names.
static Instance instanceOf(const Task &Owner, const Dependence &Item,
                           size_t Depth, StringRef Mark, Formulas &Math) {
  auto Marked = [&](Expr Value) {
    for (const IndexRange &Range : drop_begin(Owner.Ranges, Depth))
      Value = Value.substitute(Math.unknown(Range.Index),
                               Math.unknown(Range.Index + Mark.str()));
    return Value;
  };
  Expr Address = Math.number(Item.Address);
  Instance Result{Marked(Address), Cond(),
                  Marked(Math.unknown(Owner.Ranges[Depth].Index))};
  for (const IndexRange &Range : Owner.Ranges) {
    Expr Index = Marked(Math.unknown(Range.Index));
    Result.Domain &= le(Marked(Math.number(Range.Least)), Index) &
                     le(Index, Marked(Math.number(Range.Most)));
    Expr Factor = Address.coefficientOf(Math.unknown(Range.Index));
    for (const Term &Each : Factor.terms())
      Result.Strides.emplace_back(
          Term{std::abs(Each.Coefficient), Each.Factors});
  }
  return Result;
}

/// Reads the distance of the two as digits, one for each stride. If each digit
/// is less than a unit of the one before, the distance is 0 only if all are.
static bool areApart(const Instance &One, const Instance &Other,
                     Formulas &Math) {
  std::vector<Expr> Strides = One.Strides;
  append_range(Strides, Other.Strides);
  std::ranges::sort(Strides, std::greater(), [](const Expr &Stride) {
    return std::pair(Stride.degree(), Stride.terms().front().Coefficient);
  });
  Strides.erase(unique(Strides), Strides.end());

  Cond Given = One.Domain & Other.Domain & ne(One.Index, Other.Index);
  Cond AreEqual;
  Expr Rest = One.Address - Other.Address;
  for (auto [Position, Stride] : enumerate(Strides)) {
    if (!Rest.isValid())
      return false;
    Expr Digit;
    std::tie(Digit, Rest) = Rest.divide(Stride);
    AreEqual &= eq(Digit, 0);
    if (Position == 0)
      continue;
    auto [Radix, Left] = Strides[Position - 1].divide(Stride);
    if (!Left.isZero() ||
        !Math.proves(Given, lt(Digit, Radix) & lt(-Radix, Digit)))
      return false;
  }
  return Rest.isZero() && !Math.mayHold(Given & AreEqual);
}

static bool areIndependent(const Task &One, const Task &Other, size_t Depth) {
  for (const Dependence &Ours : One.Dependences)
    for (const Dependence &Theirs : Other.Dependences) {
      if ((Ours.Kind == "in" && Theirs.Kind == "in") ||
          (!Ours.Variable.empty() && !Theirs.Variable.empty() &&
           Ours.Variable != Theirs.Variable))
        continue;
      // A quotient would hide an index from the renaming.
      if (StringRef(Ours.Address + Theirs.Address).find_first_of("/%?") !=
          StringRef::npos)
        return false;
      Formulas Math;
      if (!areApart(instanceOf(One, Ours, Depth, "'", Math),
                    instanceOf(Other, Theirs, Depth, "''", Math), Math))
        return false;
    }
  return true;
}

static bool isPlain(const IndexRange &Range) {
  return StringRef(Range.Least + Range.Most).find_first_of("/%?") ==
         StringRef::npos;
}

bool hasIndependentIterations(const Snapshot &Whole, const Node &Loop) {
  if (!Whole.Calls)
    return false;
  auto IsInside = [&](unsigned Line) {
    return Loop.Self.Line <= Line && Line <= Loop.Self.EndLine;
  };
  std::vector<const Task *> Tasks;
  for (const Call &Each : *Whole.Calls) {
    if (!Each.Deferred || Each.Function != Loop.Self.ID.Function ||
        !IsInside(Each.Line))
      continue;
    const Task &Own = *Each.Deferred;
    if (Own.Ranges.size() <= Loop.Depth || any_of(Own.WaitLines, IsInside) ||
        !all_of(drop_begin(Own.Ranges, Loop.Depth + 1), isPlain))
      return false;
    Tasks.push_back(&Own);
  }
  return !Tasks.empty() && all_of(Tasks, [&](const Task *One) {
    return all_of(Tasks, [&](const Task *Other) {
      return areIndependent(*One, *Other, Loop.Depth);
    });
  });
}

} // namespace apb::judge
