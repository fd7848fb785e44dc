#include "Elements.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace apb::snapshot;

namespace apb::judge {

bool haveSameSections(const Item &Left, const Item &Right) {
  return std::ranges::equal(
      Left.Sections, Right.Sections,
      [](const Section &One, const Section &Other) {
        return isSameText(One.Lower.value(), Other.Lower.value()) &&
               isSameText(One.Length.value(), Other.Length.value());
      });
}

Elements::Elements(ArrayRef<Argument> Arguments, StringRef Guard)
    : Math(Arguments) {
  // Tests with alternatives, such as those for overlap, say little about sizes
  // and are costly to follow.
  for (StringRef Each : conjunctsOf(Guard))
    if (Cond Test = Math.test(Each); Test.isComparison())
      Given &= Test;
}

Expr Elements::subscript(size_t Dimension) {
  return Math.unknown("#" + std::to_string(Dimension));
}

void Elements::declare(const Item &Target) {
  for (auto [Dimension, Extent] : enumerate(Target.Extents))
    if (!Extent.empty())
      Given &= ge(subscript(Dimension), 0) &
               lt(subscript(Dimension), Math.number(Extent));
}

Cond Elements::of(const Item &Target) {
  Cond Inside;
  for (auto [Dimension, Part] : enumerate(Target.Sections)) {
    Expr Lower = Math.number(Part.Lower.value());
    Inside &= ge(subscript(Dimension), Lower);
    if (!Part.Length.empty())
      Inside &=
          lt(subscript(Dimension), Lower + Math.number(Part.Length.value()));
  }
  return Inside;
}

/// 1 or -1 if no term of \p Stride has the other sign; else 0.
static int signOf(const Expr &Stride) {
  for (int Sign : {1, -1})
    if (Stride.isValid() && all_of(Stride.terms(), [&](const Term &Each) {
          return Each.Coefficient * Sign > 0;
        }))
      return Sign;
  return 0;
}

static bool hides(const Expr &Value, const Symbol &Index) {
  return Value.mentions([&](const Symbol &Each) {
    bool Found = false;
    for (const Expr &Operand : {Each.Lhs, Each.Rhs})
      forEachSymbol(Operand,
                    [&](const Symbol &Inner) { Found |= &Inner == &Index; });
    // The unknown of a `?:` has its operands in its name.
    return Found || (StringRef(Each.Name).starts_with("(") &&
                     StringRef(Each.Name).contains(Index.Name));
  });
}

Expr Elements::extreme(Expr Subscript, ArrayRef<IndexRange> Ranges,
                       bool Greatest) {
  for (const IndexRange &Range : reverse(Ranges)) {
    const Symbol &Index = Math.unknown(Range.Index);
    int Sign = signOf(Subscript.coefficientOf(Index));
    if (!Sign || hides(Subscript, Index))
      return Expr::invalid();
    Subscript = Subscript.substitute(
        Index, Math.number((Sign > 0) == Greatest ? Range.Most : Range.Least));
  }
  return Subscript;
}

Cond Elements::touchedBy(const Access &Each) {
  Cond Inside;
  for (auto [Dimension, Text] : enumerate(Each.Subscripts)) {
    if (Text.empty())
      continue;
    Expr Subscript = Math.number(Text);
    if (Expr Least = extreme(Subscript, Each.Ranges, false); Least.isValid())
      Inside &= ge(subscript(Dimension), Least);
    if (Expr Most = extreme(Subscript, Each.Ranges, true); Most.isValid())
      Inside &= le(subscript(Dimension), Most);
  }
  if (Inside.isTrue())
    return Inside;
  // Nothing is touched unless every loop runs.
  for (auto [Depth, Range] : enumerate(Each.Ranges))
    if (Expr Span = extreme(Math.number(Range.Most) - Math.number(Range.Least),
                            ArrayRef(Each.Ranges).take_front(Depth), true);
        Span.isValid())
      Inside &= ge(Span, 0);
  return Inside;
}

Cond Elements::filledBy(const Access &Each) {
  if (!Each.Fills)
    return Cond::never();
  struct Counter {
    const Symbol *Index;
    Expr Count;
    bool IsUsed = false;
  };
  std::vector<Counter> Counters;
  for (const IndexRange &Range : Each.Ranges) {
    Expr Least = Math.number(Range.Least);
    Expr Most = Math.number(Range.Most);
    for (const Counter &Outer : Counters)
      for (const Expr &Limit : {Least, Most})
        if (Limit.mentions(*Outer.Index) || hides(Limit, *Outer.Index))
          return Cond::never();
    Counters.push_back({&Math.unknown(Range.Index), Most - Least + 1});
  }
  Cond Inside;
  for (auto [Dimension, Text] : enumerate(Each.Subscripts)) {
    // No gap is left if each index steps over all that the earlier ones span.
    Expr Subscript = Math.number(Text);
    Expr Rest = Subscript;
    for (Expr Span = 1;;) {
      auto Next = find_if(Counters, [&](const Counter &Candidate) {
        Expr Stride = Rest.coefficientOf(*Candidate.Index);
        return !Candidate.IsUsed && (Stride == Span || Stride == -Span);
      });
      if (Next == Counters.end())
        break;
      Next->IsUsed = true;
      Rest = Rest.substitute(*Next->Index, 0);
      Span = Span * Next->Count;
    }
    Expr Least = extreme(Subscript, Each.Ranges, false);
    Expr Most = extreme(Subscript, Each.Ranges, true);
    if (!Least.isValid() || !Most.isValid() ||
        any_of(Counters,
               [&](const Counter &Any) { return Rest.mentions(*Any.Index); }))
      return Cond::never();
    Inside &= ge(subscript(Dimension), Least) & le(subscript(Dimension), Most);
  }
  for (const Counter &Any : Counters)
    if (!Any.IsUsed)
      Inside &= gt(Any.Count, 0);
  return Inside;
}

bool Elements::covers(const Cond &Whole, const Cond &Part) const {
  if (Whole.isTrue() || Part.isFalse() || Whole == Part)
    return true;
  if (Part.kind() == Cond::Kind::Or)
    return all_of(Part.operands(),
                  [&](const Cond &Each) { return covers(Whole, Each); });
  return Math.proves(Given & Part, Whole);
}

bool Elements::overruns(const Item &Target) {
  return any_of(zip(Target.Sections, Target.Extents), [&](const auto &Pair) {
    const auto &[Part, Extent] = Pair;
    return !Extent.empty() && !Part.Length.empty() &&
           Math.proves({}, gt(Math.number(Part.Lower.value()) +
                                  Math.number(Part.Length.value()),
                              Math.number(Extent)));
  });
}

StringRef Elements::shortfall(const Item &Got, const Item &Wanted) {
  Cond IsNeeded = Given & of(Wanted);
  for (auto [Have, Need] : zip(Got.Sections, Wanted.Sections)) {
    Expr Start = Math.number(Have.Lower.value());
    Expr FirstNeeded = Math.number(Need.Lower.value());
    if (!Have.Length.empty() && !Need.Length.empty() &&
        Math.proves(IsNeeded,
                    lt(Start + Math.number(Have.Length.value()),
                       FirstNeeded + Math.number(Need.Length.value()))))
      return "ends before the end of";
    if (Math.proves(IsNeeded, gt(Start, FirstNeeded)))
      return "starts after the start of";
  }
  return "may not cover";
}

} // namespace apb::judge
