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
      if (Number >= Reasons.size())
        continue;
      for (const Reason::Note &Note : Reasons[Number].Notes)
        if (Note.Where.Line != 0)
          diagnostic(Note.Where, "note", Note.Text, true);
      if (std::string Hint = Reasons[Number].hint(); !Hint.empty())
        diagnostic(Loop.Where, "hint", Hint, false);
    }
    for (const std::string &Pragma : Loop.Pragmas)
      diagnostic(Loop.Where, "note", Pragma, false);
  }

private:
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
    size_t Parallel = 0;
    for (const LoopVerdict &Loop : File.Loops) {
      Report.print(Loop);
      Parallel += Loop.Plan.Reasons.empty();
    }
    Out << formatv("{0}: {1} of {2} loops parallel\n", File.Path, Parallel,
                   File.Loops.size());
  }
  std::vector<Tally> Counts = tally(Files);
  if (!Counts.empty())
    Out << "\nloops  alone  reason\n";
  for (const Tally &Count : Counts)
    Out << formatv("{0,5}  {1,5}  {2}\n", Count.Loops, Count.Alone, Count.Name);
  return Text;
}

std::string listReasons() {
  std::string Page =
      "# Reasons\n\n"
      "Why a loop stays sequential. `apb explain --list-reasons` "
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
  JSON Summary = JSON::array();
  for (const Tally &Count : tally(Files))
    Summary.push_back({{"kind", Count.Name.str()},
                       {"loops", Count.Loops},
                       {"alone", Count.Alone}});
  return JSON{{"target", targetName(For).str()},
              {"loops", Loops},
              {"summary", Summary}}
             .dump(2, ' ', false, JSON::error_handler_t::replace) +
         "\n";
}

} // namespace apb
