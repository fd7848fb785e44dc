#include "apb/Plan/Plan.h"
#include "Coalescing.h"
#include "CostModel.h"
#include "Directives.h"
#include "Regions.h"
#include "Restructuring.h"
#include "apb/Analysis/LoopAnalyzer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace apb {

using Kind = Directive::Kind;
using Why = Reason::Kind;

static constexpr std::array<StringLiteral, 4> TargetNames = {"cpu", "simd",
                                                             "gpu", "acc"};

StringRef targetName(Target T) { return TargetNames[static_cast<size_t>(T)]; }

std::optional<Target> parseTarget(StringRef Name) {
  const auto *Found = find(TargetNames, Name);
  if (Found == TargetNames.end())
    return std::nullopt;
  return static_cast<Target>(Found - TargetNames.begin());
}

bool namesFunction(StringRef Name, StringRef Qualified) {
  return Qualified.consume_back(Name) &&
         (Qualified.empty() || Qualified.ends_with("::"));
}

namespace {
class Planner {
public:
  /// With \p InRegion, the loops are to be a data region's kernels.
  Planner(const LoopTable &Table, const Options &Wanted, Veto CannotWrite,
          LoopAnalyzer *Analyzer, bool InRegion)
      : Table(Table), Wanted(Wanted), CannotWrite(CannotWrite),
        Plans(Table.Loops.size()), Analyzer(Analyzer), InRegion(InRegion) {}

  std::vector<LoopPlan> run() {
    Planner Kernels(Table, Wanted, CannotWrite, Analyzer, /*InRegion=*/true);
    if (Analyzer && (offloads() || (Wanted.For == Target::CPU && !Wanted.All)))
      Groups.emplace(Table, Wanted, *Analyzer, CannotWrite, Plans,
                     [&](unsigned Number) { return Kernels.planOnce(Number); });
    std::vector<unsigned> Neighbours;
    for (unsigned Number = 0; Number < Table.Loops.size(); ++Number) {
      if (Table.Loops[Number].Parent)
        continue;
      if (!Table.Loops[Number].FollowsLoop)
        join(std::exchange(Neighbours, {}));
      NextNumber = 0;
      plan(Number, /*OnDevice=*/false, Wanted.Restructure);
      Neighbours.push_back(Number);
    }
    join(Neighbours);
    leaveDeviceFunctions();
    return std::move(Plans);
  }

private:
  /// Leaves the plans alone if an enclosing loop's have settled them.
  ArrayRef<LoopPlan> planOnce(unsigned Number) {
    if (!Plans[Number].Annotation && Plans[Number].Reasons.empty() &&
        !Plans[Number].Collapsed)
      plan(Number, /*OnDevice=*/false, /*MayReorder=*/false);
    return Plans;
  }

  bool join(ArrayRef<unsigned> Siblings) {
    return Groups && Groups->join(Siblings);
  }

  bool offloads() const {
    return Wanted.For == Target::GPU || Wanted.For == Target::ACC;
  }

  bool isSelected(const LoopEntry &Loop) const {
    return Wanted.Functions.empty() ||
           any_of(Wanted.Functions, [&](const std::string &Name) {
             return namesFunction(Name, Loop.Function);
           });
  }

  std::vector<Reason> sourceObstacles(const LoopEntry &Loop) const {
    if (!isSelected(Loop))
      return {{Why::NotSelected, Loop.Function}};
    if (Loop.Obstacles.empty() && offloads() && Table.HasDeviceState)
      return {{Why::DeviceState}};
    return Loop.Obstacles;
  }

  LoopFacts analyze(const LoopEntry &Loop, bool Device, unsigned NestedLoops) {
    Request Asked{.FPReassociate = Wanted.FPReassociate,
                  .Device = Device,
                  .Lanes = Wanted.For == Target::SIMD,
                  .NestedLoops = NestedLoops,
                  .AllObstacles = Wanted.AllReasons,
                  .FirstNumber = NextNumber};
    // Threads must not share what an inspection has found.
    for (std::optional<unsigned> Outer = Loop.Parent;
         Outer && !Plans[*Outer].Annotation &&
         Table.Loops[*Outer].TakesPrologue &&
         Table.Loops[*Outer].Owner == Loop.Owner;
         Outer = Table.Loops[*Outer].Parent)
      Asked.Enclosing.push_back(Table.Loops[*Outer].Model);
    return Analyzer->analyze(*Loop.Owner, *Loop.Model, Asked);
  }

  /// Adds what the analysis has to say to the source's own \p Reasons.
  void addObstacles(const LoopEntry &Loop, bool Device,
                    std::vector<Reason> &Reasons) {
    for (Reason &Found : analyze(Loop, Device, 0).Obstacles)
      if (Found.Why != Why::NeverRepeats &&
          !StringRef(Found.Subject).starts_with("__") &&
          none_of(Loop.Obstacles,
                  [&](const Reason &Old) { return Old.Why == Found.Why; }))
        Reasons.push_back(std::move(Found));
  }

  /// Why a function that the loop calls cannot be on a device.
  std::optional<Reason> calleeObstacle(const LoopEntry &Loop,
                                       const LoopFacts &Facts) const {
    for (const Function *Callee : Facts.Callees) {
      auto Known = Table.DeviceFunctions.find(Callee);
      if (Known == Table.DeviceFunctions.end())
        return Reason{Why::NotOnDevice, "'" + demangle(Callee->getName()) +
                                            "', which another file defines"};
      const DeviceFunction &Found = Known->second;
      if (!Found.Problem.empty())
        return Reason{Why::NotOnDevice, Found.Problem};
      // OpenMP compilers find the functions that have no declaration.
      if (Wanted.For == Target::ACC && !Found.IsDeclared &&
          !(Found.FirstDeclaration && Loop.File == 0U))
        return Reason{Why::NotOnDevice,
                      "'" + Found.Name +
                          "', which takes no 'routine' directive here"};
    }
    return std::nullopt;
  }

  /// An annotated loop around \p Loop may have changed what its text means.
  std::optional<Reason> outerObstacle(const LoopEntry &Loop,
                                      const LoopFacts &Facts) const {
    for (std::optional<unsigned> Number = Loop.Parent; Number;
         Number = Table.Loops[*Number].Parent) {
      const std::optional<Directive> &Outer = Plans[*Number].Annotation;
      if (!Outer || !Wanted.All)
        continue;
      Reason Found{Why::OuterRewrites,
                   std::to_string(Table.Loops[*Number].Where.Line)};
      for (const Directive::Change &Edit : Outer->Changes)
        if (Edit.Old.Begin >= Loop.Begin && Edit.Old.Begin < Loop.End)
          Found.Detail = "an assignment";
      for (const ThreadCopy &Copy : Facts.Copies)
        if (is_contained(Outer->Shadowed, Copy.Name))
          Found.Detail = "'" + Copy.Name + "'";
      if (!Found.Detail.empty())
        return Found;
    }
    return std::nullopt;
  }

  /// A function that runs on a device cannot offload its own loops.
  void leaveDeviceFunctions() {
    DenseSet<const Function *> OnDevice;
    for (const LoopPlan &Plan : Plans)
      for (const std::optional<Directive> *D : {&Plan.Annotation, &Plan.Region})
        if (*D)
          OnDevice.insert_range((*D)->Callees);
    for (auto [Loop, Plan] : zip(Table.Loops, Plans))
      if (Loop.Owner && OnDevice.contains(Loop.Owner->IR) &&
          (Loop.Obstacles.empty() || Plan.Region))
        Plan =
            LoopPlan::sequential({{Why::CalledUnderDirective, Loop.Function}});
  }

  /// The iterations of \p Facts' loop with \p Collapsed inner ones, if
  /// constant.
  static std::optional<int64_t> width(const LoopFacts &Facts,
                                      unsigned Collapsed) {
    return Collapsed == 0
               ? Facts.Cost.Iterations
               : Facts.Collapsible[Collapsed - 1].Iterations.asConstant();
  }

  /// A device takes every loop that it can; threads only as many as they need.
  unsigned chooseCollapse(const LoopEntry &Loop, const LoopFacts &Facts,
                          Kind Execution) {
    unsigned Collapsed = 0;
    for (const LoopEntry *Inner = &Loop;
         Collapsed < Facts.Collapsible.size() && !Facts.numbersIterations() &&
         (Execution == Kind::Device ||
          isTooNarrow(width(Facts, Collapsed), Execution));
         ++Collapsed) {
      Inner = &Table.Loops[Inner->Children.front()];
      if (!Inner->Obstacles.empty() ||
          (Wanted.For == Target::ACC && !Inner->SuitsOpenACC))
        break;
      // The outer model has checked its memory; this checks its scalars.
      LoopFacts Own = analyze(*Inner, /*Device=*/false, 0);
      if (!Own.Obstacles.empty() || Own.numbersIterations() ||
          !Own.needsOnlyClauses() || !Own.Copies.empty())
        break;
    }
    return Collapsed;
  }

  LoopPlan attempt(const LoopEntry &Loop, const LoopFacts &Facts,
                   const Choice &How) {
    LoopPlan Plan = makeDirective(Loop, Facts, How,
                                  Table.Editable[Loop.File.value_or(0)].Text);
    if (Plan.Annotation)
      if (std::optional<Reason> Refusal = CannotWrite(*Plan.Annotation))
        return LoopPlan::sequential({std::move(*Refusal)});
    return Plan;
  }

  /// Sets \p Narrow if the loop is annotated with few iterations to share.
  LoopPlan decide(const LoopEntry &Loop, bool OnDevice, bool &Narrow) {
    if (std::vector<Reason> Reasons = sourceObstacles(Loop); !Reasons.empty()) {
      if (Wanted.AllReasons && Loop.Model && !Loop.Obstacles.empty() &&
          Reasons.front().Why != Why::NotSelected)
        addObstacles(Loop, offloads() && !OnDevice, Reasons);
      return LoopPlan::sequential(std::move(Reasons));
    }
    Choice How{Wanted.For == Target::SIMD ? Kind::Lanes
               : offloads() && !OnDevice  ? Kind::Device
                                          : Kind::Threads,
               Wanted.For == Target::ACC, !Wanted.All && !InRegion, 0,
               offloads() && OnDevice};
    bool Tunes = !Wanted.All && How.Kind != Kind::Lanes;
    LoopFacts Facts =
        analyze(Loop, How.Kind == Kind::Device, Tunes ? Loop.NestedLoops : 0);
    if (!Facts.Obstacles.empty())
      return LoopPlan::sequential(std::move(Facts.Obstacles));
    for (const std::optional<Reason> &Found :
         {calleeObstacle(Loop, Facts), outerObstacle(Loop, Facts)})
      if (Found)
        return LoopPlan::sequential({*Found});
    NextNumber = Facts.NextNumber;
    const Work &Cost = Facts.Cost;
    bool Vectorizes = !Cost.HasInnerLoops && !Cost.CallsLibrary;
    if (!Wanted.All && How.Kind == Kind::Lanes && !Vectorizes)
      return LoopPlan::sequential({{Why::NotVectorizable}});
    if (Tunes && How.Kind == Kind::Threads && Vectorizes && Cost.Streams &&
        !Facts.HasLocalMemory && !Facts.numbersIterations() &&
        Facts.needsOnlyClauses() && Facts.Copies.empty() &&
        Loop.Model->Is != SourceLoop::Form::Iterator)
      How.Kind = Kind::ThreadsAndLanes;

    LoopPlan Plan = attempt(Loop, Facts, How);
    if (Plan.Annotation && Tunes)
      How.Collapsed = chooseCollapse(Loop, Facts, How.Kind);
    if (How.Collapsed > 0) {
      if (LoopPlan Wider = attempt(Loop, Facts, How); Wider.Annotation)
        Plan = std::move(Wider);
      else
        How.Collapsed = 0;
    }
    if (Plan.Annotation && How.Kind == Kind::Device)
      coalesce(Table, Loop, Facts, *Plan.Annotation);
    Narrow = Tunes && isTooNarrow(width(Facts, How.Collapsed), How.Kind);
    if (Plan.Annotation && InRegion)
      Plan.Facts = std::make_shared<LoopFacts>(std::move(Facts));
    return Plan;
  }

  /// Whether an annotated loop around \p Loop changes text in it.
  bool isRewritten(const LoopEntry &Loop) const {
    for (std::optional<unsigned> Number = Loop.Parent; Number;
         Number = Table.Loops[*Number].Parent)
      if (const std::optional<Directive> &Outer = Plans[*Number].Annotation;
          Outer && any_of(Outer->Changes, [&](const Directive::Change &Edit) {
            return Edit.Old.Begin >= Loop.Begin && Edit.Old.Begin < Loop.End;
          }))
        return true;
    return false;
  }

  /// Sets \p ThreadsAtTop if the new order starts its threads just once.
  LoopPlan reorder(const LoopEntry &Loop, bool Threads, bool &ThreadsAtTop) {
    if (!Wanted.Restructure || offloads() || Loop.Children.empty() ||
        !sourceObstacles(Loop).empty() || isRewritten(Loop))
      return {};
    std::unique_ptr<StaticNest> Nest =
        Analyzer->describe(*Loop.Owner, *Loop.Model);
    std::optional<Restructured> New =
        Nest ? restructure(*Nest, Table.Editable[Loop.File.value_or(0)].Text,
                           {Wanted.Caches, Threads && Wanted.For == Target::CPU,
                            !Wanted.All})
             : std::nullopt;
    if (!New)
      return {};
    ThreadsAtTop = New->ThreadsAtTop;
    LoopPlan Plan = guardRestructured(*Nest, std::move(*New), !Wanted.All);
    return Plan.Annotation && !CannotWrite(*Plan.Annotation) ? Plan
                                                             : LoopPlan();
  }

  void absorb(const LoopEntry &Loop) {
    for (unsigned Child : Loop.Children) {
      Plans[Child] = {.Absorbed = true};
      absorb(Table.Loops[Child]);
    }
  }

  /// Restructures the nests within \p Loop, each for the thread that runs it.
  void reorderWithin(const LoopEntry &Loop) {
    for (unsigned Child : Loop.Children) {
      bool Ignored = false;
      const LoopEntry &Inner = Table.Loops[Child];
      LoopPlan New = Plans[Child].Collapsed
                         ? LoopPlan()
                         : reorder(Inner, /*Threads=*/false, Ignored);
      if (!New.Annotation) {
        reorderWithin(Inner);
        continue;
      }
      New.Annotation->LeavesInnerLoops = false;
      Plans[Child] = std::move(New);
      absorb(Inner);
    }
  }

  bool mayBeTimeLoop(const LoopEntry &Loop) const {
    return Groups && Loop.Model && Loop.Model->Statements &&
           Loop.mayBeTimeLoop() && isSelected(Loop);
  }

  /// Returns whether this loop or one within it is annotated.
  bool plan(unsigned Number, bool OnDevice, bool MayReorder) {
    const LoopEntry &Loop = Table.Loops[Number];
    bool ThreadsAtTop = false;
    LoopPlan Reordered =
        MayReorder ? reorder(Loop, /*Threads=*/true, ThreadsAtTop) : LoopPlan();
    bool Narrow = false;
    LoopPlan &Plan = Plans[Number] = ThreadsAtTop && Reordered.Annotation
                                         ? LoopPlan()
                                         : decide(Loop, OnDevice, Narrow);
    // Threads around a nest gain more than threads within it.
    if (Reordered.Annotation &&
        (!Plan.Annotation || Narrow || Wanted.For == Target::SIMD)) {
      Plan = std::move(Reordered);
      absorb(Loop);
      if (Plan.Annotation->LeavesInnerLoops)
        for (unsigned Child : Loop.Children)
          plan(Child, OnDevice, /*MayReorder=*/false);
      return true;
    }
    bool Annotated = Plan.Annotation.has_value();
    bool Steps = !Annotated && !OnDevice && mayBeTimeLoop(Loop);
    if (Steps && offloads() && Groups->keepOnDevice(Number))
      return true;

    bool Inside = false;
    if (Wanted.All || !Annotated || Narrow)
      for (unsigned Child : Loop.Children)
        Inside |=
            plan(Child, OnDevice || (Wanted.All && Annotated), MayReorder);
    if (!Annotated && !OnDevice &&
        !(Steps && !offloads() && Groups->shareTeam(Number)))
      Inside |= join(Loop.Children);
    if (Plan.Annotation && !Wanted.All) {
      if (Inside) {
        Plan = LoopPlan::sequential({{Why::InnerChosen}});
      } else {
        cover(Loop, Loop.Where.Line, Plan.Annotation->Collapse - 1);
        if (MayReorder)
          reorderWithin(Loop);
      }
    }
    return Annotated || Inside;
  }

  /// Leaves the loops within \p Loop to the directive on \p Line.
  void cover(const LoopEntry &Loop, unsigned Line, unsigned Collapsed) {
    for (unsigned Child : Loop.Children) {
      Plans[Child] = {.Collapsed = Collapsed > 0,
                      .Reasons = Table.Loops[Child].Obstacles};
      if (Collapsed == 0 && Plans[Child].Reasons.empty())
        Plans[Child].Reasons = {{Why::OuterChosen, std::to_string(Line)}};
      cover(Table.Loops[Child], Line, Collapsed > 0 ? Collapsed - 1 : 0);
    }
  }

  const LoopTable &Table;
  const Options &Wanted;
  Veto CannotWrite;
  std::vector<LoopPlan> Plans;
  /// Null if no loop is a candidate.
  LoopAnalyzer *Analyzer;
  bool InRegion;
  /// Not set where regions are not wanted.
  std::optional<Regions> Groups;
  /// For the names of the inspections in the current nest.
  unsigned NextNumber = 0;
};
} // namespace

std::vector<LoopPlan> planLoops(const LoopTable &Table, const Options &Wanted,
                                Veto CannotWrite) {
  std::unique_ptr<LoopAnalyzer> Analyzer;
  if (Table.IR)
    Analyzer = std::make_unique<LoopAnalyzer>(*Table.IR, Table.Wide,
                                              Table.Unit.StrictAliasing);
  return Planner(Table, Wanted, CannotWrite, Analyzer.get(), /*InRegion=*/false)
      .run();
}

} // namespace apb
