// From tests to verdicts.

#include "Repeat.h"
#include "apb/Report/Escape.h"
#include "apb/Support/Progress.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"
#include <deque>

using namespace llvm;

namespace apb::validate {

/// The most tests in one program.
constexpr size_t BatchSize = 32;
/// The largest team that a test asks for by number.
constexpr unsigned LargestFixedTeam = 4;

StringRef nameOf(Verdict Which) {
  switch (Which) {
  case Verdict::Verified:
    return "verified";
  case Verdict::Unsupported:
    return "unsupported";
  case Verdict::Unverified:
    return "unverified";
  case Verdict::Failed:
    return "failed";
  }
  llvm_unreachable("every verdict is handled");
}

size_t Column::count(Verdict Which) const {
  return std::ranges::count(Results, Which, &Result::Outcome);
}

std::string Column::title() const {
  return formatv("{0}, {1} thread{2}", Compiler, Threads,
                 Threads == 1 ? "" : "s");
}

/// Indices of tests that can share a program. Those for a device stay together,
/// so that a broken offload compiler costs few builds.
static std::vector<std::vector<size_t>> batchesOf(ArrayRef<Test> Tests) {
  std::vector<std::vector<size_t>> Batches;
  std::map<std::tuple<bool, bool, bool>, std::vector<size_t>> Open;
  for (auto [Index, Each] : enumerate(Tests)) {
    if (needsOwnProgram(Each.Check) || needsOwnProgram(Each.CrossCheck)) {
      Batches.push_back({Index});
      continue;
    }
    std::vector<size_t> &Batch = Open[{Each.Check.isCXX(), Each.IsOpenACC,
                                       Each.Features.contains("target")}];
    Batch.push_back(Index);
    if (Batch.size() == BatchSize)
      Batches.push_back(std::exchange(Batch, {}));
  }
  for (auto &[Kind, Batch] : Open)
    if (!Batch.empty())
      Batches.push_back(std::move(Batch));
  return Batches;
}

namespace {

/// Fills one compiler's columns.
class Examiner {
public:
  Examiner(const Harness &Parts, const Settings &How, ArrayRef<Test> Tests,
           MutableArrayRef<Column> Columns, size_t FirstColumn)
      : CC(Parts), Parts(Parts), How(How), Tests(Tests), Columns(Columns),
        FirstColumn(FirstColumn) {}

  Error setUp() {
    return CC.setUp(Columns.front().Compiler,
                    std::max(LargestFixedTeam, std::ranges::max(How.Threads)));
  }

  void examine(ArrayRef<size_t> Batch, Progress &Shown) {
    std::vector<const Case *> Cases;
    for (size_t Index : Batch)
      if (CC.accepts(Tests[Index]))
        append_values(Cases, &Tests[Index].Check, &Tests[Index].CrossCheck);
    std::map<const Case *, Built> Code;
    if (Batch.size() > 1)
      Code = CC.build(Cases);
    else
      for (const Case *Each : Cases)
        Code.merge(CC.build(Each));

    for (size_t Index : Batch) {
      const Test &Which = Tests[Index];
      std::optional<Built> Alone;
      for (auto [Offset, Into] : enumerate(Columns)) {
        Result &Found = Into.Results[Index];
        Found = judge(Which, Code, Into.Threads);
        if (Found.Outcome != Verdict::Failed)
          continue;
        if (!Alone)
          Alone = Code[&Which.Check].Program.empty()
                      ? Code[&Which.Check]
                      : CC.build(&Which.Check)[&Which.Check];
        Found.Proof =
            reproducerOf(Which, *Alone, Into.Threads, FirstColumn + Offset);
      }
      Shown.finished(Which.Name);
    }
  }

private:
  Result judge(const Test &Which, const std::map<const Case *, Built> &Code,
               unsigned Threads) const {
    if (!CC.accepts(Which))
      return {Verdict::Unsupported,
              Which.IsOpenACC ? "OpenACC is off" : "OpenMP is off"};
    const Built &Check = Code.at(&Which.Check);
    if (Check.Cause == Fault::Rejected && CC.claims(Which))
      return {Verdict::Failed, "the compiler claims " + Which.standard() +
                                   ", but rejects it: " + Check.Problem};
    if (Check.Cause == Fault::Broke)
      return {Verdict::Failed, "the compiler broke down: " + Check.Problem};
    if (Check.Program.empty())
      return {Verdict::Unsupported, "it does not build: " + Check.Problem};
    Tally Runs = repeat(Which.Check, Check, Threads, How, Until::FirstFailure);
    if (Runs.IsUnsupported)
      return {Verdict::Unsupported, Runs.Reason};
    if (Runs.Failures > 0)
      return {Verdict::Failed, Runs.Reason};

    const Built &Cross = Code.at(&Which.CrossCheck);
    if (Cross.Program.empty())
      return {Verdict::Unverified,
              "the cross-check does not build: " + Cross.Problem};
    Runs = repeat(Which.CrossCheck, Cross, Threads, How, Until::LastRepeat);
    if (Runs.IsUnsupported)
      return {Verdict::Unverified,
              "the cross-check does not run: " + Runs.Reason};
    if (Runs.Failures == 0)
      return {Verdict::Unverified, "it also passes with " + Which.Change,
              Runs.Runs};
    return {Verdict::Verified, "", Runs.Runs, Runs.Failures};
  }

  Reproducer reproducerOf(const Test &Which, const Built &Alone,
                          unsigned Threads, size_t ColumnIndex) const {
    Reproducer Made;
    std::string Stem = formatv("{0}/{1}", ColumnIndex + 1, Which.Name);
    Made.FileName = Stem + sys::path::extension(Which.Check.FileName).str();
    std::string Source = "./" + sys::path::filename(Made.FileName).str();
    std::string Program = "./" + sys::path::filename(Stem).str() + ".out";
    for (const std::string &Word : CC.commandFor(Source, Program))
      Made.Command += report::shellWord(Word) + ' ';
    Made.Command += "&& ";
    for (const auto &[Name, Value] : environmentOf(Which.Check, Threads))
      Made.Command += Name + '=' + report::shellWord(Value) + ' ';
    Made.Command += report::shellWord(Program);
    // Without arguments, the program uses the usual settings.
    if (Settings Usual;
        How.Repeats > Usual.Repeats || How.Seconds != Usual.Seconds)
      Made.Command += formatv(
          " 0 {0} {1}", std::max(How.Repeats, Usual.Repeats), How.Seconds);
    Made.Source =
        formatv("// {0} ({1}). It fails with:\n//   {2}\n\n", Which.Name,
                Which.standard(), report::printable(Made.Command))
            .str() +
        Parts.programOf(&Which.Check);
    Made.IsConfirmed =
        Alone.Program.empty()
            ? Alone.Cause != Fault::Other
            : repeat(Which.Check, Alone, Threads, How, Until::FirstFailure)
                      .Failures > 0;
    return Made;
  }

  Compiler CC;
  const Harness &Parts;
  const Settings &How;
  ArrayRef<Test> Tests;
  MutableArrayRef<Column> Columns;
  size_t FirstColumn;
};

} // namespace

Expected<Matrix> runTests(std::vector<Test> Tests, const Settings &How) {
  Expected<Harness> Parts = Harness::load(How.HarnessFolder);
  if (!Parts)
    return Parts.takeError();
  Matrix All{std::move(Tests)};
  for (const std::string &Line : How.Compilers)
    for (unsigned Threads : How.Threads)
      All.Columns.push_back(
          {Line, Threads, std::vector<Result>(All.Tests.size())});

  InterruptScope Interrupts;
  std::deque<Examiner> Examiners;
  size_t Width = How.Threads.size();
  for (size_t First = 0; First < All.Columns.size(); First += Width) {
    Examiners.emplace_back(*Parts, How, All.Tests,
                           MutableArrayRef(All.Columns).slice(First, Width),
                           First);
    if (Error Failure = Examiners.back().setUp())
      return Failure;
  }

  Progress Shown(All.Tests.size() * Examiners.size());
  DefaultThreadPool Pool(hardware_concurrency(How.Jobs));
  for (const std::vector<size_t> &Batch : batchesOf(All.Tests))
    for (Examiner &Each : Examiners)
      Pool.async([&Each, &Shown, Batch] { Each.examine(Batch, Shown); });
  Pool.wait();
  return All;
}

} // namespace apb::validate
