#include "apb/Driver/Annotation.h"
#include "TaskChoice.h"
#include "apb/Emit/Dialect.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace apb {

bool definesOpenMP(Target For) {
  return For == Target::CPU || For == Target::GPU;
}

/// For explanations: the kernels from \p Number down have \p Region's guard.
static void lendGuard(const Directive &Region, unsigned Number,
                      const LoopTable &Table, MutableArrayRef<LoopPlan> Plans) {
  if (std::optional<Directive> &Kernel = Plans[Number].Annotation)
    Kernel->Precondition = Region.Precondition;
  else
    for (unsigned Child : Table.Loops[Number].Children)
      lendGuard(Region, Child, Table, Plans);
}

Expected<Unit> analyze(const SourceInput &Input, const Options &Wanted,
                       ReadOptions How, bool WithRanges) {
  How.DefineOpenMP = definesOpenMP(Wanted.For);
  How.Device = Wanted.For == Target::GPU || Wanted.For == Target::ACC;
  How.AllObstacles = Wanted.AllReasons;
  How.Statements = Wanted.Restructure || How.Device;
  How.TimeLoops = Wanted.For == Target::CPU && !Wanted.All;
  std::vector<TaskPlan> Tasks;
  if (Wanted.For == Target::CPU)
    How.Inspect = [&](clang::ASTContext &Context, const Definitions &Functions,
                      const LoopTable &Table) {
      Tasks = planTasks(Context, Functions, Table, Wanted);
    };
  Expected<std::unique_ptr<LoopTable>> Read = readLoops(Input, How);
  if (!Read)
    return Read.takeError();
  LoopTable &Table = **Read;
  auto CannotWrite = [&](const Directive &D) {
    return findMacroClash(D, Wanted.For, Table.Macros);
  };
  std::vector<LoopPlan> Plans = planLoops(Table, Wanted, CannotWrite);
  if (chooseTasks(Tasks, Plans, Table))
    Plans = planLoops(Table, Wanted, CannotWrite);

  Unit Result{.Path = Input.Path,
              .Edits = makeEdits(Table, Plans, Wanted.For),
              .Tasks = std::move(Tasks)};
  for (auto [Number, Plan] : enumerate(Plans))
    if (Plan.Region) {
      lendGuard(*Plan.Region, Number, Table, Plans);
      for (unsigned Other : Plan.Spans)
        lendGuard(*Plan.Region, Other, Table, Plans);
    }
  std::vector<std::vector<RangeText>> Ranges(Table.Loops.size());
  if (WithRanges)
    Ranges = describeRanges(Table);
  for (auto [Loop, Plan, Touched] : zip(Table.Loops, Plans, Ranges)) {
    LoopVerdict Verdict{Loop.Function, Loop.Instance, Loop.Where};
    Verdict.Ranges = std::move(Touched);
    for (std::optional<Directive> *Slot : {&Plan.Region, &Plan.Annotation}) {
      std::optional<Directive> &D = *Slot;
      if (!D)
        continue;
      for (const Pragma &Line : spellDirective(*D, Wanted.For))
        Verdict.Pragmas.push_back(join(Line, " "));
      D->Callees.clear();
      D->CopiedCallees.clear();
    }
    Verdict.Plan = std::move(Plan);
    Result.Verdicts.push_back(std::move(Verdict));
    Loop.Owner = nullptr;
    Loop.Model = nullptr;
  }
  Result.Editable = std::move(Table.Editable);
  Result.Loops = std::move(Table.Loops);
  Result.Functions = std::move(Table.FunctionNames);
  Result.Files = std::move(Table.Files);
  return Result;
}

Expected<Annotation> annotate(const SourceInput &Input, const Options &Wanted) {
  Expected<Unit> Only = analyze(Input, Wanted);
  if (!Only)
    return Only.takeError();
  return std::move(combine(*Only).front());
}

} // namespace apb
