#include "PageData.h"
#include "Document.h"
#include "Wording.h"
#include "apb/Report/SourceLines.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using JSON = nlohmann::ordered_json;

namespace apb::report {

static JSON writeSpan(const SourceLines &Source,
                      const std::optional<judge::Position> &At) {
  if (!At)
    return nullptr;
  LoopSpan Span = Source.spanOf(*At);
  return {Span.First, Span.Line, Span.Last};
}

static JSON writeLoops(const Results &Found, const Job &Done) {
  SourceLines Reference(Done.ReferenceText);
  SourceLines Output(Done.CandidateText);
  JSON List = JSON::array();
  for (const judge::Judgement &Loop : Done.Loops) {
    JSON Object = {{"function", Loop.ID.Function},
                   {"ordinal", Loop.ID.Ordinal},
                   {"verdict", nameOf(countedAs(Found, Done, Loop)).str()},
                   {"reference", writeSpan(Reference, Loop.Reference)},
                   {"output", writeSpan(Output, Loop.Candidate)}};
    setUnlessEmpty(Object, "callee", Loop.Callee);
    if (isClearedByRunning(Found, Done, Loop))
      Object["clearedGuard"] = Loop.Guard;
    setUnlessEmpty(Object, "hidden", isHiddenByFailure(Done, Loop));
    if (!isFinding(Loop.Outcome))
      for (const judge::Difference &Each : Loop.Differences)
        Object["notes"].push_back(Each.Reason);
    List.push_back(std::move(Object));
  }
  return List;
}

static JSON writeWarning(const Results &Found, const Warning &Shown) {
  JSON Object = {{"id", Shown.ID},
                 {"rank", static_cast<unsigned>(Shown.Rank)},
                 {"job", Shown.From - Found.Jobs.data()},
                 {"summary", summaryOf(Shown)}};
  if (Shown.Loop)
    Object["loop"] = Shown.Loop - Shown.From->Loops.data();
  setUnlessEmpty(Object, "notes", notesOf(Shown));
  for (const Step *Wrong : Shown.Evidence)
    Object["evidence"].push_back({{"summary", meaningOf(*Wrong)},
                                  {"detail", Wrong->Detail},
                                  {"lines", Wrong->Lines}});
  setUnlessEmpty(Object, "verdict", verdictOf(Shown));
  setUnlessEmpty(Object, "dismissed", !Shown.isOpen());
  return Object;
}

std::string pageData(const Assessment &All, const RenderOptions &Options) {
  JSON Root = {{"verdictArguments", verdictArguments(Options)}};
  for (const char *List : {"ranks", "tools", "sources", "jobs", "warnings"})
    Root[List] = JSON::array();
  for (StringRef Label : UrgencyLabels)
    Root["ranks"].push_back(Label.str());
  for (const auto &[Name, Of] : All.Sums.Tools)
    Root["tools"].push_back({{"name", Name},
                             {"speedup", Of.All.speedup().value_or(0)},
                             {"timed", Of.All.TimedJobs}});

  DenseMap<StringRef, size_t> Sources;
  auto IndexOf = [&](StringRef Text) {
    auto [Entry, IsNew] = Sources.try_emplace(Text, Sources.size());
    if (IsNew)
      Root["sources"].push_back(join(SourceLines(Text).all(), "\n"));
    return Entry->second;
  };
  for (const Job &Done : All.Found.Jobs) {
    JSON Object = {{"tool", Done.Tool},
                   {"suite", Done.Suite},
                   {"program", Done.Program},
                   {"outcome", nameOf(outcomeOf(Done)).str()},
                   {"speedup", speedupOf(Done).value_or(0)},
                   {"reference", IndexOf(Done.ReferenceText)},
                   {"output", IndexOf(Done.CandidateText)},
                   {"loops", writeLoops(All.Found, Done)}};
    Root["jobs"].push_back(std::move(Object));
  }
  for (const Warning &Each : All.Warnings)
    Root["warnings"].push_back(writeWarning(All.Found, Each));
  makeUTF8(Root);
  // Without a '<', nothing in it can end the element or start a comment.
  std::string Text = Root.dump();
  return join(split(Text, "<"), "\\u003c");
}

} // namespace apb::report
