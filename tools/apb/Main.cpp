// The entry point of `apb`.

#include "CCCommand.h"
#include "Help.h"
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

/// Takes the words after `--` out of \p Words.
static CompilerFlags splitOffFlags(std::vector<std::string> &Words) {
  auto Dashes = find(Words, "--");
  if (Dashes == Words.end())
    return std::nullopt;
  std::vector<std::string> Flags(Dashes + 1, Words.end());
  Words.erase(Dashes, Words.end());
  return Flags;
}

static Expected<ExitStatus> run(std::vector<std::string> Words) {
  if (Words.size() > 1 && Words[1] == "help") {
    Words.erase(Words.begin() + 1);
    Words.emplace_back("--help");
  }
  Expected<cl::SubCommand *> Command = findCommand(
      Words.size() < 2 || Words[1].starts_with('-') ? "" : Words[1]);
  if (!Command)
    return Command.takeError();
  CompilerFlags Flags = (*Command)->getName() == "cc" ? splitOffCompiler(Words)
                                                      : splitOffFlags(Words);
  if (is_contained(Words, "--help") || is_contained(Words, "-h")) {
    printHelp(**Command);
    return ExitStatus::Done;
  }
  if (is_contained(Words, "--version")) {
    outs() << "apb " APB_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
    return ExitStatus::Done;
  }
  if (Error Failure = parseOptions(**Command, Words))
    return Failure;
  return dispatch(Flags);
}

int main(int Argc, const char **Argv) {
  InitLLVM Init(Argc, Argv);
  setBugReportMsg("APB crashed. Please report it, with the input file.\n");
  pruneOptions();
  Expected<ExitStatus> Status = run({Argv, Argv + Argc});
  if (Status)
    return static_cast<int>(*Status);
  handleAllErrors(Status.takeError(), [](const ErrorInfoBase &Failure) {
    WithColor::error(errs(), "apb") << Failure.message() << '\n';
    if (StringRef(Failure.message()).contains("' file not found"))
      WithColor::note(errs(), "apb")
          << "give the flags that you build with, as in '-- -Iinclude', or -p "
             "BUILD-DIR\n";
  });
  return static_cast<int>(ExitStatus::BadInput);
}
