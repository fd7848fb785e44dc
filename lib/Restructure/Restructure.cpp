#include "apb/Restructure/Restructure.h"
#include "LoopWriter.h"
#include <cmath>

using namespace llvm;

namespace apb {

std::optional<Restructured> restructure(const StaticNest &Nest, StringRef Text,
                                        const Goals &Wanted) {
  StatementText Statements(Nest, Text);
  if (Nest.Loops.size() < 2 || Nest.Statements.empty())
    return std::nullopt;
  Isl Math;
  Relations Exact(Nest, Math);
  std::optional<Schedule> Order = findSchedule(Exact, Wanted);
  if (!Order || Order->Transformations.empty() ||
      (Wanted.OnlyIfWorthIt && !Order->Gains))
    return std::nullopt;
  Expressions Printer(Nest, Math);
  std::optional<WrittenLoops> Written =
      writeLoops(Exact, *Order, Statements, Printer);
  int64_t Limit = Printer.parameterLimit();
  if (!Written || Math.hasFailed() || Limit == 0 ||
      (Wanted.Threads && !Wanted.OnlyIfWorthIt && !Written->HasThreads))
    return std::nullopt;

  Restructured Result{std::move(Written->Code), std::move(Printer.Constants),
                      Nest.AllRun};
  for (const Expr &Parameter : Printer.Used)
    Result.Needs &= le(Parameter, Limit) & ge(Parameter, -Limit);
  for (auto [Loop, Least] : Order->LongLoops) {
    const Work &Count = Nest.Loops[Loop].Count;
    // The scale of an uneven loop is that of its average.
    double Longest = Count.Uneven ? 2 * Count.Scale : Count.Scale;
    Result.Suits &= roughlyAtLeast(
        Count.Size, std::llround(std::ceil(
                        std::min(static_cast<double>(Least) / Longest, 1e9))));
  }
  Result.Total = Order->Total;
  Result.PerTeam = Order->PerTeam;
  Result.ThreadsAtTop = Written->ThreadsAtTop;
  Result.HasWavefront = Order->HasWavefront;
  for (StringRef Name : Order->Transformations)
    Result.Transformations.push_back(Name.str());
  return Result;
}

} // namespace apb
