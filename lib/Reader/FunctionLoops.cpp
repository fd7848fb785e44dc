#include "FunctionLoops.h"
#include "Accesses.h"
#include "LoopMaps.h"
#include "LoopUses.h"
#include "Overlaps.h"
#include "Protection.h"
#include "Races.h"
#include "Roles.h"
#include "TeamCode.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using apb::snapshot::LoopKind;

namespace apb::reader {

bool isInMainFile(SourceLocation Place, const SourceManager &Sources) {
  return Sources.isWrittenInMainFile(Sources.getExpansionLoc(Place));
}

static LoopKind kindOf(const Stmt &Loop) {
  if (isa<ForStmt>(Loop))
    return LoopKind::For;
  if (isa<WhileStmt>(Loop))
    return LoopKind::While;
  return isa<DoStmt>(Loop) ? LoopKind::Do : LoopKind::RangeFor;
}

/// A directive ends with its line, not with its statement.
static SourceLocation endOf(const Stmt &Code) {
  const Stmt *Last = associatedStatement(Code);
  if (isa<ForStmt, WhileStmt, CXXForRangeStmt, IfStmt>(Code))
    for (const Stmt *Child : Code.children())
      Last = Child;
  return Last ? endOf(*Last) : Code.getEndLoc();
}

static void addClauses(const Binding &Bound, const Outline &Function,
                       ArrayRef<const Use *> Outer, Program &Unit,
                       DeviceData &Data, snapshot::Loop &Result) {
  Values &Known = Data.valuesOf(Function);
  Result.Annotation = directiveOf(Bound, Function, Unit);
  Result.Guard = guardOf(Bound, Known, Unit.Code);
  Result.Shares = sharingOf(Bound, Function, Outer, Known);
  addProtections(Bound, Function, Outer, Unit, Result);
  if (Result.Annotation->NoWait)
    Result.Annotation->Overlaps =
        overlapsOf(Bound, Function, Result.Shares, Unit.Code);
  addMaps(Bound, Function, Outer, Data, Result);
  for (const snapshot::Reduction &Each : Result.Shares.Reductions)
    if (!Each.Target.Sections.empty())
      llvm::append_range(
          Result.Accesses,
          accessesOf(Function, *Bound.Loop, Outer, Each.Target, Known));
}

std::vector<snapshot::Loop> readLoops(const Outline &Function, Program &Unit,
                                      DeviceData &Data) {
  const SourceManager &Sources = Unit.Context.getSourceManager();
  std::vector<snapshot::Loop> Loops;
  llvm::DenseMap<const Scope *, unsigned> Ordinals;
  llvm::DenseMap<const Scope *, unsigned> Heads;
  const Races InRegions = racesOf(Function);
  for (const Scope &Self : Function.Scopes) {
    if (!Self.isLoop() || isAddedLoop(*Self.Code) ||
        !isInMainFile(Self.Code->getBeginLoc(), Sources))
      continue;
    const Stmt &Code = *Self.Code;
    unsigned Ordinal = Ordinals[&Self] = Loops.size() + 1;
    snapshot::Loop &Result = Loops.emplace_back(snapshot::Loop{
        .ID = {"", Ordinal},
        .Line = Sources.getExpansionLineNumber(Code.getBeginLoc()),
        .Column = Sources.getExpansionColumnNumber(Code.getBeginLoc()),
        .EndLine = Sources.getExpansionLineNumber(
            Sources.getExpansionRange(endOf(Code)).getEnd()),
        .Kind = kindOf(Code),
        .Index = indexOf(Code),
        .Digest = Unit.Code.ofLoop(Code),
        .Shape = Unit.Code.shapeOf(Code),
        .Names = namesIn(Function, Self),
        .Replicated = replicatedWrites(Function, Self, Unit),
        .Races = InRegions.lookup(&Self)});
    for (const Scope *Around = Self.Parent; Around && !Result.Parent;
         Around = Around->Parent)
      if (unsigned Parent = Ordinals.lookup(Around))
        Result.Parent = Parent;

    std::optional<Binding> Bound;
    if (unsigned Head = Heads.lookup(&Self))
      Result.CollapsedInto = Head;
    else
      Bound = bind(Function, Self);
    std::vector<const Use *> Outer =
        outerUses(Function, Self, Bound ? Bound->Own : nullptr);
    Result.Variables =
        summarize(Function, Self, Outer, Bound || Result.CollapsedInto);
    if (Bound) {
      addClauses(*Bound, Function, Outer, Unit, Data, Result);
      for (const Scope *Inner : ArrayRef(Bound->Nest)
                                    .take_front(Result.Annotation->Collapse)
                                    .drop_front())
        Heads[Inner] = Ordinal;
    }
    canonicalize(Result);
  }
  return Loops;
}

} // namespace apb::reader
