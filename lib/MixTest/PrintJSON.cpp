// The reports for programs.

#include "apb/MixTest/MixTest.h"
#include "apb/Support/JSON.h"

namespace apb::mixtest {

using Json = nlohmann::ordered_json;

template <typename Items, typename Converter>
static Json listOf(const Items &All, Converter Convert) {
  Json List = Json::array();
  for (const auto &Each : All)
    List.push_back(Convert(Each));
  return List;
}

static Json ofListing(const Listing &Each) {
  return {{"source", Each.Source},
          {"profiles", Each.Profiles},
          {"instructions", Each.Instructions}};
}

static Json ofGraph(const Graph &Shown) {
  auto OfNode = [](const Graph::Node &Each) {
    return Json{{"thread", Each.Thread}, {"label", Each.Label}};
  };
  auto OfEdge = [](const Graph::Edge &Each) {
    return Json{
        {"from", Each.From}, {"to", Each.To}, {"relation", Each.Relation}};
  };
  return {{"events", listOf(Shown.Nodes, OfNode)},
          {"edges", listOf(Shown.Edges, OfEdge)}};
}

static Json ofBug(const Bug &Each) {
  static constexpr const char *Kinds[] = {"mixing", "single", "unclassified",
                                          "observed"};
  auto OfThread = [](const std::vector<Listing> &Thread) {
    return listOf(Thread, ofListing);
  };
  Json Result = {{"test", Each.Test},
                 {"kind", Kinds[static_cast<int>(Each.Is)]},
                 {"alone", Each.Alone},
                 {"outcomes", Each.Outcomes},
                 {"source", Each.Source},
                 {"threads", listOf(Each.Threads, OfThread)},
                 {"execution", ofGraph(Each.Execution)}};
  if (Each.Runs) {
    Result["runs"] = Each.Runs;
    Result["seen"] = Each.Seen;
  }
  return Result;
}

static Json ofDifference(const LayoutDifference &Row) {
  auto OfLayout = [](const Layout &Each) {
    return Json{{"size", Each.Size},
                {"alignment", Each.Alignment},
                {"lock_free", Each.IsLockFree}};
  };
  return {{"type", Row.Type}, {"profiles", listOf(Row.Layouts, OfLayout)}};
}

std::string printJSON(const Report &Found) {
  auto OfGap = [](const Gap &Each) {
    return Json{{"cause", Each.Cause}, {"tests", Each.Tests}};
  };
  return apb::printJSON({{"profiles", Found.Profiles},
                         {"architecture", Found.Architecture},
                         {"model", Found.Model},
                         {"widths", Found.Widths},
                         {"tests", Found.Tests},
                         {"mixes", Found.Mixes},
                         {"mixes_run", Found.MixesRun},
                         {"matrix", Found.Matrix},
                         {"bugs", listOf(Found.Bugs, ofBug)},
                         {"layouts", listOf(Found.Layouts, ofDifference)},
                         {"not_checked", listOf(Found.Gaps, OfGap)}});
}

std::string printJSON(llvm::ArrayRef<Verdict> Verdicts) {
  auto OfVerdict = [](const Verdict &Each) {
    if (!Each.Holds)
      return Json{
          {"path", Each.Path}, {"holds", nullptr}, {"cause", Each.Cause}};
    return Json{{"path", Each.Path},    {"name", Each.Test},
                {"model", Each.Model},  {"holds", *Each.Holds},
                {"race", Each.HasRace}, {"outcomes", Each.Outcomes}};
  };
  return apb::printJSON({{"tests", listOf(Verdicts, OfVerdict)}});
}

} // namespace apb::mixtest
