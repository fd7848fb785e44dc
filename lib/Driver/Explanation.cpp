#include "apb/Driver/Explanation.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>
#include <nlohmann/json.hpp>

using namespace llvm;
using JSON = nlohmann::ordered_json;

namespace apb {

static std::string guardOf(const Directive &D) {
  std::vector<std::string> Tests = D.Precondition;
  append_range(Tests, D.IfClause);
  for (const Directive::Stage &Next : D.Stages)
    append_range(Tests, Next.Tests);
  std::erase(Tests, "1");
  return join(Tests, " && ");
}

std::vector<std::string> summarize(const LoopVerdict &Loop) {
  if (Loop.Plan.Collapsed)
    return {"loop is parallel, collapsed into the enclosing loop"};
  if (Loop.Plan.Absorbed)
    return {"loop is restructured with the enclosing loop"};
  if (const std::optional<Directive> &D = Loop.Plan.Annotation) {
    std::string Guard = guardOf(*D);
    return {(D->Replacement.empty() ? "loop is parallel"
                                    : "loop is restructured by " +
                                          join(D->Transformations, ", ")) +
            (Guard.empty() ? "" : " if " + Guard)};
  }
  std::vector<std::string> Lines;
  Lines.reserve(Loop.Plan.Reasons.size());
  for (const Reason &Why : Loop.Plan.Reasons)
    Lines.push_back(formatv("loop stays sequential: {0} [{1}]", Why.sentence(),
                            Why.name()));
  if (const std::optional<Directive> &D = Loop.Plan.Region;
      D && !guardOf(*D).empty())
    Lines.push_back("its parallel loops share one region if " + guardOf(*D));
  return Lines;
}

std::string summarize(const TaskPlan &Tasks) {
  std::string Calls =
      Tasks.Is == TaskPlan::Kind::Recursion
          ? "the recursive calls of '" + Tasks.Function + "'"
      : Tasks.Is == TaskPlan::Kind::Nest
          ? "the calls in this loop"
          : std::to_string(Tasks.Calls.size()) + " calls from here on";
  if (Tasks.Obstacle)
    return formatv("{0} are not tasks: {1} [{2}]", Calls,
                   Tasks.Obstacle->sentence(), Tasks.Obstacle->name());
  return Calls + " are tasks" +
         (Tasks.Guard.empty() ? "" : " if " + Tasks.Guard);
}

std::string summarize(const Annotation &File) {
  size_t Tasks =
      count_if(File.Tasks, [](const TaskPlan &Next) { return !Next.Obstacle; });
  return formatv("{0} of {1} loops parallel{2}",
                 count_if(File.Loops,
                          [](const LoopVerdict &Loop) {
                            return Loop.Plan.Reasons.empty();
                          }),
                 File.Loops.size(),
                 Tasks == 0 ? ""
                            : formatv(", tasks in {0} place{1}", Tasks,
                                      Tasks == 1 ? "" : "s")
                                  .str());
}

namespace {
/// How many loops have a reason, and how many have no other.
struct Tally {
  StringRef Name;
  size_t Loops = 0, Alone = 0;
};
} // namespace

/// The most frequent comes first.
static std::vector<Tally> tally(ArrayRef<Annotation> Files) {
  std::map<StringRef, Tally> ByName;
  for (const Annotation &File : Files)
    for (const LoopVerdict &Loop : File.Loops) {
      SmallSetVector<StringRef, 4> Names;
      for (const Reason &Why : Loop.Plan.Reasons)
        Names.insert(Why.name());
      for (StringRef Name : Names) {
        Tally &Count = ByName.try_emplace(Name, Tally{Name}).first->second;
        ++Count.Loops;
        Count.Alone += Names.size() == 1;
      }
    }
  auto Counts = to_vector_of<Tally>(make_second_range(ByName));
  stable_sort(Counts,
              [](const Tally &A, const Tally &B) { return A.Loops > B.Loops; });
  return {Counts.begin(), Counts.end()};
}

namespace {
class TextReport {
public:
  TextReport(const Annotation &File, raw_ostream &Out) : File(File), Out(Out) {}

  void print(const LoopVerdict &Loop) {
    std::vector<std::string> Summary = summarize(Loop);
    const std::vector<Reason> &Reasons = Loop.Plan.Reasons;
    for (auto [Number, Line] : enumerate(Summary)) {
      diagnostic(Loop.Where, "remark",
                 Loop.Instance.empty() ? Line
                                       : "in '" + Loop.Instance + "', " + Line,
                 Number == 0);
      if (Number < Reasons.size())
        details(Reasons[Number], Loop.Where);
    }
    for (const std::string &Pragma : Loop.Pragmas)
      diagnostic(Loop.Where, "note", Pragma, false);
  }

  void print(const TaskPlan &Tasks) {
    diagnostic(Tasks.Where, "remark", summarize(Tasks), true);
    if (Tasks.Obstacle)
      details(*Tasks.Obstacle, Tasks.Where);
    for (const std::string &Pragma : Tasks.Pragmas)
      diagnostic(Tasks.Where, "note", Pragma, false);
  }

private:
  void details(const Reason &Why, const Location &Where) {
    for (const Reason::Note &Note : Why.Notes)
      if (Note.Where.Line != 0)
        diagnostic(Note.Where, "note", Note.Text, true);
    if (std::string Hint = Why.hint(); !Hint.empty())
      diagnostic(Where, "hint", Hint, false);
  }

  std::optional<StringRef> sourceLine(const Location &Where) {
    auto Text = File.Files.find(Where.File);
    if (Text == File.Files.end())
      return std::nullopt;
    auto [Entry, IsNew] = Lines.try_emplace(Where.File);
    if (IsNew)
      StringRef(Text->second).split(Entry->second, '\n');
    if (Where.Line == 0 || Where.Line > Entry->second.size())
      return std::nullopt;
    return Entry->second[Where.Line - 1].rtrim('\r');
  }

  void diagnostic(const Location &Where, StringRef Level, StringRef Message,
                  bool WithSource) {
    Out << formatv("{0}:{1}:{2}: {3}: {4}\n", Where.File, Where.Line,
                   Where.Column, Level, Message);
    std::optional<StringRef> Line =
        WithSource ? sourceLine(Where) : std::nullopt;
    if (!Line)
      return;
    Out << formatv("{0,5} | {1}\n      | ", Where.Line, *Line);
    for (char C : Line->take_front(std::max(Where.Column, 1U) - 1))
      Out << (C == '\t' ? '\t' : ' ');
    Out << "^\n";
  }

  const Annotation &File;
  raw_ostream &Out;
  StringMap<SmallVector<StringRef, 0>> Lines;
};
} // namespace

std::string explainAsText(ArrayRef<Annotation> Files) {
  std::string Text;
  raw_string_ostream Out(Text);
  for (const Annotation &File : Files) {
    TextReport Report(File, Out);
    for (const LoopVerdict &Loop : File.Loops)
      Report.print(Loop);
    for (const TaskPlan &Tasks : File.Tasks)
      Report.print(Tasks);
    Out << File.Path << ": " << summarize(File) << '\n';
  }
  std::vector<Tally> Counts = tally(Files);
  if (!Counts.empty())
    Out << "\nloops  alone  reason\n";
  for (const Tally &Count : Counts)
    Out << formatv("{0,5}  {1,5}  {2}\n", Count.Loops, Count.Alone, Count.Name);
  return Text;
}

std::string listReasons() {
  std::string Page = "# Reasons\n\n"
                     "Why a loop stays sequential, or calls are not tasks. "
                     "`apb explain --list-reasons` "
                     "prints this page.\n\n"
                     "| name | reason | hint |\n|---|---|---|\n";
  for (const Reason &Why : allReasons())
    Page += formatv("| `{0}` | {1} | {2} |\n", Why.name(), Why.sentence(),
                    Why.hint());
  return Page;
}

static JSON toJSON(const Location &Where) {
  return {{"file", Where.File}, {"line", Where.Line}, {"column", Where.Column}};
}

static JSON toJSON(const Reason &Why) {
  JSON Notes = JSON::array();
  for (const Reason::Note &Note : Why.Notes) {
    Notes.push_back(toJSON(Note.Where));
    Notes.back()["message"] = Note.Text;
  }
  return {{"kind", Why.name().str()},
          {"message", Why.sentence()},
          {"hint", Why.hint()},
          {"notes", Notes}};
}

static JSON toJSON(const TaskPlan &Tasks) {
  JSON Entry = toJSON(Tasks.Where);
  Entry["function"] = Tasks.Function;
  Entry["kind"] = Tasks.kindName().str();
  Entry["verdict"] = Tasks.Obstacle ? "sequential" : "parallel";
  Entry["directives"] = Tasks.Pragmas;
  Entry["guard"] = Tasks.Guard;
  Entry["reasons"] =
      Tasks.Obstacle ? JSON::array({toJSON(*Tasks.Obstacle)}) : JSON::array();
  return Entry;
}

std::string explainAsJSON(ArrayRef<Annotation> Files, Target For) {
  JSON Loops = JSON::array();
  for (const Annotation &File : Files)
    for (const LoopVerdict &Loop : File.Loops) {
      const LoopPlan &Plan = Loop.Plan;
      JSON Entry = toJSON(Loop.Where);
      Entry["function"] = Loop.Function;
      Entry["instantiation"] = Loop.Instance;
      Entry["verdict"] = Plan.isRestructured()  ? "restructured"
                         : Plan.Reasons.empty() ? "parallel"
                                                : "sequential";
      Entry["transformations"] =
          Plan.Annotation ? Plan.Annotation->Transformations : Code();
      Entry["collapsed"] = Plan.Collapsed;
      Entry["directives"] = Loop.Pragmas;
      Entry["guard"] = Plan.Annotation ? guardOf(*Plan.Annotation) : "";
      Entry["assumptions"] = Plan.Assumes;
      Entry["reasons"] = JSON::array();
      for (const Reason &Why : Plan.Reasons)
        Entry["reasons"].push_back(toJSON(Why));
      Loops.push_back(std::move(Entry));
    }
  JSON Tasks = JSON::array();
  for (const Annotation &File : Files)
    for (const TaskPlan &Next : File.Tasks)
      Tasks.push_back(toJSON(Next));
  JSON Summary = JSON::array();
  for (const Tally &Count : tally(Files))
    Summary.push_back({{"kind", Count.Name.str()},
                       {"loops", Count.Loops},
                       {"alone", Count.Alone}});
  return JSON{{"target", targetName(For).str()},
              {"loops", Loops},
              {"tasks", Tasks},
              {"summary", Summary}}
             .dump(2, ' ', false, JSON::error_handler_t::replace) +
         "\n";
}

} // namespace apb
