// A report as text and as JSON.

#include "apb/Prove/Prove.h"
#include "apb/Support/JSON.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using nlohmann::ordered_json;

namespace apb::prove {

/// The text shows only the end of a longer trace.
static constexpr size_t ShownEvents = 30;

static constexpr StringLiteral PropertyNames[] = {
    "correctness", "safety",           "termination",
    "bookkeeping", "deadlock freedom", "consistency"};
static constexpr StringLiteral VerdictNames[] = {"proved", "refuted",
                                                 "not proved"};

static std::string counted(size_t Count, StringRef One, StringRef Many) {
  return utostr(Count) + " " + (Count == 1 ? One : Many).str();
}

static std::string prefix(const Location &Where, StringRef Path) {
  return (Where.Line == 0 ? Path.str()
                          : Where.File + ":" + utostr(Where.Line)) +
         ": ";
}

static void printEvents(raw_ostream &Out, ArrayRef<Event> Events,
                        StringRef Path, StringRef Joint) {
  for (const Event &Each : Events)
    Out << "  " << prefix(Each.Where, Path) << "process " << Each.Rank << Joint
        << Each.Text << "\n";
}

static void printRefutation(raw_ostream &Out, const Counterexample &Run,
                            StringRef Path) {
  Out << "A run with " << counted(Run.Processes, "process", "processes");
  if (!Run.Arguments.empty())
    Out << " and the command line '" << join(Run.Arguments, " ") << "'";
  Out << ":\n";
  if (Run.Trace.size() > ShownEvents)
    Out << "  (" << counted(Run.Trace.size() - ShownEvents, "step", "steps")
        << " before these)\n";
  if (Run.Trace.empty())
    Out << "  (no message is sent)\n";
  printEvents(Out, ArrayRef(Run.Trace).take_back(ShownEvents), Path, " ");
  Out << (Run.IsDeadlock ? "Then no process can move:\n" : "Then:\n");
  printEvents(Out, Run.Ending, Path, Run.IsDeadlock ? " " : ": ");
}

static void printGoals(raw_ostream &Out, const Report &Found, bool ListsAll) {
  for (const Goal &Each : Found.Goals)
    if (ListsAll || !Each.IsProved)
      Out << prefix(Each.Where, Found.Path)
          << (Each.IsProved ? "proved: " : "not proved: ") << Each.Text << "\n";
  for (auto [Index, Name] : enumerate(PropertyNames)) {
    size_t All = 0;
    size_t Proved = 0;
    for (const Goal &Each : Found.Goals)
      if (size_t(Each.Part) == Index) {
        ++All;
        Proved += Each.IsProved;
      }
    if (All > 0)
      Out << formatv("  {0,-17}{1,3} of {2}\n", Name, Proved,
                     counted(All, "goal", "goals"));
  }
}

std::string printText(const Report &Found, bool ListsAll) {
  std::string Text;
  raw_string_ostream Out(Text);
  for (const Remark &Each : Found.Obstacles)
    Out << prefix(Each.Where, Found.Path) << "no proof: " << Each.Text << "\n";
  if (Found.Refutation)
    printRefutation(Out, *Found.Refutation, Found.Path);
  printGoals(Out, Found, ListsAll);
  bool IsRestricted = false;
  if (Found.Answer == Verdict::Proved)
    for (const Remark &Each : Found.Assumptions) {
      Out << prefix(Each.Where, Found.Path) << "assumed: " << Each.Text << "\n";
      IsRestricted |= StringRef(Each.Text).contains("\\nprocs");
    }

  Out << Found.Path << ": " << VerdictNames[size_t(Found.Answer)];
  if (Found.Answer == Verdict::Proved)
    Out << (any_of(Found.Goals,
                   [](const Goal &Each) {
                     return Each.Part == Property::Correctness;
                   })
                ? " correct"
                : " safe")
        << ", deadlock-free and terminating for any number of processes"
        << (IsRestricted ? " that the assumptions allow" : "");
  else if (Found.Refutation && Found.Refutation->IsDeadlock)
    Out << " by a deadlock";
  Out << (Found.Used.Buffer == 0
              ? ", with no buffering"
              : ", if a channel buffers " +
                    counted(Found.Used.Buffer, "message", "messages"));
  if (Found.Answer == Verdict::NotProved && Found.RunsBegun > 0)
    Out << "; no failure in " << counted(Found.RunsBegun, "run", "runs")
        << " with up to "
        << counted(Found.Used.SearchLimit, "process", "processes") << " ("
        << Found.RunsEnded << " followed to the end)";
  Out << "\n";
  return Text;
}

static ordered_json located(const Location &Where, const std::string &Text) {
  ordered_json Object;
  setUnlessEmpty(Object, "file", Where.File);
  setUnlessEmpty(Object, "line", Where.Line);
  Object["text"] = Text;
  return Object;
}

static ordered_json toJSON(const std::vector<Remark> &Remarks) {
  ordered_json List = ordered_json::array();
  for (const Remark &Each : Remarks)
    List.push_back(located(Each.Where, Each.Text));
  return List;
}

static ordered_json toJSON(const std::vector<Event> &Events) {
  ordered_json List = ordered_json::array();
  for (const Event &Each : Events) {
    List.push_back(located(Each.Where, Each.Text));
    List.back()["rank"] = Each.Rank;
  }
  return List;
}

std::string printJSON(const Report &Found) {
  ordered_json Goals = ordered_json::array();
  for (const Goal &Each : Found.Goals) {
    Goals.push_back(located(Each.Where, Each.Text));
    Goals.back()["property"] = PropertyNames[size_t(Each.Part)].str();
    Goals.back()["proved"] = Each.IsProved;
  }
  ordered_json Document = {
      {"file", Found.Path},
      {"verdict", VerdictNames[size_t(Found.Answer)].str()},
      {"buffer", Found.Used.Buffer},
      {"assumptions", toJSON(Found.Assumptions)},
      {"obstacles", toJSON(Found.Obstacles)},
      {"goals", Goals},
      {"search", {{"begun", Found.RunsBegun}, {"ended", Found.RunsEnded}}}};
  if (const std::optional<Counterexample> &Run = Found.Refutation)
    Document["counterexample"] = {{"deadlock", Run->IsDeadlock},
                                  {"processes", Run->Processes},
                                  {"arguments", Run->Arguments},
                                  {"trace", toJSON(Run->Trace)},
                                  {"ending", toJSON(Run->Ending)}};
  return apb::printJSON(Document);
}

} // namespace apb::prove
