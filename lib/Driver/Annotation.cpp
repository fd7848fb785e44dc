#include "apb/Driver/Annotation.h"
#include "apb/Emit/Dialect.h"
#include "apb/Emit/Edits.h"
#include "apb/Frontend/LoopReader.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace apb {

Expected<Annotation> annotate(const SourceInput &Input, const Options &Wanted) {
  Expected<std::unique_ptr<LoopTable>> Read =
      readLoops(Input, Wanted.For == Target::CPU || Wanted.For == Target::GPU);
  if (!Read)
    return Read.takeError();
  LoopTable &Table = **Read;
  std::vector<LoopPlan> Plans =
      planLoops(Table, Wanted, [&](const Directive &D) {
        return findMacroClash(D, Wanted.For, Table.Macros);
      });

  Annotation Result{Input.Path, Input.Text};
  for (const clang::tooling::Replacement &Edit :
       makeEdits(Input.Path, Input.Text, Table, Plans, Wanted.For))
    Result.Edits.push_back(
        {Edit.getOffset(), Edit.getLength(), Edit.getReplacementText().str()});
  for (auto [Loop, Plan] : zip(Table.Loops, Plans)) {
    LoopVerdict Verdict{Loop.Function, Loop.Where};
    if (Plan.Annotation)
      for (const Pragma &Line : spellDirective(*Plan.Annotation, Wanted.For))
        Verdict.Pragmas.push_back(join(Line, " "));
    Verdict.Plan = std::move(Plan);
    Result.Loops.push_back(std::move(Verdict));
  }
  Result.Functions = std::move(Table.FunctionNames);
  Result.Files = std::move(Table.Files);
  return Result;
}

Expected<Annotation> annotate(ArrayRef<SourceInput> Inputs,
                              const Options &Wanted) {
  Expected<Annotation> Result = annotate(Inputs.front(), Wanted);
  for (const SourceInput &Input : Inputs.drop_front()) {
    if (!Result || Result->Edits.empty())
      break;
    Expected<Annotation> Other = annotate(Input, Wanted);
    if (!Other)
      return Other.takeError();
    if (Other->annotatedText() == Result->annotatedText())
      continue;
    Result->Edits.clear();
    for (LoopVerdict &Loop : Result->Loops)
      if (Loop.Plan.Reasons.empty() ||
          Loop.Plan.Reasons.front().Why == Reason::Kind::OuterChosen)
        Loop = {Loop.Function, Loop.Where,
                LoopPlan::sequential({{Reason::Kind::Configurations}})};
  }
  return Result;
}

} // namespace apb
