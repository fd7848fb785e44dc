#include "ResultsJSON.h"
#include "Document.h"
#include "apb/Judge/JudgementJSON.h"

using namespace llvm;
using JSON = nlohmann::ordered_json;

namespace apb::report {

constexpr DocumentKind ResultsKind = {"results", 1};

JSON writeHeading(const Results &Found) {
  JSON Root = startDocument(ResultsKind);
  Root["collection"] = Found.Collection;
  Root["target"] = Found.Target;
  Root["rules"] = Found.Rules;
  Root["threads"] = Found.Threads;
  Root["plannedJobs"] = Found.PlannedJobs;
  makeUTF8(Root);
  return Root;
}

JSON writeStep(const Step &Done) {
  JSON Object = {{"stage", nameOf(Done.What).str()},
                 {"outcome", nameOf(Done.Outcome).str()}};
  setUnlessEmpty(Object, "detail", Done.Detail);
  for (unsigned Line : Done.Lines)
    Object["lines"].push_back(Line);
  return Object;
}

JSON writeJob(const Job &Done) {
  JSON Object = {
      {"tool", Done.Tool}, {"suite", Done.Suite}, {"program", Done.Program}};
  for (const Step &Each : Done.Steps)
    Object["steps"].push_back(writeStep(Each));
  for (const judge::Judgement &Loop : Done.Loops)
    Object["loops"].push_back(judge::writeJudgement(Loop));
  for (unsigned Line : Done.UnwatchedLoops)
    Object["unwatchedLoops"].push_back(Line);
  for (const Ruling &Each : Done.Rulings)
    Object["rulings"].push_back(
        {{"loop", Each.Loop},
         {"ruling", Ruling::Names[static_cast<size_t>(Each.Is)].str()},
         {"detail", Each.Detail}});
  if (Done.SequentialSeconds)
    Object["sequentialSeconds"] = *Done.SequentialSeconds;
  if (Done.Seconds)
    Object["seconds"] = *Done.Seconds;
  setUnlessEmpty(Object, "referenceText", Done.ReferenceText);
  setUnlessEmpty(Object, "candidateText", Done.CandidateText);
  makeUTF8(Object);
  return Object;
}

JSON writeJobs(const Results &Found) {
  JSON List = JSON::array();
  for (const Job &Each : Found.Jobs)
    List.push_back(writeJob(Each));
  return List;
}

static std::vector<unsigned> readLines(const Field &List) {
  return List.list([](const Field &Line) { return Line.count(); });
}

static Step readStep(const Field &Done) {
  return {Done["stage"].oneOf<Stage>(StageNames),
          Done["outcome"].oneOf<Status>(StatusNames),
          Done["detail"].optionalText(), readLines(Done["lines"])};
}

static std::optional<double> readSeconds(const Field &Time) {
  if (!Time.exists())
    return std::nullopt;
  if (Time.number() < 0)
    Time.fail("a time cannot be negative");
  return Time.number();
}

static Ruling readRuling(const Field &Each) {
  return {Each["loop"].count(),
          Each["ruling"].oneOf<Ruling::Kind>(Ruling::Names),
          Each["detail"].text()};
}

static Job readJob(const Field &Done) {
  return {.Tool = Done["tool"].text(),
          .Suite = Done["suite"].optionalText(),
          .Program = Done["program"].text(),
          .Steps = Done["steps"].list(readStep),
          .Loops = Done["loops"].list(judge::readJudgement),
          .UnwatchedLoops = readLines(Done["unwatchedLoops"]),
          .Rulings = Done["rulings"].list(readRuling),
          .SequentialSeconds = readSeconds(Done["sequentialSeconds"]),
          .Seconds = readSeconds(Done["seconds"]),
          .ReferenceText = Done["referenceText"].optionalText(),
          .CandidateText = Done["candidateText"].optionalText()};
}

Expected<Results> readResultsFile(StringRef Path) {
  Results Found;
  if (Error Failure = readDocument(Path, ResultsKind, [&](const Field &Root) {
        Found = {.Collection = Root["collection"].text(),
                 .Target = Root["target"].text(),
                 .Rules = Root["rules"].text(),
                 .Threads = Root["threads"].count(),
                 .PlannedJobs = Root["plannedJobs"].count(),
                 .Jobs = Root["jobs"].list(readJob)};
        if (!Root["jobs"].exists())
          Root["jobs"].fail("missing; expected a list");
      }))
    return Failure;
  return Found;
}

} // namespace apb::report
