#include "apb/Analysis/LoopAnalyzer.h"
#include "Dependences.h"
#include "Iterations.h"
#include "Lanes.h"
#include "Scalars.h"
#include "Sections.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"

using namespace llvm;

namespace apb {

using Why = Reason::Kind;

/// In instructions, after inlining.
static constexpr unsigned SizeLimit = 50000;

LoopAnalyzer::LoopAnalyzer(Module &M, WideSpelling Wide)
    : Wide(std::move(Wide)), Calls(std::make_unique<Callees>(M)),
      Addresses(std::make_unique<Exposure>()) {}

LoopAnalyzer::~LoopAnalyzer() = default;

/// What keeps a nest from having a model at all.
static std::optional<Reason> shapeObstacle(const IsolatedLoop &Code) {
  if (!Code.Top)
    return Reason{Why::NeverRepeats};
  if (Code.F->getInstructionCount() > SizeLimit)
    return Reason{Why::TooComplex};
  ReversePostOrderTraversal<const Function *> Order(Code.F.get());
  if (containsIrreducibleCFG<const BasicBlock *>(Order, Code.Loops) ||
      Code.Loops.getTopLevelLoops().size() != 1 ||
      !all_of(Code.Loops.getLoopsInPreorder(),
              [](const Loop *L) { return L->isLoopSimplifyForm(); }))
    return Reason{Why::UnsupportedCode, "jumps into a loop"};
  return std::nullopt;
}

/// Whether the top loop's iterations can be counted before it starts.
static bool checkCount(Nest &Model) {
  const Loop &Top = *Model.Code.Top;
  LoopFacts &Facts = Model.Facts;
  SmallVector<BasicBlock *> Exiting;
  Top.getExitingBlocks(Exiting);
  if (Exiting.size() > 1) {
    const BasicBlock *Early =
        Exiting[0] == Top.getHeader() ? Exiting[1] : Exiting[0];
    Facts.Obstacles.push_back(
        {Why::EarlyExit,
         "",
         "",
         {{locationOf(*Early->getTerminator()), "here"}}});
    return false;
  }
  Location At = locationOf(*Top.getHeader()->getTerminator());
  std::optional<Countability> Count = countability(Top, Model);
  if (!Count || !Model.assume(Assumption::Kind::TripCount, Count->Fits, At,
                              /*NeedsOriginal=*/true)) {
    Facts.Obstacles.push_back({Why::NotCounted});
    return false;
  }
  if (!Model.Prover.mayHold(Count->NonEmpty)) {
    Facts.Obstacles.push_back({Why::NeverRepeats});
    return false;
  }
  Facts.NonEmpty = Count->NonEmpty;
  Facts.MustNotBeEmpty = Count->MustNotBeEmpty;
  return true;
}

static void findCollapsible(Nest &Model, Dependences &Conflicts,
                            unsigned NestedLoops) {
  SmallVector<const Loop *> Chain = {Model.Code.Top};
  Expr Iterations = Model.top().initialDistance() + 1;
  while (Chain.size() <= NestedLoops &&
         Chain.back()->getSubLoops().size() == 1) {
    const Loop &Inner = *Chain.back()->getSubLoops().front();
    const LoopModel &Level = Model.modelOf(Inner);
    Chain.push_back(&Inner);
    Iterations = Iterations * (Level.initialDistance() + 1);
    if (!Iterations.isValid() || Iterations.varies() || Level.First.varies())
      return;
    std::optional<Countability> Count = countability(Inner, Model);
    if (!Count || Conflicts.areCarriedBy(Chain))
      return;
    // GCC counts the whole nest in the type of its widest index.
    unsigned Bits = 0;
    for (const Loop *L : Chain)
      Bits = std::max(
          Bits, Model.modelOf(*L).Index->getType()->getScalarSizeInBits());
    if (Bits < 32)
      return;
    Cond Needs = Count->NonEmpty & Count->Fits;
    if (Bits == 32)
      Needs &= roughlyAtLeast(2'000'000'000, Iterations);
    Model.Facts.Collapsible.push_back({Needs, Iterations});
  }
}

/// Everything that follows from the model of a nest.
static void study(Nest &Model, const Loop &Original, const Request &Wanted) {
  LoopFacts &Facts = Model.Facts;
  Accesses All = collectAccesses(Model);
  if (checkCount(Model)) {
    SmallVector<BasicBlock *> Exits;
    Original.getExitBlocks(Exits);
    erase_if(Exits, [](const BasicBlock *Exit) { return Exit->isEHPad(); });
    if (Exits.size() != 1) {
      Facts.Obstacles.push_back({Why::EarlyExit});
      return;
    }
    classifyScalars(Model, All, *Exits.front(), Wanted.FPReassociate);
    Dependences Conflicts(Model, All);
    Conflicts.checkTopLoop();
    if (Facts.Obstacles.empty() && Wanted.Lanes)
      checkLanes(Model, All);
    MappedRanges Mapped;
    if (Facts.Obstacles.empty() && Wanted.Device) {
      // Sections are valid only for a loop that runs.
      Facts.MustNotBeEmpty = true;
      Model.assume(Assumption::Kind::Exists, Facts.NonEmpty, {});
      Mapped = findSections(Model, All);
    }
    if (Facts.Obstacles.empty())
      separateObjects(Model, All, Mapped);
    if (Facts.Obstacles.empty()) {
      findCollapsible(Model, Conflicts, Wanted.NestedLoops);
      Facts.Cost = estimateWork(Model, All);
    }
  }
  if (Wanted.Ranges)
    for (const auto &[Within, Use] : All.Objects) {
      Facts.Ranges.push_back(rangeOf(*Within, Use, Model));
      if (Within->Type && Within->Type->Element)
        Facts.Ranges.back().Stride = Model.sizeOf(*Within->Type->Element);
    }
  if (Model.Prover.exhausted() || Model.Unassuming.exhausted())
    Facts.Obstacles = {{Why::TooComplex}};
}

LoopFacts LoopAnalyzer::analyze(const SourceFunction &Function,
                                const SourceLoop &Loop, const Request &Wanted) {
  if (!Current || &Current->Source != &Function) {
    Current.reset();
    Current = std::make_unique<Surroundings>(Function, *Addresses);
  }
  LoopFacts Facts;
  Facts.Symbols = std::make_shared<SymbolTable>(Wide);
  const llvm::Loop *Original = Current->loopOf(Loop);
  if (!Original || Current->ReturnsTwice) {
    Facts.Obstacles.push_back(Original ? Reason{Why::UnsupportedContext,
                                                "a function that calls setjmp"}
                                       : Reason{Why::NeverRepeats});
    return Facts;
  }

  IsolatedLoop Code(*Current, Loop, *Original, *Calls);
  if (std::optional<Reason> Found = shapeObstacle(Code)) {
    Facts.Obstacles.push_back(std::move(*Found));
    return Facts;
  }
  checkEffects(Code, *Calls, Facts);
  if (!Facts.Obstacles.empty())
    return Facts;
  Nest Model(Code, *Current, Loop, Facts);
  study(Model, *Original, Wanted);
  return Facts;
}

} // namespace apb
