#include "apb/Analysis/LoopAnalyzer.h"
#include "CallCounts.h"
#include "Dependences.h"
#include "Effects.h"
#include "Hoisting.h"
#include "Iterations.h"
#include "Lanes.h"
#include "Markers.h"
#include "NestStatements.h"
#include "Residence.h"
#include "Scalars.h"
#include "Sections.h"
#include "Teams.h"
#include "ThreadCopies.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace apb {

using Why = Reason::Kind;

LoopAnalyzer::LoopAnalyzer(Module &M, WideSpelling Wide, bool StrictAliasing)
    : Wide(std::move(Wide)), Addresses(std::make_unique<Exposure>()),
      Calls(std::make_unique<Callees>(M, *Addresses, StrictAliasing)),
      Pointers(std::make_unique<Provenance>(*Addresses)),
      Counts(std::make_unique<CallCounts>()) {}

LoopAnalyzer::~LoopAnalyzer() = default;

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
    // The iterations up to the limit can still be studied.
    return Model.top().Counted && Model.top().Index;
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
  Facts.MustNotBeEmpty =
      Count->MustNotBeEmpty || Model.Source.Is == SourceLoop::Form::Irregular;
  return true;
}

static void findCollapsible(Nest &Model, const Accesses &All,
                            Dependences &Conflicts, unsigned NestedLoops) {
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
    Model.Facts.Collapsible.push_back(
        {Needs, Iterations, stridedAccesses(Inner, Model, All)});
  }
}

/// Directives evaluate a header any number of times, and a new header leaves
/// the test out.
static void checkHeader(const Accesses &All, Nest &Model) {
  for (const auto &[Within, Use] : All.Objects)
    for (const Access &A : Use.Accesses)
      if (A.Writes && !Model.Code.isAfterTest(*A.Site->getParent())) {
        Model.Facts.Obstacles.push_back(
            {Why::LoopHeader, "it writes to memory", "", {A.note()}});
        return;
      }
}

namespace {
/// One attempt at a loop. It may find that another would get further.
class Study {
public:
  Study(ModelledNest &Built, const Request &Wanted, Provenance &Pointers,
        Isolation &How, ModelOptions &Options)
      : Model(*Built.Model), All(Built.All), Facts(Model.Facts), Wanted(Wanted),
        Pointers(Pointers), How(How), Options(Options), Inspect(Model, All) {}

  void run() {
    if (checkCount(Model) && Model.Code.After)
      studyIterations();
    if (Wanted.Ranges)
      for (const auto &[Within, Use] : All.Objects) {
        Facts.Ranges.push_back(rangeOf(*Within, Use, Model));
        if (Within->Type && Within->Type->Element)
          Facts.Ranges.back().Stride = Model.sizeOf(*Within->Type->Element);
      }
    if (Model.Prover.exhausted() || Model.Unassuming.exhausted())
      Facts.Obstacles = {{Why::TooComplex}};
  }

  /// Whether it has changed the isolation, or the model's options.
  bool CopyAgain = false, ModelAgain = false;
  /// Whether a closer look at the callees could remove the obstacles.
  bool DependsOnCallees = false;

private:
  bool goesOn() const {
    return !CopyAgain && !ModelAgain &&
           (Facts.Obstacles.empty() || Wanted.AllObstacles);
  }

  void studyIterations() {
    Facts.Count = numberIterations(Model);
    Facts.NextNumber = Wanted.FirstNumber;
    checkHeader(All, Model);
    size_t Earlier = Facts.Obstacles.size();
    classifyScalars(Model, All, *Model.Code.After, Wanted.FPReassociate);
    DependsOnCallees =
        all_of(drop_begin(Facts.Obstacles, Earlier),
               [](const Reason &R) { return R.Why == Why::AddressUsed; });
    checkStops(Model);
    if (!goesOn())
      return;
    Dependences Conflicts(Model, All);
    for (Conflict &Found : Conflicts.findConflicts())
      if (goesOn() && !settle(Found, Conflicts)) {
        const Object &Within = *Found.Within;
        DependsOnCallees &=
            !Within.IsVariable || (Within.From && !Within.From->NamedByCallee);
        Facts.Obstacles.push_back(std::move(Found.Why));
      }
    if (goesOn() && Wanted.Lanes)
      checkLanes(Model, All);
    MappedRanges Mapped;
    if (goesOn() && Wanted.Device) {
      // Sections are valid only for a loop that runs.
      Facts.MustNotBeEmpty = true;
      Model.assume(Assumption::Kind::Exists, Facts.NonEmpty, {});
      Mapped = findSections(Model, All, Inspect);
    }
    if (!goesOn())
      return;
    separateObjects(Model, All, Mapped, Inspect, Pointers);
    InspectedData Data = Inspect.finish();
    if (!Facts.Obstacles.empty())
      return;
    for (const SourceLoop *Outer : Wanted.Enclosing) {
      if (Facts.Inspections.empty() ||
          !leavesAlone(*Outer, Data, Model.Around, Pointers))
        break;
      ++Facts.InspectionsOutlast;
    }
    if (Facts.needsOnlyClauses() && Facts.Copies.empty())
      findCollapsible(Model, All, Conflicts, Wanted.NestedLoops);
    if (!Wanted.Device && Facts.Copies.empty())
      copyPointers(Model, All);
    Facts.Cost = estimateWork(Model, All);
  }

  /// Whether variables can stand in for the places that \p Found writes.
  bool promotePlaces(const Conflict &Found) {
    auto PlaceOf = [&](const Access &A) {
      std::optional<unsigned> Id = placeOf(*A.Site);
      return Id && !A.Offset.varies() && !Found.Within->isRow() &&
                     any_of(Model.Source.Places,
                            [&](const SourcePlace &P) { return P.Id == Id; })
                 ? Id
                 : std::nullopt;
    };
    if (!PlaceOf(*Found.Write))
      return false;
    for (const Access &A : All.Objects[Found.Within].Accesses)
      if (std::optional<unsigned> Id = PlaceOf(A))
        CopyAgain |= How.Places.insert(*Id).second;
    return CopyAgain;
  }

  /// Tries each remedy, those with the plainest code first.
  bool settle(Conflict &Found, Dependences &Conflicts) {
    const Object &Within = *Found.Within;
    size_t Unstable = Options.Unstable.size();
    for (const StableLoad &Load : Model.stableLoads())
      if (Load.From.Within == &Within && !Load.Value->Varies &&
          Model.Code.isInBody(Load.Sites) && !Load.Value->Type.IsAddress &&
          Found.Why.Why != Why::Overwritten && !placeOf(*Found.Write->Site))
        Options.Unstable.insert_range(Load.Sites);
    ModelAgain = Options.Unstable.size() > Unstable;
    if (ModelAgain)
      return true;
    // A copy has other values than the original, so none may be taken as known.
    bool Copyable = none_of(Model.stableLoads(), [&](const StableLoad &Load) {
      return Load.From.Within == &Within;
    });
    bool IsArray = any_of(All.Objects[&Within].Accesses,
                          [](const Access &A) { return A.Offset.varies(); });
    CopyMaker Maker{Model, All, Conflicts, Inspect};
    if (Copyable && (IsArray || Within.IsVariable) &&
        (Maker.copyScratch(Found) ||
         (IsArray && Maker.copyReduced(Found, Wanted.FPReassociate))))
      return true;
    return promotePlaces(Found) ||
           (Copyable && !IsArray && !Within.IsVariable &&
            Maker.copyScratch(Found)) ||
           Inspect.settle(Found, Conflicts);
  }

  Nest &Model;
  Accesses &All;
  LoopFacts &Facts;
  const Request &Wanted;
  Provenance &Pointers;
  Isolation &How;
  ModelOptions &Options;
  Inspector Inspect;
};
} // namespace

static bool hasSummaries(const IsolatedLoop &Code) {
  return any_of(instructions(*Code.F), [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    return markerOf(I) == Marker::Compute || (Callee && isFinal(*Callee));
  });
}

LoopFacts LoopAnalyzer::study(const SourceLoop &Loop, const Request &Wanted) {
  LoopFacts Facts;
  Facts.Symbols = std::make_shared<SymbolTable>(Wide);
  const llvm::Loop *Original = Current->loopOf(Loop);
  if (!Original || Current->ReturnsTwice) {
    Facts.Obstacles.push_back(Original ? Reason{Why::UnsupportedContext,
                                                "a function that calls setjmp"}
                                       : Reason{Why::NeverRepeats});
    return Facts;
  }

  checkEffects(Original->getBlocks(), *Calls, Facts);
  if (!Facts.Obstacles.empty() && !Wanted.AllObstacles)
    return Facts;

  const LoopFacts Start = Facts;
  Isolation How;
  for (bool Again = true; Again;) {
    Facts = Start;
    IsolatedLoop Code(*Current, Loop, *Original, *Calls, How);
    if (std::optional<Reason> Found = shapeObstacle(Code)) {
      Facts.Obstacles.push_back(std::move(*Found));
      break;
    }
    checkEffects(Code, *Calls, Facts);
    bool DependsOnCallees = true;
    Again = false;
    const std::vector<Reason> Effects = Facts.Obstacles;
    ModelOptions Options;
    for (bool Remodel = Effects.empty() || Wanted.AllObstacles; Remodel;) {
      Facts.Obstacles = Effects;
      ModelledNest Built(Code, *Current, Loop, Facts, Options);
      Study Attempt(Built, Wanted, *Pointers, How, Options);
      Attempt.run();
      Remodel = Attempt.ModelAgain;
      Again = Attempt.CopyAgain;
      DependsOnCallees = Attempt.DependsOnCallees || !Effects.empty();
    }
    if (!Again && !Facts.Obstacles.empty() && Start.Obstacles.empty() &&
        DependsOnCallees && hasSummaries(Code))
      Again = !std::exchange(How.Thorough, true);
  }
  if (Wanted.Device && Facts.Obstacles.empty())
    Facts.Callees = calleesOf(Original->getBlocks());
  Facts.Reached = frequencyOf(*Original);
  return Facts;
}

void LoopAnalyzer::enter(const SourceFunction &Function) {
  if (!Current || &Current->Source != &Function) {
    Current.reset();
    Current = std::make_unique<Surroundings>(Function, *Addresses);
  }
}

Frequency LoopAnalyzer::frequencyOf(const llvm::Loop &Original) {
  if (!Counts->isCalledOnce(*Current->Source.IR))
    return Frequency::Unknown;
  return Original.isOutermost() ? Frequency::Once : Frequency::InLoops;
}

std::unique_ptr<StaticNest>
LoopAnalyzer::describe(const SourceFunction &Function, const SourceLoop &Loop) {
  enter(Function);
  const llvm::Loop *Original = Current->loopOf(Loop);
  if (!isCounted(Loop) || !Original || Current->ReturnsTwice)
    return nullptr;
  auto Result = std::make_unique<StaticNest>();
  LoopFacts &Facts = Result->Facts;
  Facts.Symbols = std::make_shared<SymbolTable>(Wide);
  checkEffects(Original->getBlocks(), *Calls, Facts);
  if (!Facts.Obstacles.empty())
    return nullptr;
  IsolatedLoop Code(*Current, Loop, *Original, *Calls, Isolation());
  if (shapeObstacle(Code) || !Code.After)
    return nullptr;
  checkEffects(Code, *Calls, Facts);
  if (!Facts.Obstacles.empty())
    return nullptr;
  ModelOptions Options;
  ModelledNest Built(Code, *Current, Loop, Facts, Options);
  Nest &Model = *Built.Model;
  checkStops(Model);
  if (!Facts.Obstacles.empty() || !findStatements(Model, Built.All, *Result))
    return nullptr;
  Inspector Inspect(Model, Built.All);
  separateObjects(Model, Built.All, MappedRanges(), Inspect, *Pointers);
  Inspect.finish();
  if (!Facts.Obstacles.empty() || !Facts.Inspections.empty() ||
      Model.Prover.exhausted() || Model.Unassuming.exhausted())
    return nullptr;
  Facts.Reached = frequencyOf(*Original);
  return Result;
}

std::unique_ptr<DataRegion> LoopAnalyzer::enclose(const Region &Code) {
  enter(*Code.Function);
  auto Result = std::make_unique<DataRegion>();
  Result->Facts.Symbols = std::make_shared<SymbolTable>(Wide);
  RegionModel Parts(Code, *Current, *Calls, Result->Facts);
  return Parts.isValid() && findResidence(Parts, *Pointers, *Result)
             ? std::move(Result)
             : nullptr;
}

std::unique_ptr<Team> LoopAnalyzer::share(const Region &Code) {
  enter(*Code.Function);
  auto Result = std::make_unique<Team>();
  Result->Facts.Symbols = std::make_shared<SymbolTable>(Wide);
  RegionModel Parts(Code, *Current, *Calls, Result->Facts);
  if (!Parts.isValid() || !findTeam(Parts, *Pointers, *Result))
    return nullptr;
  Result->Facts.Reached =
      frequencyOf(*Current->loopOf(*Code.Kernels.front().Loop));
  return Result;
}

LoopFacts LoopAnalyzer::analyze(const SourceFunction &Function,
                                const SourceLoop &Loop, const Request &Wanted) {
  enter(Function);
  // The search for more obstacles has no say in the verdict.
  Request Quick = Wanted;
  Quick.AllObstacles = false;
  LoopFacts Facts = study(Loop, Quick);
  if (Wanted.AllObstacles && !Facts.Obstacles.empty())
    if (std::vector<Reason> All = study(Loop, Wanted).Obstacles;
        !All.empty() && All.front().Why != Why::TooComplex)
      Facts.Obstacles = std::move(All);
  return Facts;
}

} // namespace apb
