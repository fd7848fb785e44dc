#include "Footprint.h"

using namespace llvm;

namespace apb::tasks {

/// A bound may be this many elements from a sum of parameters.
static constexpr int64_t Slack = 2;
/// With more parameters than this, only the first ones are tried.
static constexpr size_t ParameterLimit = 6;

/// The inputs that the limits of \p First may depend on.
std::vector<Expr> Footprint::numbersFor(const Access &First) const {
  std::vector<Expr> Numbers;
  for (const auto &[Variable, Own] : Code.Inputs) {
    const Symbol *Name = Own.From ? nullptr : Own.Number.asSymbol();
    auto Moves = [&, Variable = Variable](const Access &Call) {
      const auto *Parameter = dyn_cast<clang::ParmVarDecl>(Variable);
      return Call.isCall() &&
             ((Parameter &&
               Call.Arguments[Parameter->getFunctionScopeIndex()].Number !=
                   *Name) ||
              any_of(Call.Arguments, [&](const Value &Given) {
                return Given.From && Given.Number.mentions(*Name);
              }));
    };
    if (Name && Code.Read.contains(Variable) &&
        Numbers.size() < ParameterLimit &&
        (First.Begin.mentions(*Name) || First.End.mentions(*Name) ||
         First.When.mentions(*Name) || any_of(Code.Accesses, Moves)))
      Numbers.push_back(Own.Number);
  }
  return Numbers;
}

void Footprint::guessLimits(const Access &First, Piece &Result) const {
  const Root &In = *First.In;
  Expr Unit = In.Element;
  if (In.Is == Root::Kind::Pointer && Code.sizeOf(In.Holds).asConstant() > 0)
    Unit = Code.sizeOf(In.Holds);
  std::vector<Expr> Forms;
  auto Add = [&](const Expr &Form) {
    if (Form.isValid() && !is_contained(Forms, Form) &&
        !Form.mentions([](const Symbol &S) {
          return S.Varies || S.Op != Symbol::Kind::Value;
        }))
      Forms.push_back(Form);
  };
  Add(0);
  for (const VarDecl *Parameter : Code.Function.parameters())
    if (const Value &Own = Code.input(*Parameter);
        Own.From && Own.From != &In &&
        First.When.mentions(*Own.From->Address.asSymbol()))
      Add(Own.address() - In.Address);
  Expr Fixed = termsOf(First.Begin, isFixed);
  Fixed = Fixed - Fixed.constantTerm();
  Add(Fixed);
  std::vector<Expr> Numbers = numbersFor(First);
  for (auto [Position, A] : enumerate(Numbers)) {
    Add(A * Unit);
    if (First.Begin.degree() > 1)
      Add(A * A * Unit);
    for (const Expr &B : ArrayRef(Numbers).take_front(Position)) {
      for (const Expr &Form :
           {A + B, A - B, B - A, A * B, A * B - A, A * B - B})
        Add(Form * Unit);
      // The same place, for the other end of a range.
      Add(Fixed.substitute(*A.asSymbol(), B));
      Add(Fixed.substitute(*B.asSymbol(), A));
    }
  }
  for (int Sign : {-1, 1})
    if (std::optional<Maximum> Most = Code.Proofs.maximum(
            Sign > 0 ? First.End : -First.Begin, First.When))
      for (const Bound &Next : Most->Bounds)
        Add(Next.Value * Sign);
  for (const Expr &Form : Forms) {
    Result.Lower.push_back({Form + Slack * In.Element, 2 * Slack});
    Result.Upper.push_back({Form - Slack * In.Element, 2 * Slack});
  }
}

Bindings argumentsOf(Walker &Code, const Access &Call) {
  Bindings Values;
  for (auto [Parameter, Given] :
       zip(Code.Function.parameters(), Call.Arguments))
    if (const Symbol *Own = Code.input(*Parameter).address().asSymbol())
      Values[Own] = Given.address().isValid() ? Given.address() : Code.fresh();
  return Values;
}

Access Footprint::accessOf(const Piece &Part, const Access &Call) const {
  Value Base{0, Part.In};
  if (const auto *Parameter =
          dyn_cast_or_null<clang::ParmVarDecl>(Part.In->Variable))
    Base = Call.Arguments[Parameter->getFunctionScopeIndex()];
  Access Result{.In = Base.From ? Base.From : &Code.wild(),
                .Writes = Part.Writes,
                .When = Call.When,
                .Site = Call.Site};
  if (Result.In->Is == Root::Kind::Wild)
    return Result;
  Expr Offset = Code.fresh();
  Result.Begin = Base.Number + Offset;
  Result.End = Result.Begin + 1;
  Bindings Values = argumentsOf(Code, Call);
  for (bool IsUpper : {false, true})
    for (const Limit &Next : IsUpper ? Part.Upper : Part.Lower)
      if (Expr End = instantiate(Next.Offset, Values); End.isValid())
        Result.When &= IsUpper ? lt(Offset, End) : ge(Offset, End);
  return Result;
}

std::vector<Access> Footprint::expand(ArrayRef<Access> Given) const {
  std::vector<Access> All;
  for (const Access &Next : Given)
    if (!Next.isCall())
      All.push_back(Next);
    else
      for (const Piece &Part : Pieces)
        All.push_back(accessOf(Part, Next));
  return All;
}

std::vector<Extent> Footprint::extents(const Cond &Given) const {
  auto Tightest = [&](ArrayRef<Limit> Limits, int Sign) {
    Expr Best = Expr::invalid();
    for (const Limit &Next : Limits)
      if (!Best.isValid() ||
          Code.Proofs.proves(Given, le(Next.Offset * Sign, Best * Sign)))
        Best = Next.Offset;
    return Best;
  };
  std::vector<Extent> All;
  for (const Piece &Part : Pieces)
    addExtent(Code.Proofs, Given,
              {Part.In, Part.Writes, Tightest(Part.Lower, -1),
               Tightest(Part.Upper, 1)},
              All);
  return All;
}

/// Makes the piece for \p Origin and the root of \p New take that in. Returns
/// whether that changed anything.
bool Footprint::cover(const Access &New, size_t Origin) {
  if (New.In->Is == Root::Kind::Local || New.In->Is == Root::Kind::Register)
    return false;
  if (New.In->Is == Root::Kind::Wild && New.Writes)
    WildWrite = New.Site;
  auto Found = find_if(Pieces, [&](const Piece &Old) {
    return Old.In == New.In && Old.Origin == Origin;
  });
  bool Changed = Found == Pieces.end();
  Piece &Own =
      Changed ? Pieces.emplace_back(Piece{New.In, New.Writes, Origin}) : *Found;
  if (Changed && New.isBounded())
    guessLimits(New, Own);
  auto Loosen = [&](std::vector<Limit> &Limits, const Expr &End, int Sign) {
    auto Holds = [&](const Expr &Offset) {
      return Code.Proofs.proves(New.When, le(End * Sign, Offset * Sign));
    };
    int64_t Step = Own.In->Element * Sign;
    Changed |= std::erase_if(Limits, [&](const Limit &Next) {
                 return !Holds(Next.Offset + Next.Room * Step);
               }) > 0;
    for (Limit &Next : Limits)
      for (; Next.Room > 0 && !Holds(Next.Offset); --Next.Room) {
        Next.Offset = Next.Offset + Step;
        Changed = true;
      }
  };
  Loosen(Own.Lower, New.Begin, -1);
  Loosen(Own.Upper, New.End, 1);

  return Changed;
}

/// \p Use, with the rest of the elements that it touches.
static Access widened(Access Use) {
  int64_t Size = Use.In->Element;
  if (Use.isBounded() && Use.Begin.content() % Size == 0 &&
      Use.End.content() % Size == 0) {
    Use.Begin = Use.Begin.floorCoefficients(Size) * Size;
    Use.End = -(-Use.End).floorCoefficients(Size) * Size;
  }
  return Use;
}

bool Footprint::takesIn(const Piece &Part, const Access &New) const {
  if (Part.In != New.In || Part.Writes != New.Writes)
    return false;
  if (Part.Lower.empty() || Part.Upper.empty())
    return Part.Lower.empty() && Part.Upper.empty();
  return all_of(Part.Upper,
                [&](const Limit &Next) {
                  return Code.Proofs.proves(New.When, le(New.End, Next.Offset));
                }) &&
         all_of(Part.Lower, [&](const Limit &Next) {
           return Code.Proofs.proves(New.When, ge(New.Begin, Next.Offset));
         });
}

Footprint::Footprint(Walker &Code) : Code(Code) {
  auto IsRepeat = [&](size_t Number) {
    return any_of(ArrayRef(Pieces).take_front(Number),
                  [&, &New = Pieces[Number]](const Piece &Old) {
                    return Old.In == New.In && Old.Writes == New.Writes &&
                           Old.Lower == New.Lower && Old.Upper == New.Upper;
                  });
  };
  for (auto [Number, Next] : enumerate(Code.Accesses)) {
    if (Next.isCall() || Code.Proofs.exhausted())
      continue;
    Access New = widened(Next);
    if (none_of(reverse(Pieces),
                [&](const Piece &Old) { return takesIn(Old, New); }))
      cover(New, Number);
  }
  for (bool Changed = true;
       std::exchange(Changed, false) && !Code.Proofs.exhausted();)
    for (const Access &Call : Code.Accesses)
      for (size_t Number = 0; Call.isCall() && Number < Pieces.size(); ++Number)
        Changed |= cover(accessOf(Pieces[Number], Call), Pieces[Number].Origin);
  // Many have come to the same.
  for (size_t Number = Pieces.size(); Number-- > 0;)
    if (IsRepeat(Number))
      Pieces.erase(Pieces.begin() + static_cast<ptrdiff_t>(Number));
}

} // namespace apb::tasks
