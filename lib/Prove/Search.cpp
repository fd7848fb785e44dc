#include "Search.h"
#include "Run.h"
#include "apb/Support/Process.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace apb::prove {

/// The nodes of terms that one run, and all runs, may evaluate.
static constexpr int64_t FuelPerRun = 2'000'000;
static constexpr int64_t TotalFuel = 40'000'000;
static constexpr size_t MostCommandLines = 64;

/// Shorter lines and smaller numbers come first.
static std::vector<std::vector<int>> commandLines(const Program &Whole) {
  SetVector<int, std::vector<int>> Numbers;
  Numbers.insert_range(std::array{1, 2, 3, 0});
  for (const Claim &Assumed : Whole.Assumptions)
    walk(Assumed.Condition, [&](const Node &Part) {
      if (Part.Is == Form::Number && Part.Value > 2 && Part.Value <= 1000)
        Numbers.insert_range(std::array{int(Part.Value), int(Part.Value) + 1});
    });
  unsigned Longest =
      Whole.Arguments.empty() ? 0 : Whole.Arguments.rbegin()->first.first;
  std::vector<std::vector<int>> Lines = {{}};
  std::vector<std::vector<int>> Previous = Lines;
  for (unsigned Length = 1; Length <= Longest; ++Length) {
    std::vector<std::vector<int>> Longer;
    for (int Number : Numbers)
      for (std::vector<int> Line : ArrayRef(Previous).take_front(
               MostCommandLines / Numbers.size() + 1)) {
        Line.push_back(Number);
        Longer.push_back(std::move(Line));
      }
    append_range(Lines, Longer);
    Previous = std::move(Longer);
  }
  // Without arguments a program often takes sizes that make a long trace.
  std::ranges::rotate(Lines, Lines.begin() + 1);
  return Lines;
}

void search(const Program &Whole, Report &Found) {
  unsigned Limit = Whole.CanRun ? Found.Used.SearchLimit : 0;
  std::vector<std::vector<int>> Lines = commandLines(Whole);
  // A single process comes last, since its deadlock says least.
  for (unsigned Turn = 1; Turn <= Limit; ++Turn) {
    unsigned Processes = Turn % Limit + 1;
    int64_t Fuel = TotalFuel / std::min(Limit, 8U);
    for (const std::vector<int> &Line : Lines) {
      if (Fuel <= 0 || wasInterrupted())
        break;
      RunResult Result =
          run(Whole, Processes, Line, Found.Used.Buffer, FuelPerRun);
      Fuel -= Result.FuelUsed;
      Found.RunsBegun += Result.IsAllowed;
      Found.RunsEnded += Result.HasEnded;
      if (!Result.Failure || (Found.Refutation && !Result.Failure->IsDeadlock))
        continue;
      Found.Refutation = Result.Failure;
      if (Result.Failure->IsDeadlock)
        return;
    }
  }
}

} // namespace apb::prove
