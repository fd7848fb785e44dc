// Gives each loop the edits that all its versions allow.

#include "apb/Driver/Annotation.h"
#include "apb/Driver/Explanation.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FileSystem.h"
#include <map>

using namespace llvm;

namespace apb {

using Why = Reason::Kind;

/// A template gets no more copies of a loop than this.
static constexpr size_t VariantLimit = 4;

namespace {
/// One compilation of a loop.
struct Version {
  const Unit *In;
  unsigned Number;

  const LoopEntry &loop() const { return In->Loops[Number]; }
  const NestEdits &edits() const { return In->Edits[Number]; }
  bool operator<(const Version &Other) const {
    return std::pair(In, Number) < std::pair(Other.In, Other.Number);
  }
};

/// A file, with all versions of its loops.
class Combiner {
public:
  Annotation Result;
  bool IsHeader = false;
  bool IsWanted = false;
  /// Whether all compilations take `if constexpr`, and see the same types.
  bool TakesTests = true, TakesTypeNames = true;
  std::vector<unsigned> Skipped;
  /// Those of each compilation. One that includes the file has none.
  std::vector<ArrayRef<TaskPlan>> Tasks;

  void add(const Version &New) {
    const LoopEntry &Loop = New.loop();
    // A macro may make several loops at one place.
    unsigned Repeat = Loop.File
                          ? 0
                          : Repeats[{New.In, Loop.Instance, Loop.Where.File,
                                     Loop.Where.Line, Loop.Where.Column}]++;
    size_t Number =
        Loop.File ? ByOffset.try_emplace(Loop.Begin, Loops.size()).first->second
                  : ByPlace
                        .try_emplace({Loop.Where.File, Loop.Where.Line,
                                      Loop.Where.Column, Repeat},
                                     Loops.size())
                        .first->second;
    Loops.resize(std::max(Loops.size(), Number + 1));
    Loops[Number].push_back(New);
  }

  void run() {
    for (std::vector<Version> &Versions : Loops)
      if (any_of(Versions,
                 [](const Version &V) { return !V.loop().InPattern; }))
        std::erase_if(Versions,
                      [](const Version &V) { return V.loop().InPattern; });
    settleTasks();
    unsigned Done = 0;
    for (auto [Begin, Number] : ByOffset) {
      ArrayRef<Version> Versions = Loops[Number];
      if (Begin < Done ||
          none_of(
              Versions, [](const Version &V) { return V.edits().StartsHere; }))
        continue;
      for (const Version &V : Versions) {
        ArrayRef<unsigned> Spans = V.In->Verdicts[V.Number].Plan.Spans;
        Done = std::max(
            Done, V.In->Loops[Spans.empty() ? V.Number : Spans.back()].End);
      }
      settle(Versions);
    }
    // Where a function ends and the next begins, the end comes first.
    std::ranges::stable_partition(Elsewhere, [](const TextEdit &Edit) {
      return StringRef(Edit.Text).contains("end declare");
    });
    // What tasks add at a place goes around what loops add there.
    std::vector<TextEdit> Openings;
    for (const TaskPlan &Next : Result.Tasks) {
      need({.Elsewhere = Next.Elsewhere});
      for (const TextEdit &Edit : Next.Edits)
        (Edit.Offset < Next.Text.End ? Openings : Result.Edits).push_back(Edit);
    }
    Result.Edits.insert(Result.Edits.begin(), Openings.begin(), Openings.end());
    // A function with tasks may start the file.
    Result.Edits.insert(Openings.empty() ? Result.Edits.end()
                                         : Result.Edits.begin(),
                        Elsewhere.begin(), Elsewhere.end());
    stable_sort(Result.Edits, [](const TextEdit &A, const TextEdit &B) {
      return A.Offset < B.Offset;
    });
    for (ArrayRef<Version> Versions : Loops)
      addVerdicts(Versions);
  }

private:
  void settleTasks() {
    for (ArrayRef<TaskPlan> Own : Tasks)
      for (const TaskPlan &Next : Own) {
        auto IsHere = [&](const TaskPlan &Other) {
          return Other.Where.Line == Next.Where.Line &&
                 Other.Where.Column == Next.Where.Column && Other.Is == Next.Is;
        };
        if (any_of(Result.Tasks, IsHere))
          continue;
        TaskPlan &Kept = Result.Tasks.emplace_back(Next);
        if (!Next.Obstacle && !all_of(Tasks, [&](ArrayRef<TaskPlan> Others) {
              return any_of(Others, [&](const TaskPlan &Other) {
                return IsHere(Other) && Other.Edits == Next.Edits;
              });
            }))
          Kept = {Next.Is, Next.Function, Next.Where, Next.Text,
                  Reason{Why::Configurations}};
      }
  }

  static bool agree(ArrayRef<Version> Versions) {
    return all_of(Versions, [&](const Version &V) {
      return V.edits() == Versions.front().edits();
    });
  }

  StringRef testOf(const Version &V) const {
    StringRef Test = V.loop().InstanceTest;
    return TakesTests && (TakesTypeNames || !Test.contains("::")) ? Test : "";
  }

  void need(const NestEdits &Edits) {
    for (const TextEdit &Edit : Edits.Elsewhere)
      if (!is_contained(Elsewhere, Edit))
        Elsewhere.push_back(Edit);
  }

  void refuse(ArrayRef<Version> Versions, Why Cause) {
    for (const Version &V : Versions) {
      Refused[V] = Cause;
      for (unsigned Child : V.loop().Children)
        refuse(Version{V.In, Child}, Cause);
      for (unsigned Other : V.In->Verdicts[V.Number].Plan.Spans)
        refuse(Version{V.In, Other}, Cause);
    }
  }

  /// Chooses the edits of a loop and those within it.
  void settle(ArrayRef<Version> Versions) {
    const Version &First = Versions.front();
    bool IsTemplate = First.loop().InInstantiation;
    bool AllTested =
        all_of(Versions, [&](const Version &V) { return !testOf(V).empty(); });
    // Other files may instantiate a header's template in other ways.
    if (agree(Versions) && (!IsTemplate || (!AllTested && !IsHeader))) {
      append_range(Result.Edits, First.edits().Own);
      return need(First.edits());
    }
    if (!IsTemplate)
      return refuse(Versions, Why::Configurations);

    MapVector<StringRef, std::vector<Version>> ByTest;
    for (const Version &V : Versions)
      ByTest[testOf(V)].push_back(V);
    std::vector<Variant> Variants;
    for (const auto &[Test, Same] : ByTest) {
      const NestEdits &Edits = Same.front().edits();
      auto Equal = find_if(
          Variants, [&](const Variant &V) { return V.Edits == Edits.Own; });
      if (Test.empty() || !agree(Same))
        refuse(Same,
               Test.empty() ? Why::TemplateArguments : Why::Configurations);
      else if (Equal != Variants.end())
        Equal->Test = parenthesized(Equal->Test) + " || " + parenthesized(Test);
      else if (Variants.size() == VariantLimit)
        refuse(Same, Why::TooComplex);
      else if (!Edits.Own.empty())
        Variants.push_back({Test.str(), Edits.Own});
      if (!Refused.contains(Same.front()))
        need(Edits);
    }
    if (!Variants.empty())
      append_range(Result.Edits,
                   chooseVariant(Result.Original, First.loop(), Variants));
  }

  static std::string parenthesized(StringRef Test) {
    return Test.contains("&&") && !Test.contains("||") ? "(" + Test.str() + ")"
                                                       : Test.str();
  }

  /// One for each outcome that the versions have.
  void addVerdicts(ArrayRef<Version> Versions) {
    std::vector<LoopVerdict> Distinct;
    for (const Version &V : Versions) {
      LoopVerdict Verdict = V.In->Verdicts[V.Number];
      const std::vector<Reason> &Reasons = Verdict.Plan.Reasons;
      if (auto Cause = Refused.find(V);
          Cause != Refused.end() &&
          (Reasons.empty() || Reasons.front().Why == Why::OuterChosen)) {
        Verdict.Plan = LoopPlan::sequential({{Cause->second}});
        Verdict.Pragmas.clear();
      }
      auto Old = find_if(Distinct, [&](const LoopVerdict &Other) {
        return Other.Instance == Verdict.Instance ||
               (summarize(Other) == summarize(Verdict) &&
                Other.Pragmas == Verdict.Pragmas);
      });
      if (Old == Distinct.end())
        Distinct.push_back(std::move(Verdict));
    }
    if (Distinct.size() == 1)
      Distinct.front().Instance.clear();
    append_range(Result.Loops, Distinct);
  }

  /// In the order in which they were first seen.
  std::vector<std::vector<Version>> Loops;
  /// Of those that cannot be edited, and how often one compilation has each.
  std::map<std::tuple<std::string, unsigned, unsigned, unsigned>, size_t>
      ByPlace;
  std::map<
      std::tuple<const Unit *, std::string, std::string, unsigned, unsigned>,
      unsigned>
      Repeats;
  /// Of those that can be edited.
  std::map<unsigned, size_t> ByOffset;
  std::map<Version, Why> Refused;
  std::vector<TextEdit> Elsewhere;
};
} // namespace

/// Relative to the current folder, if it is in that.
static std::string shortPath(StringRef Path) {
  SmallString<256> Here;
  if (!sys::fs::real_path(".", Here))
    Path.consume_front((Here + "/").str());
  return Path.str();
}

std::vector<Annotation> combine(ArrayRef<Unit> Units) {
  MapVector<StringRef, Combiner> Files;
  auto FileOf = [&](const Unit &In, unsigned Number) -> Combiner & {
    const EditableFile &Own = In.Editable[Number];
    Combiner &File = Files[Own.RealPath.empty() ? In.Path : Own.RealPath];
    File.IsHeader |= Own.IsHeader;
    File.TakesTests &= Own.TakesIfConstexpr;
    if (File.Result.Path.empty())
      File.Skipped = Own.Skipped;
    File.TakesTypeNames &= File.Skipped == Own.Skipped;
    if (File.Result.Path.empty() ||
        (Number == 0 && In.IsWanted && !File.IsWanted)) {
      File.Result.Path = Number == 0 ? In.Path : shortPath(Own.RealPath);
      File.Result.Original = Own.Text;
      File.Result.Files = In.Files;
    }
    File.IsWanted |= In.IsWanted;
    return File;
  };
  for (const Unit &In : Units) {
    Combiner &File = FileOf(In, 0);
    append_range(File.Result.Functions, In.Functions);
    File.Tasks.emplace_back(In.Tasks);
  }
  for (const Unit &In : Units)
    for (const EditableFile &Included : drop_begin(In.Editable))
      if (auto *Known = Files.find(Included.RealPath); Known != Files.end())
        Known->second.Tasks.emplace_back();
  for (const Unit &In : Units)
    for (auto [Number, Loop] : enumerate(In.Loops))
      FileOf(In, Loop.File.value_or(0))
          .add({&In, static_cast<unsigned>(Number)});

  std::vector<Annotation> Results;
  for (auto &[Path, File] : Files)
    if (File.IsWanted) {
      File.run();
      Results.push_back(std::move(File.Result));
    }
  return Results;
}

} // namespace apb
