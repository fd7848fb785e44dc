// An execution as a graph, without the edges that others imply.

#include "Mix.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace apb::mixtest {

static std::string labelOf(const Test &Of, const Event &Each) {
  static constexpr std::pair<unsigned, StringLiteral> OfAccesses[] = {
      {Acquire, "acquire"}, {Release, "release"},     {SeqCst, "RCsc"},
      {Locked, "atomic"},   {Exclusive, "exclusive"}, {NoReturn, "no-return"}};
  static constexpr std::pair<unsigned, StringLiteral> OfFences[] = {
      {OrdersAll, "full"}, {OrdersRR, "R-R"}, {OrdersRW, "R-W"},
      {OrdersWR, "W-R"},   {OrdersWW, "W-W"}, {InstructionBarrier, "isb"}};
  bool IsFence = Each.Of->Is == Direction::Fence;
  std::string Label = IsFence ? "fence"
                              : (Each.Of->Is == Direction::Read ? "R " : "W ") +
                                    Of.nameOf(Each.Address) + "=" +
                                    printValue(Each.Data);
  unsigned Left = Each.Of->Tags;
  for (const auto &[Tags, Word] : IsFence ? OfFences : OfAccesses)
    if ((Left & Tags) == Tags) {
      Label += " " + Word.str();
      Left &= ~Tags;
    }
  return Label;
}

Graph drawExecution(const Test &Of, const Execution &X) {
  Graph Result;
  for (const Event &Each : X.Events)
    Result.Nodes.push_back({Each.Thread, labelOf(Of, Each)});
  auto Draw = [&](const Relation &Edges, const char *Name) {
    for (unsigned From = 0; From < X.Events.size(); ++From)
      for (unsigned To : Edges[From])
        Result.Edges.push_back({From, To, Name});
  };
  Draw(X.Po - X.Po * X.Po, "po");
  Draw(X.Rmw, "rmw");
  Draw(X.Rf, "rf");
  Draw(X.Co - X.Co * X.Co, "co");
  Draw(X.Fr - X.Fr * X.Co - X.Rmw, "fr");
  return Result;
}

} // namespace apb::mixtest
