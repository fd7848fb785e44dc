// The report for programs. It is a results file with more members.

#include "Document.h"
#include "ResultsJSON.h"
#include "Wording.h"
#include "apb/Judge/JudgementJSON.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using JSON = nlohmann::ordered_json;

namespace apb::report {

static JSON orNull(std::optional<double> Number) {
  return Number ? JSON(*Number) : JSON();
}

static JSON writeCounts(ArrayRef<StringLiteral> Names,
                        ArrayRef<unsigned> Counts) {
  JSON Object;
  for (auto [Name, Count] : zip_equal(Names, Counts))
    Object[Name.str()] = Count;
  return Object;
}

static JSON writeTally(const char *Key, const std::string &Name,
                       const Tally &Sum) {
  return {{Key, Name},
          {"totals", writeCounts(judge::VerdictNames, Sum.Loops)},
          {"precision", orNull(Sum.precision())},
          {"recall", orNull(Sum.recall())},
          {"accuracy", orNull(Sum.accuracy())},
          {"f1", orNull(Sum.f1())},
          {"scored", orNull(Sum.scored())},
          {"hiddenByFailures", Sum.HiddenLoops},
          {"clearedByRunning", Sum.ClearedLoops},
          {"outcomes", writeCounts(JobOutcomeNames, Sum.Jobs)},
          {"speedup", orNull(Sum.speedup())},
          {"timed", Sum.TimedJobs}};
}

static JSON writeTool(const std::string &Name, const ToolMetrics &Of) {
  JSON Object = writeTally("tool", Name, Of.All);
  for (const auto &[Suite, Sum] : Of.Suites)
    Object["suites"].push_back(writeTally("suite", Suite, Sum));
  return Object;
}

static JSON writeWarning(const Warning &Found) {
  JSON Object = {{"id", Found.ID},
                 {"rank", nameOf(Found.Rank).str()},
                 {"open", Found.isOpen()},
                 {"tool", Found.From->Tool},
                 {"program", Found.From->Program},
                 {"summary", summaryOf(Found)}};
  setUnlessEmpty(Object, "notes", notesOf(Found));
  if (Found.Loop)
    Object["loop"] = judge::writeJudgement(*Found.Loop);
  for (const Step *Wrong : Found.Evidence)
    Object["evidence"].push_back(writeStep(*Wrong));
  if (Found.Recorded) {
    Object["verdict"] = nameOf(Found.Recorded->What).str();
    setUnlessEmpty(Object, "verdictNote", Found.Recorded->Note);
  }
  return Object;
}

std::string jsonReport(const Assessment &All) {
  JSON Root = writeHeading(All.Found);
  Root["complete"] = gapOf(All.Found).empty();
  Root["totals"] = writeCounts(judge::VerdictNames, All.Sums.All.Loops);
  for (const char *List : {"tools", "warnings", "cleared", "speedups"})
    Root[List] = JSON::array();
  for (const auto &[Name, Of] : All.Sums.Tools)
    Root["tools"].push_back(writeTool(Name, Of));
  for (const Warning &Each : All.Warnings)
    Root["warnings"].push_back(writeWarning(Each));
  for (const Job &Done : All.Found.Jobs) {
    for (const judge::Judgement &Loop : Done.Loops)
      if (isClearedByRunning(All.Found, Done, Loop))
        Root["cleared"].push_back({{"tool", Done.Tool},
                                   {"program", Done.Program},
                                   {"loop", judge::writeJudgement(Loop)}});
    if (std::optional<double> Speedup = speedupOf(Done))
      Root["speedups"].push_back({{"tool", Done.Tool},
                                  {"program", Done.Program},
                                  {"speedup", *Speedup}});
  }
  makeUTF8(Root);
  Root["jobs"] = writeJobs(All.Found);
  return printJSON(Root);
}

} // namespace apb::report
