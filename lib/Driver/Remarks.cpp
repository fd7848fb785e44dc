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

void writeRemarks(ArrayRef<LoopVerdict> Loops,
                  remarks::RemarkSerializer &Record) {
  for (const LoopVerdict &Loop : Loops) {
    std::vector<std::string> Lines = summarize(Loop);
    ArrayRef<Reason> Reasons = Loop.Plan.Reasons;
    for (auto [Number, Line] : enumerate(Lines)) {
      remarks::Remark Entry;
      Entry.PassName = "apb";
      Entry.FunctionName = Loop.Function;
      Entry.Loc = placeOf(Loop.Where);
      Entry.RemarkType = remarks::Type::Passed;
      Entry.RemarkName =
          Loop.Plan.isRestructured() ? "restructured" : "parallel";
      Entry.Args.emplace_back("String", Line);
      if (Number < Reasons.size()) {
        Entry.RemarkType = remarks::Type::Missed;
        Entry.RemarkName = Reasons[Number].name();
      }
      Record.emit(Entry);
    }
  }
}

} // namespace apb
