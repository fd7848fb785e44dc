#include "apb/Driver/Remarks.h"
#include "apb/Driver/Explanation.h"
#include "llvm/Remarks/Remark.h"
#include "llvm/Remarks/RemarkSerializer.h"

using namespace llvm;

namespace apb {

static std::optional<remarks::RemarkLocation> placeOf(const Location &Where) {
  if (Where.Line == 0)
    return std::nullopt;
  return remarks::RemarkLocation{Where.File, Where.Line, Where.Column};
}

std::vector<Remark> remarksOf(const Annotation &File) {
  std::vector<Remark> All;
  for (const LoopVerdict &Loop : File.Loops)
    for (auto [Line, Why] : zip_longest(summarize(Loop), Loop.Plan.Reasons))
      All.push_back({Loop.Function, Loop.Instance, Loop.Where,
                     Why                          ? Why->name().str()
                     : Loop.Plan.isRestructured() ? "restructured"
                                                  : "parallel",
                     Line.value_or(""), Why, !Loop.Plan.Reasons.empty()});
  for (const TaskPlan &Tasks : File.Tasks)
    All.push_back({Tasks.Function, "", Tasks.Where,
                   Tasks.Obstacle ? Tasks.Obstacle->name().str() : "tasks",
                   summarize(Tasks), Tasks.Obstacle,
                   Tasks.Obstacle.has_value()});
  return All;
}

void writeRemarks(ArrayRef<Remark> Remarks, remarks::RemarkSerializer &Record) {
  for (const Remark &Next : Remarks) {
    remarks::Remark Entry;
    Entry.PassName = "apb";
    Entry.FunctionName = Next.Function;
    Entry.Loc = placeOf(Next.Where);
    Entry.RemarkType = Next.Why ? remarks::Type::Missed : remarks::Type::Passed;
    Entry.RemarkName = Next.Name;
    Entry.Args.emplace_back("String", Next.Text);
    Record.emit(Entry);
  }
}

} // namespace apb
