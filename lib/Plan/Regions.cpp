#include "Regions.h"
#include "DataRegions.h"
#include "DeviceCalls.h"
#include "Teams.h"

using namespace llvm;

namespace apb {

using Role = Scalar::Role;

/// Longer runs of loops are split.
static constexpr size_t SpanLimit = 8;

void findKernels(const LoopTable &Table, ArrayRef<LoopPlan> Plans,
                 unsigned Number, std::vector<unsigned> &Kernels) {
  if (Plans[Number].Annotation)
    return Kernels.push_back(Number);
  for (unsigned Child : Table.Loops[Number].Children)
    findKernels(Table, Plans, Child, Kernels);
}

/// Whether a region's guard can take the place of \p Kernel's own.
static bool suitsRegion(const LoopPlan &Kernel) {
  Directive Bare = *Kernel.Annotation;
  Bare.Precondition.clear();
  return Bare.addedCode().empty() && Bare.Stages.empty() &&
         Bare.Replacement.empty() && !Kernel.Region &&
         all_of(Bare.Variables,
                [](const Directive::Sharing &S) {
                  return is_contained(
                      {Role::Private, Role::FirstPrivate, Role::Reduction},
                      S.Role);
                }) &&
         all_of(Kernel.Assumes, [](StringRef Name) {
           return is_contained({"disjoint", "row-length", "independent",
                                "no-wrap", "stride-sign", "trip-count",
                                "exists"},
                               Name);
         });
}

/// Limits with minima and maxima, as tiles have, would make a guard for several
/// kernels long and slow to find, and a team saves little.
static bool suitsTeam(const LoopPlan &Kernel) {
  return Kernel.Annotation && suitsRegion(Kernel) &&
         none_of(Kernel.Annotation->Precondition,
                 [](StringRef Test) { return Test.contains('?'); });
}

/// Adds the loop to \p Code, and its directive without a guard to \p Bare.
static bool addKernel(const LoopEntry &Loop, const LoopPlan &Plan, Region &Code,
                      std::vector<Directive> &Bare) {
  if (!suitsRegion(Plan) || (Loop.Owner != Code.Function &&
                             !is_contained(Code.Callees, Loop.Owner->IR)))
    return false;
  Directive &Own = Bare.emplace_back(*Plan.Annotation);
  Own.Precondition = Own.IfClause = {};
  Own.KeepsOriginal = false;
  // `simd` stores the last value of its index.
  bool SetsIndex = Own.Is == Directive::Kind::ThreadsAndLanes &&
                   !(Loop.Parts && Loop.Parts->Declares);
  Code.Kernels.push_back(
      {Loop.Model, Own.Collapse - 1,
       SetsIndex || any_of(Own.Variables,
                           [](const Directive::Sharing &S) {
                             return S.Role == Role::Reduction;
                           }),
       Loop.Owner == Code.Function ? nullptr : Loop.Owner->IR,
       Plan.Facts.get()});
  return true;
}

Region Regions::describe(ArrayRef<unsigned> Numbers) const {
  Region Code{Table.Loops[Numbers.front()].Owner};
  for (unsigned Number : Numbers)
    Code.Loops.push_back(Table.Loops[Number].Model);
  return Code;
}

void Regions::copyPlans(unsigned Number) {
  Plans[Number] = AsKernels(Number)[Number];
  Plans[Number].Facts.reset();
  for (unsigned Child : Table.Loops[Number].Children)
    copyPlans(Child);
}

bool Regions::keepOnDevice(ArrayRef<unsigned> Numbers) {
  const LoopEntry &First = Table.Loops[Numbers.front()];
  ArrayRef<unsigned> Parts =
      Numbers.size() > 1 ? Numbers : ArrayRef(First.Children);
  std::vector<unsigned> Loops;
  for (unsigned Part : Parts)
    findKernels(Table, AsKernels(Part), Part, Loops);
  size_t Direct = Loops.size();
  DeviceCalls Calls(Table, AsKernels);
  std::vector<Directive::Change> Renamed;
  Calls.follow(First, Table.Loops[Numbers.back()].End, Loops, Renamed);

  Region Code = describe(Numbers);
  Code.Callees = Calls.functions();
  std::vector<Directive> Kernels;
  for (unsigned Kernel : Loops)
    if (!addKernel(Table.Loops[Kernel], AsKernels(Kernel)[Kernel], Code,
                   Kernels) ||
        any_of(Kernels.back().Callees, [&](const Function *F) {
          return is_contained(Code.Callees, F);
        }))
      return false;
  std::unique_ptr<DataRegion> Found =
      Loops.empty() ? nullptr : Analyzer.enclose(Code);
  std::optional<Directive> Whole =
      Found ? makeRegion(Code, *Found, Kernels, !Wanted.All) : std::nullopt;
  if (!Whole)
    return false;
  Whole->Changes = std::move(Renamed);
  Whole->CopiedCallees = Calls.copies(ArrayRef(Loops).drop_front(Direct),
                                      ArrayRef(Kernels).drop_front(Direct));
  for (const Directive &Kernel : drop_begin(Kernels, Direct))
    append_range(Whole->Callees, Kernel.Callees);
  if (!Whole->Changes.empty() || !Whole->Declarations.empty()) {
    Whole->KeepsOriginal = true;
    if (Whole->Precondition.empty())
      Whole->Precondition = {"1"};
  }
  if (CannotWrite(*Whole))
    return false;
  for (unsigned Part : Parts)
    copyPlans(Part);
  for (size_t Number = 0; Number < Direct; ++Number)
    Plans[Loops[Number]].Annotation = std::move(Kernels[Number]);
  Plans[Numbers.front()].Region = std::move(Whole);
  Plans[Numbers.front()].Spans = Numbers.drop_front();
  return true;
}

bool Regions::shareTeam(ArrayRef<unsigned> Numbers) {
  ArrayRef<unsigned> Loops =
      Numbers.size() > 1 ? Numbers
                         : ArrayRef(Table.Loops[Numbers.front()].Children);
  Region Code = describe(Numbers);
  std::vector<Directive> Kernels;
  for (unsigned Kernel : Loops)
    if (!suitsTeam(Plans[Kernel]) ||
        !addKernel(Table.Loops[Kernel], Plans[Kernel], Code, Kernels))
      return false;
  std::unique_ptr<Team> Found = Loops.empty() ? nullptr : Analyzer.share(Code);
  std::optional<Directive> Whole =
      Found ? makeTeam(Code, *Found, Kernels) : std::nullopt;
  if (!Whole || CannotWrite(*Whole) || any_of(Kernels, [&](const Directive &D) {
        return CannotWrite(D).has_value();
      }))
    return false;
  for (auto [Kernel, Bare] : zip(Loops, Kernels))
    Plans[Kernel].Annotation = std::move(Bare);
  Plans[Numbers.front()].Region = std::move(Whole);
  Plans[Numbers.front()].Spans = Numbers.drop_front();
  return true;
}

bool Regions::startsKernels(unsigned Number) {
  const LoopEntry &Loop = Table.Loops[Number];
  if (!Loop.Obstacles.empty() || !Loop.Model)
    return false;
  if (Wanted.For == Target::CPU)
    return suitsTeam(Plans[Number]);
  std::vector<unsigned> Kernels;
  findKernels(Table, AsKernels(Number), Number, Kernels);
  return !Kernels.empty() && all_of(Kernels, [&](unsigned Kernel) {
    return suitsRegion(AsKernels(Kernel)[Kernel]);
  });
}

bool Regions::join(ArrayRef<unsigned> Siblings) {
  bool Joined = false;
  while (Siblings.size() > 1) {
    size_t Count = 1;
    while (Count < std::min(Siblings.size(), SpanLimit) &&
           Table.Loops[Siblings[Count]].FollowsLoop &&
           startsKernels(Siblings[Count - 1]) && startsKernels(Siblings[Count]))
      ++Count;
    // Halving bounds the attempts that fail.
    for (; Count > 1; Count = (Count + 1) / 2)
      if (Wanted.For == Target::CPU ? shareTeam(Siblings.take_front(Count))
                                    : keepOnDevice(Siblings.take_front(Count)))
        break;
    Joined |= Count > 1;
    Siblings = Siblings.drop_front(Count);
  }
  return Joined;
}

} // namespace apb
