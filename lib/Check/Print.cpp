// The text and the JSON of `apb check`.

#include "apb/Check/Loops.h"
#include "apb/Support/JSON.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace apb::check {

using JSON = nlohmann::ordered_json;

static std::string line(const Place &Where, StringRef Level,
                        const Twine &Text) {
  std::string Start =
      Where.Line == 0
          ? "apb"
          : formatv("{0}:{1}:{2}", Where.File, Where.Line, Where.Column).str();
  return (Start + ": " + Level + ": " + Text + "\n").str();
}

static std::string counted(size_t Count, StringRef Noun) {
  return formatv("{0} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

static std::string textOf(const Problem &Own) {
  std::string Text =
      line(Own.Where, "error", Own.Message + " [" + Own.Kind + "]");
  for (const Note &Next : Own.Notes)
    Text +=
        line(Next.Where, "note",
             Next.Text + (Next.Thread.empty() ? "" : ", by " + Next.Thread));
  return Own.Hint.empty() ? Text : Text + line(Own.Where, "hint", Own.Hint);
}

static std::string textOf(const std::optional<Note> &Obstacle) {
  return Obstacle ? line(Obstacle->Where, "inconclusive", Obstacle->Text) : "";
}

std::string printText(const Outcome &Found) {
  std::string Text;
  for (const Problem &Next : Found.Problems)
    Text += textOf(Next);
  for (const Note &Next : concat<const Note>(Found.Orders, Found.Idle))
    Text += line(Next.Where, "note", Next.Text);
  Text += textOf(Found.Obstacle);
  if (!Found.Problems.empty())
    return Text + formatv("{0}, with --seed={1}\n",
                          counted(Found.Problems.size(), "error"),
                          Found.Problems.front().Seed)
                      .str();
  if (Found.Obstacle)
    return Text;
  return Text +
         formatv("no errors in {0}{1}; {2} of {3} ran in parallel\n",
                 counted(Found.Runs, "run"),
                 Found.Ordered ? ", each equal to a sequential one" : "",
                 Found.Exercised,
                 counted(Found.Exercised + Found.Idle.size(), "directive"))
             .str();
}

std::string printText(const LoopOutcome &Found) {
  std::string Text;
  std::map<WatchedLoop::Verdict, size_t> Counts;
  for (const WatchedLoop &Next : Found.Loops) {
    Text += line(Next.Where, "remark",
                 Next.describe() + " [" + Next.verdictName() + "]");
    ++Counts[Next.verdict()];
  }
  using enum WatchedLoop::Verdict;
  return Text + (Found.Crash ? textOf(*Found.Crash) : "") +
         textOf(Found.Obstacle) +
         formatv("{0} on this input: {1} independent, {2} with clauses, {3} "
                 "dependent, {4} untried\n",
                 counted(Found.Loops.size(), "loop"), Counts[Independent],
                 Counts[NeedsClauses], Counts[Dependent], Counts[Untried])
             .str();
}

static JSON toJSON(const Place &Where) {
  return Where.Line == 0 ? JSON::object()
                         : JSON{{"file", Where.File},
                                {"line", Where.Line},
                                {"column", Where.Column}};
}

static JSON toJSON(const Note &Own) {
  JSON Result = toJSON(Own.Where);
  Result["message"] = Own.Text;
  setUnlessEmpty(Result, "thread", Own.Thread);
  return Result;
}

template <typename Item> static JSON toJSON(const std::vector<Item> &Items);

static JSON toJSON(const Problem &Own) {
  JSON Result = {{"kind", Own.Kind}, {"message", Own.Message}};
  Result.update(toJSON(Own.Where));
  setUnlessEmpty(Result, "variable", Own.Variable);
  Result["notes"] = toJSON(Own.Notes);
  setUnlessEmpty(Result, "clause", Own.Clause);
  setUnlessEmpty(Result, "hint", Own.Hint);
  Result["seed"] = Own.Seed;
  return Result;
}

static JSON toJSON(const CarriedValue &Own) {
  JSON Result = {{"variable", Own.Variable},
                 {"kind", Own.name()},
                 {"source", toJSON(Own.Source)},
                 {"sink", toJSON(Own.Sink)}};
  if (Own.Is == CarriedValue::Kind::Reduction)
    Result["operator"] = Own.Operator;
  return Result;
}

static JSON toJSON(const WatchedLoop &Own) {
  JSON Result = toJSON(Own.Where);
  Result.update({{"verdict", Own.verdictName()},
                 {"message", Own.describe()},
                 {"runs", Own.Runs},
                 {"iterations", Own.Longest},
                 {"leftEarly", Own.LeftEarly},
                 {"carries", toJSON(Own.Carries)}});
  return Result;
}

template <typename Item> static JSON toJSON(const std::vector<Item> &Items) {
  JSON Result = JSON::array();
  for (const Item &Next : Items)
    Result.push_back(toJSON(Next));
  return Result;
}

static JSON headOf(const std::vector<Problem> &Problems,
                   const std::optional<Note> &Obstacle) {
  JSON Result = {{"verdict", !Problems.empty() ? "errors"
                             : Obstacle        ? "inconclusive"
                                               : "passed"},
                 {"findings", toJSON(Problems)}};
  if (Obstacle)
    Result["inconclusive"] = toJSON(*Obstacle);
  return Result;
}

std::string printJSON(const Outcome &Found) {
  JSON Result = headOf(Found.Problems, Found.Obstacle);
  Result.update({{"runs", Found.Runs},
                 {"seconds", Found.Seconds},
                 {"ndseq", Found.Ordered},
                 {"orders", toJSON(Found.Orders)},
                 {"exercised", Found.Exercised},
                 {"idle", toJSON(Found.Idle)}});
  return apb::printJSON(Result);
}

std::string printJSON(const LoopOutcome &Found) {
  JSON Result =
      headOf(Found.Crash ? std::vector{*Found.Crash} : std::vector<Problem>(),
             Found.Obstacle);
  Result["loops"] = toJSON(Found.Loops);
  return apb::printJSON(Result);
}

} // namespace apb::check
