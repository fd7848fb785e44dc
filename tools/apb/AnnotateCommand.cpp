// `apb annotate` and `apb explain`.

#include "AnalysisOptions.h"
#include "Observed.h"
#include "apb/Driver/Explanation.h"
#include "apb/Driver/Fixes.h"
#include "apb/Support/Error.h"
#include "apb/Support/Files.h"
#include "apb/Support/Progress.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/ThreadPool.h"

using namespace llvm;

namespace apb {

static cl::SubCommandGroup Analyzing = {&AnnotateCommand, &ExplainCommand};

static cl::list<std::string> Paths(cl::Positional, cl::desc("FILE..."),
                                   cl::sub(Analyzing), cl::cat(Category));
static cl::opt<bool>
    Restructure("restructure",
                cl::desc("Also reorder and tile nests, with the same results"),
                cl::sub(Analyzing), cl::cat(Category));
static cl::list<std::string> Headers(
    "headers",
    cl::desc("Also work on headers in this folder (default: the current one)"),
    cl::value_desc("folder"), cl::ValueOptional, cl::sub(Analyzing),
    cl::cat(Category));
static cl::opt<unsigned>
    Jobs("j", cl::desc("Files to work on at a time (default: one per core)"),
         cl::value_desc("N"), cl::Prefix, cl::sub(Analyzing),
         cl::cat(Category));
static cl::opt<bool> InPlace("i", cl::desc("Replace each file"),
                             cl::sub(AnnotateCommand), cl::cat(Category));
static cl::opt<bool> Diff("diff", cl::desc("Print a unified diff"),
                          cl::sub(AnnotateCommand), cl::cat(Category));
static cl::opt<std::string>
    FixesPath("export-fixes",
              cl::desc("Write the edits as YAML for clang-apply-replacements"),
              cl::value_desc("file"), cl::sub(AnnotateCommand),
              cl::cat(Category));

static cl::opt<bool> ListReasons("list-reasons",
                                 cl::desc("List every kind of reason"),
                                 cl::sub(ExplainCommand), cl::cat(Category));

static cl::opt<std::string>
    Observed("observed",
             cl::desc("Note the unproved loops that this JSON report of 'check "
                      "--loops' shows as parallel"),
             cl::value_desc("file"), cl::sub(ExplainCommand),
             cl::cat(Category));

static Expected<std::vector<std::string>> chosenFiles(const Sources &From) {
  std::vector<std::string> Files = Paths;
  if (Files.empty())
    Files = From.allFiles();
  if (Files.empty())
    return createStringError(
        "no source file given; name one, or give -p BUILD-DIR");
  return Files;
}

/// A misspelled name would otherwise look like a function without parallelism.
static Error checkFunctionNames(ArrayRef<std::string> Functions,
                                ArrayRef<Annotation> Files) {
  for (const std::string &Name : Functions)
    if (none_of(Files, [&](const Annotation &File) {
          return any_of(File.Functions, [&](const std::string &Defined) {
            return namesFunction(Name, Defined);
          });
        }))
      return createStringError(
          "--function: no function '" + Name + "' is defined in " +
          (Files.size() == 1 ? Files.front().Path : "these files"));
  return Error::success();
}

static Expected<std::string> realPath(StringRef Path) {
  SmallString<256> Real;
  if (std::error_code Failure = sys::fs::real_path(Path, Real))
    return fileError(Path, Failure.message());
  return std::string(Real);
}

/// Says which headers `--headers` allows.
static Error allowHeaders(ReadOptions &How) {
  std::vector<std::string> Folders;
  for (const std::string &Folder : Headers) {
    Expected<std::string> Real = realPath(Folder.empty() ? "." : Folder);
    if (!Real)
      return Real.takeError();
    if (!sys::fs::is_directory(*Real))
      return fileError(Folder, "--headers takes a folder");
    Folders.push_back(StringRef(*Real).rtrim('/').str() + "/");
  }
  if (!Folders.empty())
    How.IsEditable = [Folders](StringRef Path) {
      return any_of(Folders,
                    [&](StringRef Folder) { return Path.starts_with(Folder); });
    };
  return Error::success();
}

/// Adds the database's other files, any of which may include a header.
static void addIncluders(const Sources &From, std::vector<std::string> &Files) {
  StringSet<> Named;
  for (const std::string &File : Files)
    Named.insert(expectedToOptional(realPath(File)).value_or(File));
  for (std::string &File : From.allFiles())
    if (!Named.contains(expectedToOptional(realPath(File)).value_or(File)))
      Files.push_back(std::move(File));
}

static Expected<std::vector<Unit>> analyzeFile(const Sources &From,
                                               StringRef Path,
                                               const Options &Wanted,
                                               const ReadOptions &How) {
  Expected<std::vector<SourceInput>> Inputs = From.load(Path);
  if (!Inputs)
    return Inputs.takeError();
  std::vector<Unit> Units;
  for (const SourceInput &Input : *Inputs) {
    Expected<Unit> One = analyze(Input, Wanted, How);
    if (!One)
      return One.takeError();
    Units.push_back(std::move(*One));
  }
  return Units;
}

/// Fails if any file does, with the errors of all.
static Expected<std::vector<Annotation>>
annotateAll(const Sources &From, std::vector<std::string> Files,
            Options Wanted) {
  Wanted.Restructure = Restructure;
  Program Others(
      From.allFiles(), [&](StringRef Path) { return From.load(Path); },
      definesOpenMP(Wanted.For));
  ReadOptions How{.Others = From.allFiles().size() > 1 ? &Others : nullptr};
  if (Error Failure = allowHeaders(How))
    return std::move(Failure);
  size_t Named = Files.size();
  if (How.IsEditable)
    addIncluders(From, Files);

  std::vector<std::optional<Expected<std::vector<Unit>>>> Outcomes(
      Files.size());
  {
    Progress Meter(Files.size());
    auto Work = [&](size_t Number) {
      Outcomes[Number].emplace(analyzeFile(From, Files[Number], Wanted, How));
      Meter.finished(Files[Number]);
    };
    DefaultThreadPool Pool(hardware_concurrency(Jobs));
    for (size_t Number = 0; Number < Files.size(); ++Number)
      Pool.async(Work, Number);
    Pool.wait();
  }

  std::vector<Unit> Units;
  Error Failures = Error::success();
  for (auto [Number, Outcome] : enumerate(Outcomes))
    if (Outcome && *Outcome)
      for (Unit &One : **Outcome)
        Units.emplace_back(std::move(One)).IsWanted = Number < Named;
    else if (Outcome)
      Failures = joinErrors(std::move(Failures), Outcome->takeError());
  if (Failures)
    return std::move(Failures);
  std::vector<Annotation> Results = combine(Units);
  if (Error Unknown = checkFunctionNames(Wanted.Functions, Results))
    return std::move(Unknown);
  return Results;
}

static Expected<ExitStatus> finish(Error Outcome) {
  if (Outcome)
    return std::move(Outcome);
  return ExitStatus::Done;
}

Expected<ExitStatus> runAnnotate(const Sources &From) {
  if (InPlace && (Diff || OutputPath.getNumOccurrences() > 0))
    return createStringError("-i cannot be combined with -o or --diff");
  bool Exports = FixesPath.getNumOccurrences() > 0;
  if (Exports && (InPlace || Diff || OutputPath.getNumOccurrences() > 0))
    return createStringError(
        "--export-fixes cannot be combined with -i, -o or --diff");
  Expected<std::vector<std::string>> Files = chosenFiles(From);
  if (!Files)
    return Files.takeError();
  if (Files->size() > 1 && !InPlace && !Diff && !Exports)
    return createStringError(
        "several files need -i or --diff, or --export-fixes");
  if (!Headers.empty() && !InPlace && !Diff && !Exports)
    return createStringError("--headers needs -i or --diff, or --export-fixes");
  Expected<Options> Wanted = chosenOptions();
  if (!Wanted)
    return Wanted.takeError();
  Expected<std::vector<Annotation>> Results =
      annotateAll(From, *Files, *Wanted);
  if (!Results)
    return Results.takeError();
  if (Exports)
    return finish(writeFile(FixesPath, exportFixes(*Results)));

  std::string Output;
  for (const Annotation &File : *Results) {
    if (!InPlace)
      Output += Diff ? unifiedDiff(File.Path, File.Original, File.Edits)
                     : File.annotatedText();
    else if (!File.Edits.empty())
      if (Error Failure = writeFile(File.Path, File.annotatedText()))
        return std::move(Failure);
  }
  return finish(writeFile(OutputPath, Output));
}

Expected<ExitStatus> runExplain(const Sources &From) {
  if (ListReasons)
    return finish(writeFile(OutputPath, listReasons()));
  Expected<std::vector<std::string>> Files = chosenFiles(From);
  if (!Files)
    return Files.takeError();
  Expected<Options> Wanted = chosenOptions();
  if (!Wanted)
    return Wanted.takeError();
  Wanted->AllReasons = true;
  Expected<std::vector<Annotation>> Results =
      annotateAll(From, *Files, *Wanted);
  if (!Results)
    return Results.takeError();
  if (!Observed.empty())
    if (Error Failure = addObservations(Observed, *Results))
      return std::move(Failure);
  return finish(writeFile(OutputPath, OutputFormat == Format::JSON
                                          ? explainAsJSON(*Results, Wanted->For)
                                      : OutputFormat == Format::SARIF
                                          ? explainAsSARIF(*Results)
                                          : explainAsText(*Results)));
}

} // namespace apb
