// The report for spreadsheets: one table at a time.

#include "Tables.h"
#include "Wording.h"
#include "apb/Report/Escape.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace apb::report {

static std::string decimal(std::optional<double> Number) {
  return Number ? formatv("{0:F6}", *Number).str() : "";
}

static std::string lineOf(const std::optional<judge::Position> &At) {
  return At && At->Line ? utostr(At->Line) : "";
}

static Row metricsRow(Row Cells, const Tally &Sum) {
  for (unsigned Count : Sum.Loops)
    Cells.push_back(utostr(Count));
  for (std::optional<double> Ratio :
       {Sum.precision(), Sum.recall(), Sum.accuracy(), Sum.f1(), Sum.scored(),
        Sum.speedup()})
    Cells.push_back(decimal(Ratio));
  Cells.push_back(utostr(Sum.TimedJobs));
  for (unsigned Count : Sum.Jobs)
    Cells.push_back(utostr(Count));
  return Cells;
}

static std::vector<Row> metricsRows(const Metrics &Sums) {
  Row Header = {"tool", "suite"};
  for (StringRef Name : judge::VerdictNames)
    Header.push_back(Name.str());
  append_values(Header, "precision", "recall", "accuracy", "F1", "scored",
                "speedup", "timed");
  for (StringRef Name : JobOutcomeNames)
    Header.push_back(Name.str());
  std::vector<Row> Rows = {Header};
  for (const auto &[Tool, Of] : Sums.Tools) {
    Rows.push_back(metricsRow({Tool, ""}, Of.All));
    for (const auto &[Suite, Sum] : Of.Suites)
      Rows.push_back(metricsRow({Tool, Suite.empty() ? "." : Suite}, Sum));
  }
  return Rows;
}

static std::vector<Row> warningRows(ArrayRef<Warning> Warnings) {
  std::vector<Row> Rows = {Row{"id", "rank", "tool", "program", "place",
                               "summary", "notes", "verdict", "verdict-note"}};
  for (const Warning &Each : Warnings) {
    std::vector<std::string> Notes = notesOf(Each);
    for (const Step *Wrong : Each.Evidence) {
      StringRef Cause =
          StringRef(Wrong->Detail).trim().split('\n').first.trim();
      Notes.push_back(meaningOf(*Wrong) + (Cause.empty() ? "" : ": ") +
                      Cause.str());
    }
    Rows.push_back({Each.ID, nameOf(Each.Rank).str(), Each.From->Tool,
                    Each.From->Program, Each.Loop ? placeOf(*Each.Loop) : "",
                    summaryOf(Each), join(Notes, "; "),
                    Each.Recorded ? nameOf(Each.Recorded->What).str() : "",
                    Each.Recorded ? Each.Recorded->Note : ""});
  }
  return Rows;
}

static std::string numberOf(const judge::Judgement &Loop) {
  std::string Ordinal = utostr(Loop.ID.Ordinal);
  return Loop.Callee.empty() ? Ordinal
                             : "call " + Ordinal + " of " + Loop.Callee;
}

static std::vector<Row> loopRows(const Assessment &All) {
  DenseMap<const judge::Judgement *, StringRef> IDs;
  for (const Warning &Each : All.Warnings)
    IDs[Each.Loop] = Each.ID;
  std::vector<Row> Rows = {Row{"tool", "suite", "program", "function", "loop",
                               "reference-line", "output-line", "class",
                               "cleared", "warning"}};
  for (const Job &Done : All.Found.Jobs)
    for (const judge::Judgement &Loop : Done.Loops)
      Rows.push_back({Done.Tool, Done.Suite, Done.Program, Loop.ID.Function,
                      numberOf(Loop), lineOf(Loop.Reference),
                      lineOf(Loop.Candidate),
                      nameOf(countedAs(All.Found, Done, Loop)).str(),
                      isClearedByRunning(All.Found, Done, Loop) ? "yes" : "",
                      IDs.lookup(&Loop).str()});
  return Rows;
}

static std::vector<Row> programRows(const Results &Found) {
  std::vector<Row> Rows = {Row{"tool", "suite", "program", "outcome",
                               "sequential-seconds", "seconds", "speedup"}};
  for (const Job &Done : Found.Jobs)
    Rows.push_back({Done.Tool, Done.Suite, Done.Program,
                    nameOf(outcomeOf(Done)).str(),
                    decimal(Done.SequentialSeconds), decimal(Done.Seconds),
                    decimal(speedupOf(Done))});
  return Rows;
}

static std::vector<Row> rowsOf(const Assessment &All, CSVTable Which) {
  switch (Which) {
  case CSVTable::Metrics:
    return metricsRows(All.Sums);
  case CSVTable::Warnings:
    return warningRows(All.Warnings);
  case CSVTable::Loops:
    return loopRows(All);
  case CSVTable::Programs:
    return programRows(All.Found);
  }
  llvm_unreachable("every table is handled");
}

std::string csvReport(const Assessment &All, CSVTable Which) {
  std::string Text;
  for (const Row &Cells : rowsOf(All, Which))
    Text += join(map_range(Cells, csvField), ",") + '\n';
  return Text;
}

} // namespace apb::report
