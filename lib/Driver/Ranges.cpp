#include "apb/Driver/Ranges.h"
#include "apb/Analysis/LoopAnalyzer.h"
#include "apb/Analysis/LoopTable.h"

using namespace llvm;

namespace apb {

static RangeText describe(const AccessRange &Range) {
  RangeText Unknown{Range.Name, Range.Written};
  if (!(Range.End - Range.Begin).isValid())
    return Unknown;
  auto [Begin, BeforeBegin] = Range.Begin.divide(Range.Stride);
  auto [End, AfterEnd] = Range.End.divide(Range.Stride);
  bool InBytes = !BeforeBegin.isZero() || !AfterEnd.isZero();
  Printer Text;
  RangeText Known{Range.Name, Range.Written,
                  Text.print(InBytes ? Range.Begin : Begin),
                  Text.print(InBytes ? Range.End : End), InBytes};
  // That is how a value is printed that has no name in the source.
  return StringRef(Known.Begin + Known.End).contains('?') ? Unknown : Known;
}

std::vector<std::vector<RangeText>> describeRanges(const LoopTable &Table) {
  std::vector<std::vector<RangeText>> Lists(Table.Loops.size());
  if (!Table.IR)
    return Lists;
  LoopAnalyzer Analyzer(*Table.IR, Table.Wide, Table.Unit.StrictAliasing);
  for (auto [Loop, List] : zip(Table.Loops, Lists)) {
    if (!Loop.Model)
      continue;
    LoopFacts Facts =
        Analyzer.analyze(*Loop.Owner, *Loop.Model, {.Ranges = true});
    for (const AccessRange &Range : Facts.Ranges)
      List.push_back(describe(Range));
  }
  return Lists;
}

} // namespace apb
