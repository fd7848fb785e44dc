#include "Graph.h"
#include "apb/Symbolic/Guard.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace apb::tasks {

void Node::add(const Item &New) {
  auto Old = llvm::find_if(Items, [&](const Item &Own) {
    return Own.In == New.In && Own.Offset == New.Offset;
  });
  if (Old == Items.end())
    Items.push_back(New);
  else
    Old->Writes |= New.Writes;
}

const CallExpr *heavyCall(Unit &Code, const Stmt &S) {
  const auto *Value = dyn_cast<Syntax>(&S);
  if (const auto *Declaration = dyn_cast<DeclStmt>(&S);
      Declaration && Code.nameToSplitAt(*Declaration))
    Value = cast<VarDecl>(Declaration->getSingleDecl())->getInit();
  else if (const auto *Store = dyn_cast<BinaryOperator>(&S);
           Store && Store->isAssignmentOp())
    Value = Store->getRHS();
  const auto *Call =
      Value ? dyn_cast<CallExpr>(Value->IgnoreParenCasts()) : nullptr;
  const FunctionDecl *Callee = Call ? definitionCalledBy(*Call) : nullptr;
  return Callee && Code.outline(*Callee).LoopDepth > 0 && Code.takesPragma(S) &&
                 !namesLiteral(S)
             ? Call
             : nullptr;
}

std::pair<Expr, Expr> split(const Expr &E, const Expr &Stride) {
  std::optional<int64_t> Size = Stride.asConstant();
  if (!Size || *Size <= 0)
    return E.divide(Stride);
  Expr Whole;
  for (const Term &T : E.terms())
    Whole =
        Whole +
        Term{llvm::divideFloorSigned(T.Coefficient + ((*Size - 1) / 2), *Size),
             T.Factors};
  return {Whole, E - Whole * Stride};
}

Expr upperLimit(Prover &Proofs, const Expr &E, const Cond &When, Cond &Needed) {
  std::optional<Maximum> Most = Proofs.maximum(E, When & Needed);
  std::vector<Expr> Simple;
  for (const Bound &Next : Most ? Most->Bounds : std::vector<Bound>())
    Simple.push_back(Next.Value);
  Simple.emplace_back(0);
  // An index that the data chooses is likely to stay below some input.
  if (E.degree() == 1 && E.content() > 0)
    When.forEachSymbol([&](const Symbol &S) {
      if (Expr Limit = Expr(S) * E.content();
          !S.Varies && !S.Type.IsAddress && !llvm::is_contained(Simple, Limit))
        Simple.push_back(Limit);
    });
  Expr Best = Expr::invalid();
  for (const Expr &Next : Simple)
    if ((!Best.isValid() || Proofs.proves(When & Needed, le(Next, Best))) &&
        Proofs.proves(When & Needed, le(E, Next)))
      Best = Next;
  if (Best.isValid())
    return Best;
  if (!Most)
    return Expr::invalid();
  Needed &= Most->Assumed;
  return Most->value();
}

std::vector<Extent> extentsOf(Walker &Code, bool All, Needs &Needed) {
  std::vector<Extent> Extents;
  for (const Access &Next : Code.Accesses) {
    if (Next.In->Is != Root::Kind::Pointer && Next.In->Is != Root::Kind::Object)
      continue;
    bool IsTested = All || (Next.Writes && !Code.Steady.empty()) ||
                    llvm::any_of(Needed.Apart, [&](const auto &Pair) {
                      return Pair.first == Next.In || Pair.second == Next.In;
                    });
    Extent Own{Next.In, Next.Writes};
    if (IsTested && Next.isBounded() && Next.In->Size == 0) {
      if (!Code.Proofs.mayHold({}, Next.When & Needed.Numbers))
        continue;
      Own.Begin =
          -upperLimit(Code.Proofs, -Next.Begin, Next.When, Needed.Numbers);
      Own.End = upperLimit(Code.Proofs, Next.End, Next.When, Needed.Numbers);
    }
    addExtent(Code.Proofs, Needed.Numbers, Own, Extents);
  }
  return Extents;
}

void guardGraph(const Walker &Code, const Needs &Needed,
                ArrayRef<Extent> Extents, TaskPlan &Plan) {
  std::vector<std::string> Tests;
  Plan.Obstacle = writeGuard(Code, Needed, Extents, Tests);
  Plan.Guard = llvm::join(Tests, " && ");
}

void writeGraph(const Walker &Code, ArrayRef<const Stmt *> Statements,
                ArrayRef<Node> Nodes, ArrayRef<std::string> Pragmas,
                TaskPlan &Plan, apb::Code Inspection) {
  const Unit &Source = Code.Code;
  Rewrite Text(Source, Code.Function);
  TextRange All = Plan.Text =
      Text.rangeOf(*Statements.front(), *Statements.back());
  Layout Lines = Text.layoutOf(All);
  unsigned Depth = Statements.size() > 1;
  // The results are declared outside the region.
  apb::Code Start = std::move(Inspection);
  auto Undeclare = [&](const Stmt &S) {
    if (const auto *Declaration = dyn_cast<DeclStmt>(&S)) {
      TextRange Name = Source.nameToSplitAt(*Declaration).value_or(TextRange());
      unsigned Begin = Text.rangeOf(S, S).Begin;
      Text.replace({Begin, Name.Begin}, "");
      return Source.textOf({Begin, Name.End}) + ";";
    }
    return std::string();
  };
  for (auto [Own, Pragma] : llvm::zip(Nodes, Pragmas)) {
    TextRange Range = Text.rangeOf(*Own.Statement, *Own.Statement);
    Plan.Calls.push_back(Range.Begin);
    if (std::string Declaration = Undeclare(*Own.Statement);
        !Declaration.empty())
      Start.push_back(Declaration);
    Text.before(Range, {std::string(Depth, '\t') + Pragma}, Depth);
  }
  apb::Code Region = {"#pragma omp parallel", "#pragma omp single"};
  Plan.Pragmas = Text.Pragmas;
  if (Depth > 0) {
    Region.emplace_back("{");
    Text.after(All, {"}"});
  }
  Text.before(All, Region);
  Plan.KeepsOriginal = !Plan.Guard.empty();
  if (Plan.KeepsOriginal) {
    std::string Copy = Lines.indented(Text.take(All));
    Start.insert(Start.end(), {"if (" + Plan.Guard + ") {", "\t" + Copy,
                               Depth > 0 ? "} else /* apb: skip */ {"
                                         : "} else /* apb: skip */"});
    for (const Stmt *Next : Statements) {
      Undeclare(*Next);
      if (Depth > 0)
        Text.before(Text.rangeOf(*Next, *Next), {}, Depth);
    }
    if (Depth > 0)
      Text.after(All, {"}"});
  }
  if (!Start.empty())
    Text.before(All, Start);
  Plan.Edits = Text.takeEdits({0, static_cast<unsigned>(Source.Text.size())});
  Plan.Obstacle = findMacroClash(
      Plan.Guard +
          " if else omp parallel single task depend( in inout firstprivate(",
      Source.Table.Macros);
}

} // namespace apb::tasks
