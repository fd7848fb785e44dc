#include "Accesses.h"
#include "Binding.h"
#include "Flow.h"
#include "clang/AST/Expr.h"

using namespace clang;
using apb::snapshot::IndexRange;

namespace apb::reader {

/// Past this many forms of access, the array counts as touched anywhere.
static constexpr size_t MostAccesses = 64;

bool touches(const Use &Each, StringRef Base, bool HasSections) {
  if (!Each.Root)
    return false;
  if (Each.Base == Base)
    return Each.IsPointee ? HasSections : !Each.IsPointer || !HasSections;
  if (snapshot::isPartOf(Each.Base, Base))
    return !Each.IsPointee && (!Each.IsPointer || Each.Writes);
  // Whoever gets a structure may follow the pointers in it.
  return snapshot::isPartOf(Base, Each.Base) && !Each.IsPointer && Each.Escapes;
}

namespace {

class AccessReader {
public:
  AccessReader(const Outline &Function, const Scope &Loop, Values &Known)
      : Function(Function), Loop(Loop), Known(Known) {}

  snapshot::Access read(const Use &Each, StringRef Base);
  /// Adds the loop's index to Indices.
  std::optional<IndexRange> rangeOf(const Scope &Around);
  /// Whether it is arithmetic on Indices and on what the loop leaves alone.
  bool isKnown(const Value &Found) const;

private:
  /// Empty unless it is known.
  std::string valueOf(const Expr &Code, Time When);

  const Outline &Function;
  const Scope &Loop;
  Values &Known;
  std::vector<const Variable *> Indices;
};

} // namespace

bool AccessReader::isKnown(const Value &Found) const {
  return !Found.IsUnstable &&
         llvm::all_of(Found.Inputs, [&](const Value::Input &Each) {
           if (llvm::is_contained(Indices, Each.Root))
             return !Each.IsHidden;
           return !Loop.contains(Each.Root->DeclaredAt) &&
                  !Known.changes(Each, Loop.Begin, Loop.End);
         });
}

std::string AccessReader::valueOf(const Expr &Code, Time When) {
  Value Found = Known.of(Code, When);
  return isKnown(Found) ? Found.Text : "";
}

/// The amount by which \p Step changes its variable, if that is a literal.
static std::optional<int64_t> strideOf(const Expr &Step) {
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Step);
      Unary && Unary->isIncrementDecrementOp())
    return Unary->isIncrementOp() ? 1 : -1;
  const auto *Update = dyn_cast<CompoundAssignOperator>(&Step);
  const auto *Amount =
      Update ? dyn_cast<IntegerLiteral>(Update->getRHS()->IgnoreParenImpCasts())
             : nullptr;
  if (!Amount || Amount->getValue().isZero() ||
      !llvm::is_contained({BO_AddAssign, BO_SubAssign}, Update->getOpcode()))
    return std::nullopt;
  auto Size = static_cast<int64_t>(Amount->getValue().getLimitedValue(INT_MAX));
  return Update->getOpcode() == BO_AddAssign ? Size : -Size;
}

std::optional<IndexRange> AccessReader::rangeOf(const Scope &Around) {
  const auto *For = dyn_cast<ForStmt>(Around.Code);
  if (!For || !For->getCond() || !For->getInc())
    return std::nullopt;
  const auto *Test = dyn_cast<BinaryOperator>(For->getCond()->IgnoreParens());
  std::optional<int64_t> Stride = strideOf(*For->getInc()->IgnoreParens());
  if (!Test || !Stride || !Test->isRelationalOp() ||
      Test->getOpcodeStr().starts_with("<") != (*Stride > 0))
    return std::nullopt;
  const Variable *Index = Function.find(*Test->getLHS()->IgnoreParenImpCasts());
  if (!Index || Index->Name != indexOf(*For) || Index->Escapes ||
      Index->isPointer())
    return std::nullopt;
  ArrayRef<Time> Writes = timesBetween(Index->Writes, Around.Begin, Around.End);
  if (Writes.size() != 2 || !Function.Uses[Writes.front()].Value ||
      Function.Uses[Writes.front()].Place != &Around)
    return std::nullopt;
  std::string First =
      valueOf(*Function.Uses[Writes.front()].Value, Writes.front());
  // The limit is read again after each iteration.
  std::string Last = valueOf(*Test->getRHS(), Writes.back());
  if (First.empty() || Last.empty())
    return std::nullopt;
  if (!Test->getOpcodeStr().ends_with("="))
    Last = "(" + Last + (*Stride > 0 ? ") - 1" : ") + 1");
  if (*Stride < 0)
    std::swap(First, Last);
  Indices.push_back(Index);
  return IndexRange{Index->Name, First, Last, std::abs(*Stride) == 1};
}

snapshot::Access AccessReader::read(const Use &Each, StringRef Base) {
  snapshot::Access Result{.Base = Base.str(),
                          .Reads = Each.Reads,
                          .Writes = Each.Writes,
                          .Fills = Each.Writes && !Each.Reads &&
                                   !Loop.HasJump && !Each.IsVague &&
                                   Each.Base == Base};
  SmallVector<const Scope *> Bodies;
  for (const Scope *Around = Each.Place; Around != &Loop;
       Around = Around->Parent) {
    Result.Fills &= Around->Is != Scope::Kind::Branch;
    if (Around->Is == Scope::Kind::Body)
      Bodies.push_back(Around);
  }
  if (Each.Base != Base)
    return Result;
  Indices.clear();
  for (const Scope *Body : llvm::reverse(Bodies)) {
    std::optional<IndexRange> Range = rangeOf(*Body->Parent);
    Result.Fills &= Range && Range->IsDense;
    if (Range)
      Result.Ranges.push_back(*Range);
  }
  for (const Expr *Subscript : Each.Subscripts) {
    Result.Subscripts.push_back(valueOf(*Subscript, Function.timeOf(Each)));
    Result.Fills &= !Result.Subscripts.back().empty();
  }
  if (!Result.Fills &&
      llvm::all_of(Result.Subscripts, std::mem_fn(&std::string::empty)))
    return {.Base = Result.Base, .Reads = Each.Reads, .Writes = Each.Writes};
  return Result;
}

std::vector<snapshot::Access> accessesOf(const Outline &Function,
                                         const Scope &Loop,
                                         ArrayRef<const Use *> Outer,
                                         const snapshot::Item &Target,
                                         Values &Known) {
  AccessReader Reader(Function, Loop, Known);
  std::vector<snapshot::Access> Found;
  std::vector<std::pair<const Scope *, std::vector<std::string>>> Filled;
  snapshot::Access Anywhere{.Base = Target.Base};
  for (const Use *Each : Outer) {
    if (!touches(*Each, Target.Base, !Target.Sections.empty()))
      continue;
    Anywhere.Reads |= Each->Reads;
    Anywhere.Writes |= Each->Writes;
    if (Found.size() > MostAccesses)
      continue;
    snapshot::Access Next = Reader.read(*Each, Target.Base);
    Next.Reads &= Each->Base != Target.Base ||
                  llvm::none_of(Filled, [&](const auto &Earlier) {
                    return Earlier.first->contains(Function.timeOf(*Each)) &&
                           Earlier.second == Next.Subscripts;
                  });
    if (Next.Fills)
      Filled.emplace_back(Each->Place, Next.Subscripts);
    if (!llvm::is_contained(Found, Next))
      Found.push_back(std::move(Next));
  }
  if (Found.size() > MostAccesses)
    return {Anywhere};
  return Found;
}

std::vector<IndexRange> rangesAround(const Outline &Function,
                                     const Scope &Inner, ArrayRef<Value> Used,
                                     Values &Known) {
  SmallVector<const Scope *> Loops;
  for (const Scope *Around = &Inner; Around; Around = Around->Parent)
    if (Around->isLoop())
      Loops.push_back(Around);
  if (Loops.empty())
    return {};
  AccessReader Reader(Function, *Loops.back(), Known);
  std::vector<IndexRange> Ranges;
  for (const Scope *Loop : llvm::reverse(Loops)) {
    std::optional<IndexRange> Range = Reader.rangeOf(*Loop);
    if (!Range)
      return {};
    Ranges.push_back(*Range);
  }
  if (!llvm::all_of(Used,
                    [&](const Value &Each) { return Reader.isKnown(Each); }))
    return {};
  return Ranges;
}

} // namespace apb::reader
