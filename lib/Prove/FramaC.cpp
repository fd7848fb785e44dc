#include "FramaC.h"
#include "apb/Support/Files.h"
#include "apb/Support/Process.h"
#include "apb/Support/Scratch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace apb::prove {

/// Frama-C does not preprocess a file with such a name.
static constexpr StringLiteral SourceName = "projection.i";

static constexpr StringLiteral Configuration =
#include "Provers.conf.inc"
    ;
static constexpr StringLiteral Driver =
#include "Provers.drv.inc"
    ;

namespace {
struct Pass {
  /// Its shortcut in Provers.conf.
  StringLiteral Prover;
  unsigned Steps;
};
} // namespace

/// Provers are limited by their own steps, so that a verdict does not depend on
/// the machine's speed. Each pass gets the goals that the earlier ones left.
static constexpr Pass Passes[] = {
    {"z3-matching", 6'000'000}, {"cvc4", 150'000}, {"z3", 12'000'000}};
/// The first pass for the argument about deadlock, which has many cases.
static constexpr Pass CasesPass = {"z3-matching", 30'000'000};
/// For a prover that does not count all its work.
static constexpr unsigned SecondsPerGoal = 60;
static constexpr unsigned SecondsInAll = 3600;

namespace {

/// One of Frama-C's properties.
struct Row {
  unsigned Line = 0;
  StringRef Function;
  StringRef Status;
  /// As in "Assertion 'rte,shift' (file projection.i, line 7)".
  StringRef Text;
  /// The innermost quoted word of that.
  StringRef Name;
};

class Provers {
public:
  Provers(const Projection &Projected, Report &Found)
      : Projected(Projected), Found(Found) {}
  void run();

private:
  void obstacle(const Twine &Text, unsigned Line = 0);
  std::optional<ProcessResult> start(std::vector<std::string> Words);
  std::vector<std::string> arguments() const;
  std::optional<Goal> originOf(unsigned Line) const;
  void readWarnings(StringRef Log);
  void readSmokeTests(StringRef Log);
  Row readRow(StringRef Entry, StringRef Function) const;
  void readProperties(StringRef Log);
  Goal meaningOf(const Row &Listed) const;
  void add(const Goal &New);

  const Projection &Projected;
  Report &Found;
  ScratchFolder Folder;
};

} // namespace

std::optional<Goal> Provers::originOf(unsigned Line) const {
  return Line > 0 && Line <= Projected.Source.size()
             ? Projected.Source[Line - 1].Origin
             : std::nullopt;
}

void Provers::obstacle(const Twine &Text, unsigned Line) {
  Found.Obstacles.push_back(
      {originOf(Line).value_or(Goal{}).Where, Text.str()});
}

/// Goals with the same meaning count as one.
void Provers::add(const Goal &New) {
  auto Known = find_if(Found.Goals, [&](const Goal &Old) {
    return Old.Where == New.Where && Old.Text == New.Text;
  });
  if (Known == Found.Goals.end())
    Found.Goals.push_back(New);
  else
    Known->IsProved &= New.IsProved;
}

std::optional<ProcessResult> Provers::start(std::vector<std::string> Words) {
  std::string Name = Words[0];
  Words[0] = *sys::findProgramByName(Name);
  // No setting or cache of the user's has a say.
  ProcessResult Result = runProcess(
      {Words,
       Folder.path(),
       double(SecondsInAll) * Found.Used.Effort,
       {{"WHY3CONFIG", Folder / "why3.conf"},
        {"FRAMAC_SESSION", Folder / "session"},
        {"FRAMAC_WP_CACHE", "none"},
        // Frama-C finds files through this.
        {"PWD", Folder.path()},
        // Frama-C allocates much, and is faster with a large young heap.
        {"OCAMLRUNPARAM", "s=4M,o=200"}}});
  if (Result.succeeded())
    return Result;
  size_t Known = Found.Obstacles.size();
  readWarnings(Result.Out);
  if (Known == Found.Obstacles.size())
    obstacle(Name + " " + Result.describe() + ": " +
             StringRef(Result.Err + Result.Out).trim().take_back(400));
  return std::nullopt;
}

std::vector<std::string> Provers::arguments() const {
  std::vector<std::string> Words = {
      "frama-c",
      SourceName.str(),
      "-no-autoload-plugins",
      "-load-module=wp,report",
      "-machdep=x86_64",
      "-warn-special-float=none",
      "-kernel-warn-key=parser:decimal-float=inactive",
      "-wp-warn-key=pedantic-assigns=inactive",
      "-wp-model=real",
      "-wp-rte",
      "-wp-cache=none",
      "-wp-par=" + utostr(hardware_concurrency().compute_thread_count()),
      "-wp-timeout=" + utostr(uint64_t{SecondsPerGoal} * Found.Used.Effort),
      "-wp-no-pruning",
      "-wp-smoke-timeout=1",
      "-wp-no-smoke-dead-call",
      "-wp-no-smoke-dead-code"};
  StringRef Chosen;
  auto AddPass = [&](const Pass &Next, const std::string &Properties,
                     const std::vector<std::string> &More) {
    // The list of provers lasts from one pass to the next.
    if (Chosen != Next.Prover)
      Words.push_back(
          ("-wp-prover=" + (Chosen.empty() ? "" : "-" + Chosen.str() + ",") +
           Next.Prover)
              .str());
    Chosen = Next.Prover;
    append_values(Words, "-wp",
                  "-wp-steps=" +
                      utostr(uint64_t{Next.Steps} * Found.Used.Effort));
    if (!Properties.empty())
      Words.push_back("-wp-prop=" + Properties);
    append_range(Words, More);
    Words.emplace_back("-then");
  };
  // These come first, while no definition is known to the provers.
  std::vector<std::string> Recursions;
  std::vector<std::string> Skipped;
  for (size_t Number = 1; Number <= Projected.Recursions; ++Number) {
    Recursions.push_back(RecursionName.str() + "_" + utostr(Number));
    Skipped.push_back("-" + Recursions.back());
  }
  if (!Recursions.empty())
    AddPass(Passes[0], join(Recursions, ","), {});
  AddPass(Passes[0], join(Skipped, ","),
          {"-wp-fct=apb_process", "-wp-smoke-tests"});
  Skipped.push_back("-" + SmokeName.str());
  AddPass(CasesPass, join(Skipped, ","),
          {"-wp-skip-fct=apb_process", "-wp-no-smoke-tests"});
  for (const Pass &Next : drop_begin(Passes))
    AddPass(Next, join(Skipped, ","), {});
  append_values(Words, "-report", "-report-untried", "-report-specialized");
  return Words;
}

void Provers::readWarnings(StringRef Log) {
  static const Regex Start(
      "^\\[[^]]*\\] (projection.i:([0-9]+): )?(Warning|User Error|Failure):");
  SmallVector<StringRef> Entries;
  Log.split(Entries, "\n[");
  for (StringRef Entry : Entries) {
    std::string Text = Entry.starts_with("[") ? Entry.str() : "[" + Entry.str();
    SmallVector<StringRef> Parts;
    if (!Start.match(Text, &Parts) || Entry.contains("Failed smoke-test") ||
        Entry.contains("No goal generated"))
      continue;
    unsigned Line = 0;
    Parts[2].getAsInteger(10, Line);
    SmallVector<StringRef> Words;
    SplitString(StringRef(Text).drop_front(Parts[0].size()).take_front(400),
                Words);
    obstacle("Frama-C objects to the projection: " + join(Words, " "), Line);
    return;
  }
}

void Provers::readSmokeTests(StringRef Log) {
  add({Projected.Start, Property::Consistency,
       "WP's smoke tests find no contradiction in what is assumed",
       !Log.contains("[Failed] Smoke-test")});
  if (!Log.contains("Smoke-test"))
    obstacle("Frama-C ran no smoke tests");
  static const Regex Failure(
      "projection.i:([0-9]+): Warning: Failed smoke-test");
  SmallVector<StringRef> Parts;
  for (StringRef Text : split(Log, '\n'))
    if (unsigned Line = 0;
        Failure.match(Text, &Parts) && !Parts[1].getAsInteger(10, Line))
      if (std::optional<Goal> Origin = originOf(Line))
        add({Origin->Where, Property::Consistency,
             "the loop can be reached, and its invariants are not "
             "contradictory"});
}

Goal Provers::meaningOf(const Row &Listed) const {
  std::optional<Goal> Origin = originOf(Listed.Line);
  if (!Origin) {
    if (Listed.Function == "apb_least")
      return {Projected.Start, Property::DeadlockFreedom,
              "at each place where processes wait, a least one exists"};
    if (Listed.Function == "apb_finally")
      return {Projected.Start, Property::Safety, "every message is received"};
    if (is_contained<StringRef>({"apb_witness", "apb_cases", "apb_progress"},
                                Listed.Function))
      return {
          Projected.Start, Property::DeadlockFreedom,
          "the invariants hold at the least processes and their neighbours"};
    return {Projected.Start, Property::Bookkeeping,
            "the model's own goals hold"};
  }
  auto Named = Projected.Preconditions.find(Listed.Name.str());
  if (Named != Projected.Preconditions.end()) {
    Goal Meaning = Named->second;
    Meaning.Text += " " + Origin->Text;
    if (Meaning.Where.Line == 0)
      Meaning.Where = Origin->Where;
    else
      Meaning.Text += " on line " + utostr(Origin->Where.Line);
    return Meaning;
  }
  if (!Origin->Text.empty() && !Listed.Name.starts_with("rte,") &&
      Listed.Name != "divides")
    return *Origin;
  return {Origin->Where, Property::Safety,
          StringSwitch<std::string>(Listed.Name)
              .Case("rte,signed_overflow", "no signed integer overflows")
              .Case("rte,division_by_zero", "no integer is divided by zero")
              .Case("rte,index_bound", "the index is within the array's type")
              .Case("divides", "the remainder is defined")
              .Case("rte,shift", "the shift is defined")
              .Default(("nothing is undefined (" + Listed.Name + ")").str())};
}

/// From "[ STATUS ] TEXT".
Row Provers::readRow(StringRef Entry, StringRef Function) const {
  static const Regex Quoted("'([a-z_0-9,]+)'");
  static const Regex Place("line ([0-9]+)[)][^(]*$");
  auto [Status, Text] = Entry.drop_front().split(']');
  Row Listed = {0, Function, Status.trim(), Text.trim()};
  SmallVector<StringRef> Parts;
  if (Quoted.match(Text, &Parts))
    Listed.Name = Parts[1];
  if (Place.match(Text, &Parts))
    Parts[1].getAsInteger(10, Listed.Line);
  else if (Text.contains("Lemma"))
    Listed.Line = find_if(Projected.Source,
                          [&](const Line &Each) {
                            return StringRef(Each.Text).contains(
                                ("lemma " + Listed.Name + ":").str());
                          }) -
                  Projected.Source.begin() + 1;
  return Listed;
}

/// Frama-C succeeds even if goals are left, so only its list of all properties
/// counts.
void Provers::readProperties(StringRef Log) {
  StringRef List = Log.split("\n[report] ").second.split('\n').second;
  StringRef Function;
  bool IsPending = false;
  bool HasFailure = false;
  for (StringRef Text : split(List, '\n')) {
    if (Text.starts_with("--- "))
      Function = Text.split('\'').second.split('\'').first;
    if (!Text.starts_with("["))
      continue;
    Row Listed = readRow(Text, Function);
    // The contracts of the model's steps are trusted, a precondition is a goal
    // at each call, and the others only sum up goals.
    if (Listed.Status == "Extern" || Listed.Text.starts_with("Pre-condition") ||
        Listed.Text.starts_with("Axiomatic") ||
        Listed.Text.starts_with("Default behavior") ||
        Listed.Text.starts_with("Wp_smoke"))
      continue;
    Goal Meaning = meaningOf(Listed);
    // A partial proof rests on other goals, which are listed too.
    Meaning.IsProved =
        is_contained<StringRef>({"Valid", "Partial", "Dead"}, Listed.Status);
    if (Listed.Name == SmokeName)
      Meaning.IsProved = Listed.Status == "-";
    IsPending |= Listed.Status == "Partial";
    HasFailure |= !Meaning.IsProved;
    add(Meaning);
  }
  if (!List.contains("--- Status Report Summary") ||
      !List.contains("'apb_progress'") || (IsPending && !HasFailure))
    obstacle("Frama-C's report is not complete");
}

static std::string filled(StringRef Text, StringRef Hole, StringRef Value) {
  return join(split(Text, Hole), Value);
}

void Provers::run() {
  for (auto [Name, Package] : {std::pair{"frama-c", "frama-c-base"},
                               {"why3", "why3"},
                               {"z3", "z3"},
                               {"cvc4", "cvc4"}})
    if (!sys::findProgramByName(Name))
      obstacle(Twine("the program '") + Name +
               "' is missing; on Debian, install " + Package);
  if (!Found.Obstacles.empty())
    return;
  if (Folder.path().empty())
    return obstacle("no temporary folder can be made");
  std::optional<ProcessResult> Data = start({"why3", "--print-datadir"});
  if (!Data)
    return;
  for (const auto &[Name, Text] :
       {std::pair<StringRef, std::string>{SourceName, Projected.text()},
        {"why3.conf", filled(Configuration, "$FOLDER", Folder.path())},
        {"provers.drv", filled(Driver, "$DATA", StringRef(Data->Out).trim())}})
    if (Error Failure = writeFile(Folder / Name, Text))
      return obstacle(toString(std::move(Failure)));
  std::optional<ProcessResult> Proved = start(arguments());
  if (!Proved)
    return;
  readWarnings(Proved->Out);
  readProperties(Proved->Out);
  readSmokeTests(Proved->Out);
  stable_sort(Found.Goals, [](const Goal &Left, const Goal &Right) {
    return Left.Where < Right.Where;
  });
}

void runProvers(const Projection &Projected, Report &Found) {
  Provers(Projected, Found).run();
}

} // namespace apb::prove
