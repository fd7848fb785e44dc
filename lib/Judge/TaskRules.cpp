#include "TaskRules.h"
#include "CallMatching.h"
#include "Fingerprints.h"
#include "Formulas.h"
#include "Rules.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;
using namespace apb::snapshot;

namespace apb::judge {
namespace {

/// A call that runs in parallel on both sides, and is a task on one at least.
class TaskComparison {
public:
  TaskComparison(const Call &Wanted, const Call &Got, const CallPairs &Pairs)
      : Wanted(Wanted), Got(Got), Pairs(Pairs) {}

  std::vector<Difference> run();

private:
  void add(DifferenceKind Kind, StringRef Variable, const Twine &Reason,
           Effect Harm = Effect::CanChangeResult) {
    Found.push_back({Kind, Variable.str(), Reason.str(), Harm});
  }

  void compareRoles(const Task &Theirs, const Task &Ours);
  bool isInReference(const Conflict &Subject) const;
  void compareConflicts(const Task &Ours);
  bool isNeeded(const Dependence &Subject) const;
  bool areShifted(const Dependence &Subject) const;
  void compareDependences(const Task &Theirs, const Task &Ours);
  void compareTests(const Task &Theirs, const Task &Ours);

  const Call &Wanted;
  const Call &Got;
  const CallPairs &Pairs;
  std::vector<Difference> Found;
};

} // namespace

static ArrayRef<Conflict> conflictsOf(const Call *Subject) {
  if (Subject && Subject->Deferred)
    return Subject->Deferred->Conflicts;
  return {};
}

/// Whether the task \p Earlier meets \p Later on \p Variable.
static bool meets(const Call *Earlier, const Call *Later, StringRef Variable) {
  return Later && any_of(conflictsOf(Earlier), [&](const Conflict &Each) {
           return Each.With == Later->ID && Each.Variable == Variable;
         });
}

void TaskComparison::compareRoles(const Task &Theirs, const Task &Ours) {
  for (const std::string &Variable : Ours.Lost)
    if (!is_contained(Theirs.Lost, Variable))
      add(DifferenceKind::Sharing, Variable,
          "the task assigns its own copy of " + inQuotes(Variable) +
              ", so later code does not get the value");
  for (const std::string &Variable : Ours.Unset)
    if (!is_contained(Theirs.Unset, Variable))
      add(DifferenceKind::Sharing, Variable,
          "the task reads its private " + inQuotes(Variable) +
              " before it has a value");
}

bool TaskComparison::isInReference(const Conflict &Subject) const {
  if (Subject.With) {
    const Call *Other = Pairs.partnerOf(Pairs.find(Got, *Subject.With));
    return meets(&Wanted, Other, Subject.Variable) ||
           meets(Other, &Wanted, Subject.Variable);
  }
  return any_of(conflictsOf(&Wanted), [&](const Conflict &Each) {
    return !Each.With && Each.Variable == Subject.Variable &&
           isSameText(Each.Code, Subject.Code);
  });
}

void TaskComparison::compareConflicts(const Task &Ours) {
  StringSet<> Reported;
  // The end of the function is the least telling.
  for (bool AtEnd : {false, true})
    for (const Conflict &Each : Ours.Conflicts) {
      if (AtEnd != (!Each.With && Each.Code.empty()) || isInReference(Each) ||
          !Reported.insert(Each.Variable).second)
        continue;
      std::string Other = "line " + utostr(Each.Line) + " does too";
      if (AtEnd)
        Other = "its function may return";
      else if (Each.With == Got.ID)
        Other = "the same task of another iteration does too";
      add(DifferenceKind::Synchronization, Each.Variable,
          "the task uses " + inQuotes(Each.Variable) + " while " + Other +
              ", and the reference keeps the two apart");
    }
}

/// Whether the reference's item orders tasks that the candidate does not order
/// by other means.
bool TaskComparison::isNeeded(const Dependence &Subject) const {
  return any_of(Pairs.siblingsOf(Got), [&](const Call *Sibling) {
    return any_of(conflictsOf(Sibling), [&](const Conflict &Each) {
      return Each.With && (Sibling == &Got || Each.With == Got.ID) &&
             (Subject.Variable.empty() || Each.Variable == Subject.Variable);
    });
  });
}

/// Whether \p Ours has an item that is as strong as \p Wanted, and lies \p
/// Shift after it.
static bool covers(const Task &Ours, const Dependence &Wanted,
                   const Expr &Shift, Formulas &Math) {
  return any_of(Ours.Dependences, [&](const Dependence &Each) {
    return (Each.Kind == Wanted.Kind || Each.Kind == "inout") &&
           Math.proves({}, eq(Math.number(Each.Address),
                              Math.number(Wanted.Address) + Shift));
  });
}

/// Whether \p Shift is the same in all iterations of the loops around \p Owner.
static bool isFixed(const Expr &Shift, const Task &Owner, Formulas &Math) {
  return Shift.isValid() && !Owner.Ranges.empty() &&
         !Shift.mentions([&](const Symbol &Part) {
           return Part.Op != Symbol::Kind::Value ||
                  Part.Name.starts_with("(") ||
                  any_of(Owner.Ranges, [&](const IndexRange &Range) {
                    return &Math.unknown(Range.Index) == &Part;
                  });
         });
}

/// Whether the candidate names each block of the memory of \p Subject by
/// another element, which always lies at one distance from the reference's.
bool TaskComparison::areShifted(const Dependence &Subject) const {
  Formulas Math;
  auto HoldsForAll = [&](const Expr &Shift) {
    return all_of(Pairs.siblingsOf(Wanted), [&](const Call *Sibling) {
      const Call *Other = Pairs.partnerOf(Sibling);
      if (!Sibling->Deferred)
        return true;
      const Task &Theirs = *Sibling->Deferred;
      return all_of(Theirs.Dependences, [&](const Dependence &Each) {
        return Each.Variable != Subject.Variable ||
               (Other && Other->Deferred && isFixed(Shift, Theirs, Math) &&
                isFixed(Shift, *Other->Deferred, Math) &&
                covers(*Other->Deferred, Each, Shift, Math));
      });
    });
  };
  return Got.Deferred &&
         any_of(Got.Deferred->Dependences, [&](const Dependence &Each) {
           return HoldsForAll(Math.number(Each.Address) -
                              Math.number(Subject.Address));
         });
}

void TaskComparison::compareDependences(const Task &Theirs, const Task &Ours) {
  for (const Dependence &Each : Theirs.Dependences) {
    Formulas Math;
    if (covers(Ours, Each, 0, Math) || areShifted(Each))
      continue;
    bool IsNeeded = isNeeded(Each);
    add(DifferenceKind::Synchronization, Each.Variable,
        "the reference orders the task by " +
            inQuotes(Each.Kind + ": " + Each.Item) +
            (IsNeeded ? ", and the candidate does not"
                      : ", which the candidate does not need"),
        IsNeeded ? Effect::CanChangeResult : Effect::Harmless);
  }
}

void TaskComparison::compareTests(const Task &Theirs, const Task &Ours) {
  if (!implies(Ours.Guard, Theirs.Guard.value()))
    add(DifferenceKind::Guard, "",
        "the reference makes the task only if " + inQuotes(Theirs.Guard.Text) +
            ", which the candidate does not test");
  else if (Theirs.Guard.empty() && !Ours.Guard.empty())
    add(DifferenceKind::Guard, "",
        "the candidate makes the task only if " + inQuotes(Ours.Guard.Text),
        Effect::Harmless);
  auto Named = [](StringRef Test) {
    return Test.empty() ? "absent" : inQuotes(Test);
  };
  if (!isSameText(Theirs.CutOff, Ours.CutOff))
    add(DifferenceKind::Guard, "",
        "the test for enough work is " + Named(Theirs.CutOff) +
            " in the reference and " + Named(Ours.CutOff) + " in the candidate",
        Effect::Harmless);
}

std::vector<Difference> TaskComparison::run() {
  if (!Wanted.Deferred || !Got.Deferred)
    add(DifferenceKind::Directive, "",
        Twine("the ") + (Got.Deferred ? "reference" : "candidate") +
            " makes the call itself, while its other tasks run",
        Effect::Harmless);
  const Task None;
  const Task &Theirs = Wanted.Deferred ? *Wanted.Deferred : None;
  if (Got.Deferred) {
    compareRoles(Theirs, *Got.Deferred);
    compareConflicts(*Got.Deferred);
  }
  compareDependences(Theirs, Got.Deferred ? *Got.Deferred : None);
  if (Wanted.Deferred && Got.Deferred) {
    compareTests(Theirs, *Got.Deferred);
    if (Got.Deferred->Replicated && !Theirs.Replicated)
      add(DifferenceKind::Directive, "",
          "every thread of the team makes this task");
  }
  std::ranges::stable_sort(Found, std::greater(), &Difference::Harm);
  return std::move(Found);
}

/// Whether threads are started for the tasks of the function of \p Subject.
static bool hasThreads(const Call &Subject, const CallPairs &Pairs) {
  if (Subject.Deferred)
    return !Subject.Deferred->Orphaned;
  return any_of(Pairs.siblingsOf(Subject), [](const Call *Each) {
    return Each->Deferred && !Each->Deferred->Orphaned;
  });
}

static void judge(const Call &Wanted, const Call &Got, const CallPairs &Pairs,
                  Judgement &Result) {
  if (!Wanted.isParallel()) {
    Result.Outcome = Verdict::FP;
    Result.Guard = Got.Deferred ? Got.Deferred->Guard.Text : "";
  } else if (!Got.isParallel()) {
    Result.Outcome = Verdict::FN;
    Result.IsInsideParallelLoop = Got.IsInParallelLoop;
  } else if (hasThreads(Wanted, Pairs) && !hasThreads(Got, Pairs)) {
    Result.Outcome = Verdict::FN;
    Result.Differences = {{DifferenceKind::Directive, "",
                           "no parallel region reaches the candidate's tasks",
                           Effect::LosesParallelism}};
  } else {
    Result.Differences = TaskComparison(Wanted, Got, Pairs).run();
    Result.Outcome = canChangeResult(Result) ? Verdict::FP : Verdict::TP;
  }
}

/// Whether the directive of a loop does for \p Plain what a task does for
/// \p Other. The verdict on that loop then says all.
static bool isLeftToLoop(const Call &Plain, const Call &Other) {
  return !Plain.isParallel() && Plain.IsInParallelLoop &&
         !Other.IsInParallelLoop;
}

std::vector<Judgement> compareTasks(const Snapshot &Reference,
                                    const Snapshot &Candidate) {
  // A file that is absent has no name, and is known to have no calls.
  if ((!Reference.Calls && !Reference.File.empty()) ||
      (!Candidate.Calls && !Candidate.File.empty()))
    return {};
  CallPairs Pairs(Reference, Candidate);
  std::vector<Judgement> Results;
  Fingerprints Prints;
  auto Add = [&](const Call *Wanted, const Call *Got) {
    if (!(Wanted && Wanted->Deferred) && !(Got && Got->Deferred))
      return;
    if (Wanted && Got &&
        (isLeftToLoop(*Wanted, *Got) || isLeftToLoop(*Got, *Wanted)))
      return;
    const Call &Named = Wanted ? *Wanted : *Got;
    Judgement &Next = Results.emplace_back(Judgement{
        .ID = {Named.Function, Named.ID.Ordinal}, .Callee = Named.ID.Callee});
    if (Wanted)
      Next.Reference = {Reference.File, Wanted->Line, Wanted->Column,
                        Wanted->EndLine};
    if (Got)
      Next.Candidate = {Candidate.File, Got->Line, Got->Column, Got->EndLine};
    if (Wanted && Got)
      judge(*Wanted, *Got, Pairs, Next);
    Prints.add(Wanted, Got, Next);
  };
  if (Reference.Calls)
    for (const Call &Each : *Reference.Calls)
      Add(&Each, Pairs.partnerOf(&Each));
  if (Candidate.Calls)
    for (const Call &Each : *Candidate.Calls)
      if (!Pairs.partnerOf(&Each))
        Add(nullptr, &Each);
  return Results;
}

} // namespace apb::judge
