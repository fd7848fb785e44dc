#include "TaskChoice.h"

using namespace llvm;

namespace apb {

using Kind = TaskPlan::Kind;

static bool within(unsigned Offset, TextRange Range) {
  return Range.Begin <= Offset && Offset < Range.End;
}

namespace {
class Chooser {
public:
  Chooser(ArrayRef<LoopPlan> Plans, LoopTable &Table)
      : Plans(Plans), Table(Table) {}

  /// Whether nothing that is parallel already does the work of \p Tasks.
  bool isNeeded(const TaskPlan &Tasks) const {
    auto IsInParallelLoop = [&](unsigned Offset) {
      return anyParallel([&](const LoopEntry &Loop, const LoopPlan &) {
        return within(Offset, {Loop.Begin, Loop.End});
      });
    };
    if (Tasks.Is != Kind::Recursion && all_of(Tasks.Calls, IsInParallelLoop))
      return false;
    if (Tasks.Is == Kind::Sequence &&
        any_of(Tasks.Callees, [&](const TaskPlan::Callee &Next) {
          return anyParallel([&](const LoopEntry &Loop, const LoopPlan &) {
            return within(Loop.Begin, Next.Definition);
          });
        }))
      return false;
    return Tasks.Is == Kind::Recursion ||
           none_of(Chosen, [&](const TaskPlan *Old) {
             auto Holds = [&](const TaskPlan &Caller, const TaskPlan &Inner) {
               return any_of(Caller.Callees, [&](const TaskPlan::Callee &Next) {
                 return within(Inner.Text.Begin, Next.Definition);
               });
             };
             return (Old->Text.Begin < Tasks.Text.End &&
                     Tasks.Text.Begin < Old->Text.End) ||
                    Holds(*Old, Tasks) ||
                    (Old->Is == Kind::Recursion && Holds(Tasks, *Old));
           });
  }

  void choose(const TaskPlan &Tasks) { Chosen.push_back(&Tasks); }

  /// Gives an obstacle to each loop that only tasks run. Returns whether there
  /// are any.
  bool takeLoops() {
    std::vector<std::pair<const TaskPlan::Callee *, const TaskPlan *>> Callees;
    for (const TaskPlan *Tasks : Chosen)
      for (const TaskPlan::Callee &Next : Tasks->Callees)
        if (!anyParallel([&](const LoopEntry &Loop, const LoopPlan &Plan) {
              return Plan.isRestructured() &&
                     within(Loop.Begin, Next.Definition);
            }))
          Callees.emplace_back(&Next, Tasks);
    auto Holder = [&](unsigned Offset) -> const TaskPlan * {
      auto Own = find_if(Chosen, [&](const TaskPlan *Tasks) {
        return within(Offset, Tasks->Text);
      });
      auto Called = find_if(Callees, [&](const auto &Next) {
        return within(Offset, Next.first->Definition);
      });
      return Own != Chosen.end()       ? *Own
             : Called != Callees.end() ? Called->second
                                       : nullptr;
    };
    auto IsShared = [&](const auto &Next) {
      return !all_of(Next.first->Uses, Holder);
    };
    for (auto Shared = find_if(Callees, IsShared); Shared != Callees.end();
         Shared = find_if(Callees, IsShared))
      Callees.erase(Shared);

    bool Any = false;
    for (LoopEntry &Loop : Table.Loops) {
      const TaskPlan *Tasks = Loop.File == 0U ? Holder(Loop.Begin) : nullptr;
      // The inner loops of an original stay as they are, for when the guard
      // fails.
      // The blocks are then too small to pay for an inspection.
      if (!Tasks ||
          (Tasks->KeepsOriginal &&
           within(Loop.Begin, {Tasks->Text.Begin + 1, Tasks->Text.End}) &&
           !inspects(Tasks->Text)))
        continue;
      Loop.Obstacles = {
          {Reason::Kind::RunsAsTasks, std::to_string(Tasks->Where.Line)}};
      Loop.Model = nullptr;
      Loop.TakesPrologue = false;
      Any = true;
    }
    return Any;
  }

private:
  bool anyParallel(
      function_ref<bool(const LoopEntry &, const LoopPlan &)> Test) const {
    return any_of(zip(Table.Loops, Plans), [&](const auto &Both) {
      const auto &[Loop, Plan] = Both;
      return Loop.File == 0U && Plan.Annotation && Test(Loop, Plan);
    });
  }

  bool inspects(TextRange Range) const {
    return anyParallel([&](const LoopEntry &Loop, const LoopPlan &Plan) {
      return within(Loop.Begin, Range) && Plan.Annotation &&
             !Plan.Annotation->Stages.empty();
    });
  }

  ArrayRef<LoopPlan> Plans;
  LoopTable &Table;
  std::vector<const TaskPlan *> Chosen;
};
} // namespace

bool chooseTasks(std::vector<TaskPlan> &Tasks, ArrayRef<LoopPlan> Loops,
                 LoopTable &Table) {
  Chooser Choices(Loops, Table);
  std::vector<TaskPlan> Kept;
  for (bool Recursions : {true, false})
    for (const TaskPlan &Next : Tasks) {
      if ((Next.Is == Kind::Recursion) != Recursions || !Choices.isNeeded(Next))
        continue;
      if (!Next.Obstacle)
        Choices.choose(Next);
      Kept.push_back(Next);
    }
  // One reason is enough for a nest and those within it.
  std::vector<TextRange> Refused;
  std::erase_if(Kept, [&](const TaskPlan &Next) {
    if (Next.Is != Kind::Nest || !Next.Obstacle)
      return false;
    Refused.push_back(Next.Text);
    return any_of(drop_end(Refused), [&](TextRange Outer) {
      return within(Next.Text.Begin, Outer);
    });
  });
  stable_sort(Kept, [](const TaskPlan &A, const TaskPlan &B) {
    return std::tie(A.Where.Line, A.Where.Column) <
           std::tie(B.Where.Line, B.Where.Column);
  });
  bool TakesLoops = Choices.takeLoops();
  Tasks = std::move(Kept);
  return TakesLoops;
}

} // namespace apb
