#include "Tables.h"
#include "Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace apb::report {

static std::string percent(std::optional<double> Ratio) {
  return Ratio ? formatv("{0:F1}%", *Ratio * 100).str() : "-";
}

static std::string times(std::optional<double> Speedup) {
  return Speedup ? formatv("{0:F2}x", *Speedup).str() : "-";
}

static Row loopHeader(Row Names) {
  for (StringRef Verdict : judge::VerdictNames)
    Names.push_back(Verdict.str());
  append_values(Names, "precision", "recall", "accuracy", "F1", "scored");
  return Names;
}

static Row loopRow(Row Names, const Tally &Sum) {
  for (unsigned Count : Sum.Loops)
    Names.push_back(utostr(Count));
  for (std::optional<double> Ratio :
       {Sum.precision(), Sum.recall(), Sum.accuracy(), Sum.f1(), Sum.scored()})
    Names.push_back(percent(Ratio));
  return Names;
}

Table toolTable(const Metrics &Sums) {
  Table Result = {.Title = "Loops by tool", .Header = loopHeader({"tool"})};
  if (!Sums.All.allLoops())
    return Result;
  if (Sums.All.scored() != 1)
    Result.Notes.emplace_back("The ratios leave out DP and NA; 'scored' is the "
                              "share of loops that they take in.");
  for (const auto &[Tool, Of] : Sums.Tools) {
    if (Of.All.allLoops())
      Result.Rows.push_back(loopRow({Tool}, Of.All));
    unsigned Absent = Of.All.count(judge::Verdict::NA);
    if (!Absent)
      continue;
    std::string Note = "NA hides " + utostr(Absent) + " of " +
                       counted(Of.All.allLoops(), "loop") + " for " + Tool;
    if (Of.All.HiddenLoops)
      Note += ", " + utostr(Of.All.HiddenLoops) +
              " of them for want of a usable output";
    Result.Notes.push_back(Note + ".");
  }
  if (Sums.All.ClearedLoops)
    Result.Notes.push_back("TN includes " +
                           counted(Sums.All.ClearedLoops, "guarded loop") +
                           " that running cleared.");
  return Result;
}

Table suiteTable(const Metrics &Sums) {
  Table Result = {.Title = "Loops by suite",
                  .NameColumns = 2,
                  .Header = loopHeader({"suite", "tool"})};
  std::set<StringRef> Suites;
  for (const auto &[Tool, Of] : Sums.Tools)
    for (const auto &[Suite, Sum] : Of.Suites)
      if (Sum.allLoops()) {
        Suites.insert(Suite);
        Result.Rows.push_back(
            loopRow({Suite.empty() ? "." : Suite, Tool}, Sum));
      }
  sort(Result.Rows);
  if (Suites.size() < 2)
    Result.Rows.clear();
  return Result;
}

Table runTable(const Metrics &Sums) {
  Table Result = {.Title = "Programs by outcome", .Header = {"tool"}};
  auto AddColumns = [&](Row &To, auto Cell) {
    for (auto [Index, Count] : enumerate(Sums.All.Jobs))
      if (Count)
        To.push_back(Cell(Index));
  };
  AddColumns(Result.Header, [](size_t Index) {
    return join(split(JobOutcomeNames[Index], "-"), " ");
  });
  for (const auto &[Tool, Of] : Sums.Tools)
    AddColumns(Result.Rows.emplace_back(Row{Tool}),
               [&](size_t Index) { return utostr(Of.All.Jobs[Index]); });
  return Result;
}

Table speedupTable(const Results &Found, const Metrics &Sums) {
  Table Result = {.Title = "Speedups",
                  .Header = {"program"},
                  .Notes = {"Only outputs that gave right results count, so "
                            "the means may be over different programs."}};
  std::map<StringRef, std::map<StringRef, double>> ByProgram;
  for (const Job &Each : Found.Jobs)
    if (std::optional<double> Speedup = speedupOf(Each))
      ByProgram[Each.Program][Each.Tool] = *Speedup;
  if (ByProgram.empty())
    return Result;
  Row Means = {"geometric mean"};
  Row Counts = {"programs in the mean"};
  for (const auto &[Tool, Of] : Sums.Tools) {
    Result.Header.push_back(Tool);
    Means.push_back(times(Of.All.speedup()));
    Counts.push_back(utostr(Of.All.TimedJobs));
  }
  for (const auto &[Program, ByTool] : ByProgram) {
    Row &Cells = Result.Rows.emplace_back(Row{Program.str()});
    for (const std::string &Tool : make_first_range(Sums.Tools))
      Cells.push_back(ByTool.contains(Tool) ? times(ByTool.at(Tool)) : "-");
  }
  append_values(Result.Rows, Means, Counts);
  return Result;
}

std::vector<Table> allTables(const Results &Found, const Metrics &Sums) {
  std::vector<Table> Tables = {speedupTable(Found, Sums), suiteTable(Sums),
                               runTable(Sums), toolTable(Sums)};
  erase_if(Tables, [](const Table &Each) { return Each.Rows.empty(); });
  return Tables;
}

} // namespace apb::report
