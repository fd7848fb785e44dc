#include "RegionModel.h"
#include "Effects.h"
#include "Iterations.h"
#include "Library.h"
#include "Markers.h"
#include "NestStatements.h"
#include "RegionShape.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace apb {

/// Removes the body's calls that print nothing but numbers and constant text.
static void dropPrinting(IsolatedLoop &Code) {
  for (Instruction &I : make_early_inc_range(instructions(*Code.F))) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || !onlyPrints(*Call) || !Call->use_empty() ||
        !Code.isAfterTest(*I.getParent()))
      continue;
    if (all_of(Call->args(), [&](const Value *Argument) {
          const auto *Text =
              dyn_cast<GlobalVariable>(getUnderlyingObject(Argument));
          const Input *Stream = Code.inputFor(*Argument);
          return !Argument->getType()->isPointerTy() ||
                 (Text && Text->isConstant()) ||
                 (Stream && is_contained({"stdout", "stderr"}, Stream->name()));
        }))
      Call->eraseFromParent();
  }
}

RegionModel::RegionModel(const Region &Code, Surroundings &Around,
                         Callees &Calls, LoopFacts &Facts)
    : Code(Code) {
  if (Around.ReturnsTwice || any_of(Code.Loops, [&](const SourceLoop *L) {
        return !Around.loopOf(*L);
      }))
    return;
  const SourceLoop &Source =
      isSequence() ? Around.join(Code.Loops) : *Code.Loops.front();
  const Loop *Last = Around.loopOf(*Code.Loops.back());
  if (!Source.Statements || !Last->getLoopLatch())
    return;
  Copy = std::make_unique<IsolatedLoop>(
      Around, Source, *Last, Calls,
      Isolation{
          .Reshape = [&](LoopBlocks &Blocks) { reshapeRegion(Code, Blocks); }});
  if (shapeObstacle(*Copy))
    return;
  dropPrinting(*Copy);
  checkEffects(*Copy, Calls, Facts);
  if (!Facts.Obstacles.empty() || !findKernels() ||
      !divide(*Source.Statements, *Copy->Top, {}) ||
      any_of(Host, [&](const HostStatement &S) { return callsLoops(S); }))
    return;
  Buffers = std::make_unique<Swaps>(*Copy);
  Built = std::make_unique<ModelledNest>(*Copy, Around, Source, Facts, Options);
  Valid = check();
}

bool RegionModel::findKernels() {
  for (const RegionKernel &Source : Code.Kernels)
    if (!Source.Callee)
      Kernels.push_back({&Source, loopOf(*Source.Loop, *Copy)});
  for (const Instruction &I : instructions(*Copy->F)) {
    if (markerOf(I) != Marker::Entry)
      continue;
    const BasicBlock *Next = I.getParent()->getUniqueSuccessor();
    while (Next && !Copy->Loops.isLoopHeader(Next))
      Next = Next->getUniqueSuccessor();
    const Loop *L = Next ? Copy->Loops.getLoopFor(Next) : nullptr;
    Kernels.push_back(
        {&Code.Kernels[cast<ConstantInt>(I.getOperand(0))->getZExtValue()],
         L && !L->contains(&I) ? L : nullptr, &I});
  }
  return !Kernels.empty() &&
         all_of(Kernels, [](const Kernel &K) { return K.L; });
}

bool RegionModel::isInKernel(const Access &A) const {
  return any_of(Kernels,
                [&](const Kernel &K) { return K.L->contains(A.Site); });
}

bool RegionModel::isInHeader(const Access &A) const {
  const BasicBlock *Block = A.Site->getParent();
  return !isInKernel(A) && none_of(Host, [&](const HostStatement &S) {
    const auto &[L, Body] = S.Loops.back();
    // The step of a `for` comes after its last statement.
    const BasicBlock *Step = L->getLoopLatch();
    if (Body->Ends == SourceBody::Ending::Break)
      Step = Step->getSinglePredecessor();
    return is_contained(S.Blocks, Block) && Block != Step;
  });
}

bool RegionModel::divide(const SourceBody &Body, const Loop &L,
                         HostStatement Around) {
  // A destructor would run after the last statement's updates.
  if (any_of(Body.Statements,
             [](const BodyStatement &S) { return S.BindsRest; }))
    return false;
  Around.Loops.emplace_back(&L, &Body);
  for (auto [S, All] : zip(Body.Statements, blocksOf(Body, L, *Copy))) {
    std::vector<const BasicBlock *> Blocks = All;
    bool Starts = std::erase_if(Blocks, [&](const BasicBlock *Block) {
                    return any_of(Kernels, [&](const Kernel &K) {
                      return K.L->contains(Block);
                    });
                  }) > 0;
    const Loop *Inner = Starts && S.Loop ? loopOf(*S.Loop, *Copy) : nullptr;
    if (any_of(Kernels, [&](const Kernel &K) { return K.L == Inner; }))
      continue;
    if (!Inner || !isCounted(*S.Loop))
      Host.push_back({&S, Around.Loops, Blocks, Starts});
    else if (!divide(*S.Loop->Statements, *Inner, Around))
      return false;
  }
  return true;
}

/// Such a callee may have directives of its own.
bool RegionModel::callsLoops(const HostStatement &S) const {
  return any_of(S.Blocks, [&](const BasicBlock *Block) {
    return (Copy->Loops.isLoopHeader(Block) &&
            !isRegionsOwn(*Copy->Loops.getLoopFor(Block))) ||
           any_of(*Block, [](const Instruction &I) {
             return markerOf(I).value_or(Marker::Entry) != Marker::Entry;
           });
  });
}

/// Shows again what the kernel's own guard would test each time.
bool RegionModel::isAlwaysParallel(const Kernel &Next) {
  Nest &Model = model();
  auto Assume = [&](const Cond &C) {
    return Model.assume(Assumption::Kind::TripCount, C, {});
  };
  unsigned Collapsed = Next.Source->Collapsed;
  SmallVector<const Loop *> Chain;
  for (const Loop *L = Next.L->getParentLoop(); L; L = L->getParentLoop())
    Chain.insert(Chain.begin(), L);
  Expr Iterations = 1;
  for (unsigned Level = 0; Level <= Collapsed; ++Level) {
    if (Level > 0 && Chain.back()->getSubLoops().size() != 1)
      return false;
    Chain.push_back(Level == 0 ? Next.L : Chain.back()->getSubLoops().front());
    std::optional<Countability> Count = countability(*Chain.back(), Model);
    if (!Count)
      return false;
    Expr Distance = Model.modelOf(*Chain.back()).initialDistance();
    Iterations = Iterations * (Distance + 1);
    if (!Assume(Count->Fits) || Conflicts->areCarriedBy(Chain, Next.L) ||
        ((Count->MustNotBeEmpty || Collapsed > 0) &&
         (Distance.varies() || !Assume(Count->NonEmpty))))
      return false;
  }
  return Collapsed == 0 || Assume(roughlyAtLeast(2'000'000'000, Iterations));
}

bool RegionModel::check() {
  Nest &Model = model();
  const Accesses &All = accesses();
  std::optional<Countability> Count = countability(*Copy->Top, Model);
  checkStops(Model);
  if (!Count ||
      !Model.assume(Assumption::Kind::TripCount, Count->NonEmpty, {}) ||
      !All.WildReads.empty())
    return false;
  for (const auto &[Within, Use] : All.Objects) {
    bool Changes = Use.isWritten() || !Buffers->ringOf(Within->From).empty();
    if (Within->isRow() || Use.escapesRegister() ||
        (Changes && any_of(Model.stableLoads(),
                           [&, Within = Within](const StableLoad &Load) {
                             return Load.From.Within == Within;
                           })))
      return false;
  }
  Conflicts = std::make_unique<Dependences>(Model, All);
  return all_of(Kernels, [&](const Kernel &K) { return isAlwaysParallel(K); });
}

bool RegionModel::needsOnlyGuard() const {
  const Nest &Model = model();
  return Model.Facts.Obstacles.empty() && Model.Facts.Inspections.empty() &&
         !Model.Prover.exhausted() && !Model.Unassuming.exhausted();
}

} // namespace apb
