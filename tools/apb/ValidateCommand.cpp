// `apb validate`.

#include "Commands.h"
#include "apb/Support/Error.h"
#include "apb/Support/Files.h"
#include "apb/Support/Process.h"
#include "apb/Validate/Reports.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace apb {

static Expected<ExitStatus> runValidate(const CompilerFlags &Flags);

static Verb
    Validate("validate",
             "Test a compiler's OpenMP, and prove that each test can fail",
             runValidate);
static const validate::Settings Usual;

namespace {
enum class MatrixFormat : uint8_t { Text, JSON, HTML, JUnit };
} // namespace

static cl::list<std::string>
    Compilers("cc", cl::desc("A compiler to test; repeat it for more"),
              cl::value_desc("'COMPILER FLAGS'"), cl::sub(Validate),
              cl::cat(Category));
static cl::list<unsigned>
    Threads("threads", cl::desc("The team sizes to test with (default 4)"),
            cl::value_desc("n,..."), cl::CommaSeparated, cl::sub(Validate),
            cl::cat(Category));
static cl::opt<MatrixFormat> ReportFormat(
    "format", cl::desc("The report's format"),
    cl::values(clEnumValN(MatrixFormat::Text, "text", "For people"),
               clEnumValN(MatrixFormat::JSON, "json", "For programs"),
               clEnumValN(MatrixFormat::HTML, "html", "One page"),
               clEnumValN(MatrixFormat::JUnit, "junit", "For CI servers")),
    cl::sub(Validate), cl::cat(Category));
static cl::list<std::string>
    Globs("only", cl::desc("Run the tests whose names fit; repeat it for more"),
          cl::value_desc("glob"), cl::sub(Validate), cl::cat(Category));
static cl::list<std::string> Features(
    "feature",
    cl::desc("Run the tests of these folders, directives, clauses or routines"),
    cl::value_desc("name,..."), cl::CommaSeparated, cl::sub(Validate),
    cl::cat(Category));
static cl::opt<std::string>
    Version("openmp", cl::desc("Run the tests of OpenMP up to this version"),
            cl::value_desc("version"), cl::sub(Validate), cl::cat(Category));
static cl::opt<bool> List("list", cl::desc("List the tests, and run none"),
                          cl::sub(Validate), cl::cat(Category));
static cl::opt<std::string>
    SuiteFolder("suite", cl::desc("Run the tests in this folder, not APB's"),
                cl::value_desc("folder"), cl::sub(Validate), cl::cat(Category));
static cl::opt<std::string> ReproducerFolder(
    "reproducers",
    cl::desc("Where failed tests are written (default apb-reproducers)"),
    cl::value_desc("folder"), cl::init("apb-reproducers"), cl::sub(Validate),
    cl::cat(Category));
static cl::opt<unsigned>
    Repeats("repeat",
            cl::desc("How often each test and cross-check runs (default 10)"),
            cl::value_desc("n"), cl::init(Usual.Repeats), cl::sub(Validate),
            cl::cat(Category));
static cl::opt<unsigned>
    Seconds("timeout", cl::desc("The limit for each run (default 10)"),
            cl::value_desc("seconds"), cl::init(Usual.Seconds),
            cl::sub(Validate), cl::cat(Category));
static cl::opt<unsigned>
    Jobs("j",
         cl::desc("How many jobs run at once (default: one for each core)"),
         cl::value_desc("n"), cl::Prefix, cl::sub(Validate), cl::cat(Category));

static Expected<std::vector<validate::Test>> chosenTests() {
  validate::Selection Wanted = {Globs, Features};
  if (Version.getNumOccurrences() > 0 &&
      (Wanted.Version.tryParse(Version) || Wanted.Version.empty()))
    return createStringError("--openmp takes a version, such as 4.5");
  Expected<std::vector<validate::Test>> All =
      validate::loadTests(SuiteFolder.getNumOccurrences() > 0
                              ? SuiteFolder
                              : installedPath("share/apb/validate/tests"));
  if (!All)
    return All.takeError();
  return validate::selectTests(std::move(*All), Wanted);
}

/// Finds what would otherwise lose the results after the run.
static Error checkOutputs() {
  StringRef Parent = sys::path::parent_path(OutputPath);
  if (sys::fs::is_directory(OutputPath) ||
      (!Parent.empty() && !sys::fs::is_directory(Parent)))
    return fileError(OutputPath, "-o needs a file in a folder that exists");
  if (ReproducerFolder.empty() || (sys::fs::exists(ReproducerFolder) &&
                                   !sys::fs::is_directory(ReproducerFolder)))
    return fileError(ReproducerFolder, "--reproducers needs a folder");
  return Error::success();
}

static std::string render(const validate::Matrix &All) {
  switch (ReportFormat.getValue()) {
  case MatrixFormat::Text:
    return validate::textReport(All, ReproducerFolder);
  case MatrixFormat::JSON:
    return validate::jsonReport(All);
  case MatrixFormat::HTML:
    return validate::htmlReport(All);
  case MatrixFormat::JUnit:
    return validate::junitReport(All);
  }
  llvm_unreachable("every format is handled");
}

static Error writeReproducers(const validate::Matrix &All) {
  for (const validate::Column &Each : All.Columns)
    for (const validate::Result &Found : Each.Results) {
      if (!Found.Proof)
        continue;
      std::string Path = ReproducerFolder + '/' + Found.Proof->FileName;
      if (std::error_code Failure =
              sys::fs::create_directories(sys::path::parent_path(Path)))
        return fileError(Path, Failure.message() +
                                   "; choose a folder with --reproducers");
      if (Error Failure = writeFile(Path, Found.Proof->Source))
        return Failure;
    }
  return Error::success();
}

static ExitStatus statusOf(const validate::Matrix &All) {
  ExitStatus Status = ExitStatus::Done;
  for (const validate::Column &Each : All.Columns) {
    if (Each.count(validate::Verdict::Failed) > 0)
      return ExitStatus::Finding;
    if (Each.count(validate::Verdict::Verified) == 0)
      Status = ExitStatus::Inconclusive;
  }
  return Status;
}

static Expected<ExitStatus> runValidate(const CompilerFlags &Flags) {
  if (Flags || (Compilers.empty() && !List))
    return createStringError("give each compiler with its flags, as in "
                             "\"apb validate --cc 'gcc -O2 -fopenmp'\"");
  if (Repeats == 0 || Seconds == 0 || is_contained(Threads, 0U))
    return createStringError(
        "--repeat, --threads and --timeout must be at least 1");
  if (List && ReportFormat != MatrixFormat::Text)
    return createStringError("--list prints text; leave out --format");
  if (Error Failure = checkOutputs())
    return Failure;
  Expected<std::vector<validate::Test>> Tests = chosenTests();
  if (!Tests)
    return Tests.takeError();
  if (List) {
    if (Error Failure = writeFile(OutputPath, validate::testList(*Tests)))
      return Failure;
    return ExitStatus::Done;
  }

  Expected<validate::Matrix> All = validate::runTests(
      std::move(*Tests),
      {installedPath("share/apb/validate"), Compilers,
       Threads.empty() ? Usual.Threads : std::vector<unsigned>(Threads),
       Repeats, Seconds, Jobs});
  if (wasInterrupted()) {
    consumeError(All.takeError());
    errs() << "apb: interrupted, so there is no report\n";
    return ExitStatus::Inconclusive;
  }
  if (!All)
    return All.takeError();
  if (Error Failure = writeFile(OutputPath, render(*All)))
    return Failure;
  if (Error Failure = writeReproducers(*All))
    return Failure;
  return statusOf(*All);
}

} // namespace apb
