// Compares the kinds of parallelism: threads, SIMD lanes and devices.

#include "Rules.h"

using namespace llvm;
using namespace apb::snapshot;

namespace apb::judge {

/// Lanes keep the order of the statements, which threads do not.
static bool onlyVectorizes(const Directive &Subject) {
  return Subject.Name == "simd" || Subject.Name == "target simd";
}

static bool isInsideThreads(const Node &Loop) {
  for (const Node *Around = Loop.Parent; Around; Around = Around->Parent)
    if (Around->isParallel() && !onlyVectorizes(Around->directive()))
      return true;
  return false;
}

static void compareKinds(Comparison &Pair) {
  const Directive &Wanted = Pair.Reference.directive();
  const Directive &Got = Pair.Candidate.directive();
  auto Add = [&](const Twine &Reason, Effect Harm) {
    Pair.add(DifferenceKind::Directive, "",
             "the reference has " + inQuotes(Wanted.Name) +
                 " and the candidate " + inQuotes(Got.Name) + ", " + Reason,
             Harm);
  };
  bool WantsDevice = Pair.Reference.offloader();
  bool IsProved = Got.Automatic || Pair.Candidate.Head->From == Origin::ICC;
  if (onlyVectorizes(Wanted) && !onlyVectorizes(Got))
    Add("whose threads do not keep the order that lanes keep",
        IsProved ? Effect::LosesParallelism : Effect::CanChangeResult);
  else if (WantsDevice != static_cast<bool>(Pair.Candidate.offloader()))
    Add(WantsDevice ? "which stays on the host" : "which leaves the host",
        Effect::LosesParallelism);
  else if (!onlyVectorizes(Wanted) && onlyVectorizes(Got) &&
           !isInsideThreads(Pair.Candidate))
    Add("which uses one thread", Effect::LosesParallelism);
  else if (Wanted.Name != Got.Name)
    Add("which serves as well", Effect::Harmless);
}

void compareDirectives(Comparison &Pair) {
  compareKinds(Pair);
  const Directive &Wanted = Pair.Reference.directive();
  const Directive &Got = Pair.Candidate.directive();
  if (Wanted.SafeLength && Pair.Candidate.Head->From == Origin::Source &&
      (!Got.SafeLength || Got.SafeLength > Wanted.SafeLength))
    Pair.add(DifferenceKind::Directive, "",
             "the reference runs at most " + Twine(Wanted.SafeLength) +
                 " iterations together, and the candidate may run more");
  if (Wanted.Schedule == Got.Schedule)
    return;
  auto Named = [](StringRef Schedule) {
    return Schedule.empty() ? "the default" : inQuotes(Schedule);
  };
  // Without a barrier, loops rely on each thread getting the same iterations.
  bool IsRelied =
      !Got.Overlaps.empty() && Wanted.Schedule.starts_with("static");
  Pair.add(DifferenceKind::Directive, "",
           "the schedule is " + Named(Wanted.Schedule) +
               " in the reference and " + Named(Got.Schedule) +
               " in the candidate" +
               (IsRelied ? ", and no barrier follows" : ""),
           IsRelied ? Effect::CanChangeResult : Effect::Harmless);
}

} // namespace apb::judge
