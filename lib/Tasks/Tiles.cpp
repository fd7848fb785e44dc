#include "Tiles.h"

#include "Sharing.h"
#include "apb/Emit/Edits.h"

#include "apb/Frontend/Statements.h"
#include "apb/Symbolic/Print.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace apb::tasks {

using Why = Reason::Kind;
using llvm::formatv;

const Syntax *Tiles::pointerTo(const Root &Tile, const Node &Own) const {
  for (const Syntax *Given : Own.Call->arguments())
    if (Value Pointer = Code.Arguments.lookup(Given);
        Pointer.From == &Tile && Pointer.Number.isZero() &&
        Code.Code.rangeOf(*Given) && !Given->HasSideEffects(Code.Code.Context))
      return Given;
  return nullptr;
}

/// It can if it changes no variable from outside but the counters that its
/// `for` loops start.
bool Tiles::canRunTwice() const {
  llvm::DenseSet<const Stmt *> Harmless;
  forEachStatement(&Loop, [&](const Stmt &S) {
    const auto *First =
        isa<ForStmt>(S)
            ? dyn_cast_or_null<BinaryOperator>(cast<ForStmt>(S).getInit())
            : nullptr;
    const VarDecl *Counter = First && First->getOpcode() == BO_Assign
                                 ? variableOf(First->getLHS())
                                 : nullptr;
    if (Counter &&
        !outerVariables(Code.Code, First->getRHS()).contains(Counter))
      forEachStatement(&S, [&](const Stmt &Part) {
        if (variableNamedBy(Part) == Counter)
          Harmless.insert(&Part);
      });
  });
  return !anyStatement(&Loop, [&](const Stmt &S) {
    const VarDecl *Named = variableNamedBy(S);
    return Named && Code.isRegister(*Named) && !Harmless.contains(&S) &&
           !Code.Code.isDeclaredIn(*Named, Loop) && isModifiedIn(Loop, *Named);
  });
}

std::optional<Reason> Tiles::measure(ArrayRef<Extent> Others, Cond &Needed) {
  for (const Node &Own : Nodes)
    for (const Access &Next : Own.Touches) {
      if (!Next.In->Table)
        continue;
      Expr End = Next.isBounded()
                     ? upperLimit(Code.Proofs, Next.End, Next.When, Needed)
                     : Expr::invalid();
      if (!pointerTo(*Next.In, Own) || !End.isValid() ||
          !Code.Proofs.proves(Next.When & Needed, ge(Next.Begin, 0)) ||
          !canRunTwice())
        return Code.Code.reasonAt({Why::UnevenBlocks, Next.In->name()},
                                  *Own.Statement);
      addExtent(Code.Proofs, Needed, {Next.In->Table, false, 0, End}, Lengths);
    }
  std::vector<Extent> All = Lengths;
  for (const Extent &Next : Others) {
    auto [Begin, End] = bytesOf(Next);
    All.push_back(
        {Next.In, false, Begin - Next.In->Address, End - Next.In->Address});
  }
  for (const Extent &Next : All) {
    bool IsNamed = true;
    for (const Expr &Limit : {Next.Begin, Next.End}) {
      // The guard then keeps them from overflowing.
      Needed &= le(Limit, LargestSize) & ge(Limit, -LargestSize);
      forEachSymbol(Limit + Next.In->Address, [&](const Symbol &S) {
        IsNamed &= S.Op != Symbol::Kind::Value || !S.Name.empty();
      });
    }
    if (!Needed.isValid() || !IsNamed)
      return Reason{Why::UnknownRange, Next.In->Variable->getNameAsString(),
                    Lengths.front().In->Variable->getNameAsString()};
  }
  return std::nullopt;
}

unsigned Tiles::loopsBefore() const {
  unsigned Count = 0;
  anyStatement(Code.Function.getBody(), [&](const Stmt &S) {
    Count += isLoop(S) && &S != &Loop;
    return &S == &Loop;
  });
  return Count;
}

Code Tiles::inspection(ArrayRef<Extent> Others, TaskPlan &Plan) const {
  const Unit &Source = Code.Code;
  const WideSpelling &Wide = Source.Table.Wide;
  Solver Prover;
  Printer Out(Prover, {});
  std::string Record = Source.name("used"),
              Flag = Source.name("apart" + Twine(loopsBefore() + 1));
  auto LengthOf = [&](const Root &Table) {
    return Source.name("size" + Twine(llvm::find_if(Lengths,
                                                    [&](const Extent &Next) {
                                                      return Next.In == &Table;
                                                    }) -
                                      Lengths.begin() + 1));
  };
  apb::Code Lines = {"int " + Flag + ";",
                     Flag + " = " + (Plan.Guard.empty() ? "1" : Plan.Guard) +
                         ";",
                     "if (" + Flag + ") {"};
  for (const Extent &Next : Lengths)
    Lines.push_back(formatv("\t{0} {1} = {2};", Wide.Type, LengthOf(*Next.In),
                            Out.print(Next.End)));
  Lines.insert(Lines.end(),
               {formatv("\tstruct {0}footprint {1};", Wide.Prefix, Record),
                formatv("\t{0}open(&{1});", Wide.Prefix, Record),
                "\t/* apb: skip */"});

  Rewrite Text(Source, Code.Function);
  for (const Node &Own : Nodes) {
    TextRange Range = Text.rangeOf(*Own.Statement, *Own.Statement);
    Layout Inner = Text.layoutOf(Range);
    apb::Code Calls;
    for (const Item &Next : Own.Items)
      if (const Syntax *Pointer =
              Next.In->Table ? pointerTo(*Next.In, Own) : nullptr)
        Calls.push_back(formatv(
            "{0}write(&{1}, {2}({3}), {2}({3}), {4});", Wide.Prefix, Record,
            Wide.AddressCast,
            Source.textOf(Source.rangeOf(*Pointer).value_or(TextRange())),
            LengthOf(*Next.In->Table)));
    Text.replace(Range, Calls.size() == 1 ? Calls.front()
                                          : "{" + Inner.lines(Calls, 1) +
                                                Inner.nextLine() + "}");
  }
  TextRange All = Text.rangeOf(Loop, Loop);
  Lines.insert(Lines.end(), {"\t" + Text.layoutOf(All).indented(Text.take(All)),
                             formatv("\t{0}sort(&{1});", Wide.Prefix, Record)});
  for (const Extent &Next : Others) {
    auto [Begin, End] = bytesOf(Next);
    Lines.push_back(formatv("\t{0}read(&{1}, -1, {2}, {3});", Wide.Prefix,
                            Record, Out.print(Begin), Out.print(End - Begin)));
  }
  Lines.insert(
      Lines.end(),
      {formatv("\t{0} = {1}close(&{2});", Flag, Wide.Prefix, Record), "}"});
  Plan.Guard = Flag;
  Plan.Elsewhere.push_back(
      footprintFunctions(Source.Table.Editable.front(), Wide));
  return Lines;
}

} // namespace apb::tasks
