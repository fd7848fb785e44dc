// The entry point of `apb`.

#include "Commands.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace apb;
using namespace llvm;

static Expected<ExitStatus> dispatch(const CompilerFlags &Flags) {
  if (const Verb *Chosen = Verb::chosen())
    return Chosen->Run(Flags);
  if (OutputFormat == Format::SARIF && !ExplainCommand)
    return createStringError("only 'explain' has --format=sarif");
  if (OutputFormat == Format::AutoParBench && !SnapshotCommand && !MergeCommand)
    return createStringError(
        "only 'snapshot' and 'merge' have --format=autoparbench");
  Expected<Sources> From = Sources::create(Flags);
  if (!From)
    return From.takeError();
  if (AnnotateCommand)
    return runAnnotate(*From);
  if (ExplainCommand)
    return runExplain(*From);
  if (SnapshotCommand)
    return runSnapshot(*From);
  if (StripCommand)
    return runStrip();
  if (CompareCommand)
    return runCompare(*From);
  if (MergeCommand)
    return runMerge(*From);
  if (EvalCommand)
    return runEval(Flags.value_or(std::vector<std::string>()));
  if (ReportCommand)
    return runReport();
  if (VerdictCommand)
    return runVerdict();
  return createStringError("no command given; see 'apb --help'");
}

int main(int Argc, const char **Argv) {
  InitLLVM Init(Argc, Argv);
  setBugReportMsg("APB crashed. Please report it, with the input file.\n");
  cl::HideUnrelatedOptions(Category);
  cl::SetVersionPrinter([](raw_ostream &Out) {
    Out << "apb " APB_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });

  const char **End = Argv + Argc;
  const char **Dashes = std::find(Argv, End, StringRef("--"));
  CompilerFlags Flags;
  if (Dashes != End)
    Flags.emplace(Dashes + 1, End);
  if (!cl::ParseCommandLineOptions(
          static_cast<int>(Dashes - Argv), Argv,
          "An automatic parallelizer for C and C++. Compiler flags follow "
          "'--'.\n",
          &errs()))
    return static_cast<int>(ExitStatus::BadInput);

  Expected<ExitStatus> Status = dispatch(Flags);
  if (Status)
    return static_cast<int>(*Status);
  handleAllErrors(Status.takeError(), [](const ErrorInfoBase &Failure) {
    WithColor::error(errs(), "apb") << Failure.message() << '\n';
  });
  return static_cast<int>(ExitStatus::BadInput);
}
