#include "Separation.h"
#include "Effects.h"
#include "Overlap.h"

using namespace llvm;

namespace apb {

/// Has the model doubt the loads from objects that the nest may write there.
static bool doubtLoads(Nest &Model, const Accesses &All,
                       ModelOptions &Options) {
  size_t Before = Options.Unstable.size();
  for (const StableLoad &Load : Model.stableLoads()) {
    const auto *Use = All.Objects.find(Load.From.Within);
    if (Load.Value->Varies || Use == All.Objects.end())
      continue;
    Expr Begin = Load.From.offset();
    Expr End =
        Begin + static_cast<int64_t>(
                    Model.Code.F->getDataLayout().getTypeStoreSize(Load.Type));
    if (any_of(Use->second.Accesses, [&](const Access &A) {
          return A.Writes &&
                 !Model.Prover.proves(A.Runs.May, le(A.Offset + A.Size, Begin) |
                                                      le(End, A.Offset));
        }))
      Options.Unstable.insert_range(Load.Sites);
  }
  return Options.Unstable.size() > Before;
}

static void findSources(const Nest &Model, const Accesses &All,
                        Separation &Out) {
  auto AddVariable = [&](const Object &Within) {
    if (Within.IsVariable && Within.From)
      Out.Sources[Within.Base] = {Within.From->Storage};
  };
  for (const Object *Within : make_first_range(All.Objects))
    AddVariable(*Within);
  for (const StableLoad &Load : Model.stableLoads()) {
    AddVariable(*Load.From.Within);
    Out.Sources[Load.Value] = {nullptr, Load.Type, Load.From.Within->Base,
                               Load.From.offset()};
  }
}

/// Whether \p E has a source for all that it needs. Adds those of variables.
static bool canEvaluate(const Expr &E, const Nest &Model, Separation &Out) {
  return !E.mentions([&](const Symbol &S) {
    if (S.Op != Symbol::Kind::Value)
      return !canEvaluate(S.Lhs, Model, Out) || !canEvaluate(S.Rhs, Model, Out);
    if (const Input *In = Model.inputOf(S); In && In->Storage)
      Out.Sources[&S] = {In->Storage, In->Initial->getType()};
    Separation::Source From = Out.Sources.lookup(&S);
    return !From.Storage &&
           !(From.Base && canEvaluate(*From.Base + From.Offset, Model, Out));
  });
}

static void findGroups(const Loop &Original, const IsolatedLoop &Code,
                       const Accesses &All, Separation &Out) {
  // By the copy of an access, or by the variable that it names.
  DenseMap<const Value *, size_t> Positions;
  for (const auto &[Within, Use] : All.Objects) {
    for (const Access &A : Use.Accesses)
      Positions[A.Site] = Out.Groups.size();
    if (Use.Named)
      Positions[Use.Named->Storage] = Out.Groups.size();
    Out.Groups.push_back({{}, Use.isWritten()});
  }
  for (BasicBlock *Block : Original.blocks())
    for (Instruction &I : *Block) {
      const Value *Pointer = getLoadStorePointerOperand(&I);
      const Value *Key = Code.copyOf(I) ? Code.copyOf(I) : Pointer;
      if (auto Found = Positions.find(Key); Pointer && Found != Positions.end())
        Out.Groups[Found->second].Accesses.push_back(&I);
    }
}

std::optional<Separation> separateNest(const SourceLoop &Loop,
                                       Surroundings &Around, Callees &Calls,
                                       Provenance &Pointers) {
  const llvm::Loop &Original = *Around.loopOf(Loop);
  LoopFacts Facts{std::make_shared<SymbolTable>()};
  checkEffects(Original.getBlocks(), Calls, Facts);
  if (!Facts.Obstacles.empty() || !Original.getExitingBlock())
    return std::nullopt;
  IsolatedLoop Code(Around, Loop, Original, Calls, {.TracksAccesses = true});
  if (shapeObstacle(Code))
    return std::nullopt;
  checkEffects(Code, Calls, Facts);
  if (!Facts.Obstacles.empty())
    return std::nullopt;
  ModelOptions Options;
  std::optional<ModelledNest> Built;
  do
    Built.emplace(Code, Around, Loop, Facts, Options);
  while (doubtLoads(*Built->Model, Built->All, Options));
  Nest &Model = *Built->Model;
  const Accesses &All = Built->All;
  if (any_of(All.Objects, [](const auto &Entry) {
        return Entry.first->isRow() || Entry.second.escapesRegister();
      }))
    return std::nullopt;
  // A guard needs a name for each value, though no text is made here.
  for (const StableLoad &Load : Model.stableLoads())
    if (!Load.Value->Varies && Load.Value->Name.empty())
      Load.Value->Name = "loaded";

  checkStops(Model);
  Inspector Inspect(Model, All);
  separateObjects(Model, All, MappedRanges(), Inspect, Pointers);
  Inspect.finish();
  if (!Facts.Obstacles.empty() || !Facts.Inspections.empty() ||
      Model.Prover.exhausted() || Model.Unassuming.exhausted() ||
      none_of(Facts.Assumptions, [](const Assumption &A) {
        return A.Why == Assumption::Kind::Disjoint;
      }))
    return std::nullopt;
  Solver Prover(Facts.Known);
  Guard Whole = Facts.guard(Facts.assumed(), Prover);
  Separation Result;
  Result.Symbols = Facts.Symbols;
  Result.Tests = Whole.condition().conjuncts();
  findSources(Model, All, Result);
  bool Usable = Whole.isUsable() && !Result.Tests.empty();
  Whole.condition().forEachComparison(
      [&](const Cond &C) { Usable &= canEvaluate(C.expr(), Model, Result); });
  if (!Usable)
    return std::nullopt;
  findGroups(Original, Code, All, Result);
  return Result;
}

} // namespace apb
