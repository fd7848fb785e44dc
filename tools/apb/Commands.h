// The subcommands of `apb`, and the options that they share.

#ifndef APB_TOOLS_APB_COMMANDS_H
#define APB_TOOLS_APB_COMMANDS_H

#include "apb/Frontend/SourceInput.h"
#include "apb/Judge/Compare.h"
#include "llvm/Support/CommandLine.h"
#include <cstdint>
#include <memory>
#include <optional>

namespace clang::tooling {
class CompilationDatabase;
} // namespace clang::tooling

namespace apb {

enum class ExitStatus : uint8_t {
  Done = 0,
  Finding = 1,
  BadInput = 2,
  Inconclusive = 3
};
enum class Format : uint8_t { Text, JSON, AutoParBench, SARIF };

extern llvm::cl::OptionCategory Category;
extern llvm::cl::SubCommand AnnotateCommand;
extern llvm::cl::SubCommand ExplainCommand;
extern llvm::cl::SubCommand SnapshotCommand;
extern llvm::cl::SubCommand StripCommand;
extern llvm::cl::SubCommand CompareCommand;
extern llvm::cl::SubCommand MergeCommand;
extern llvm::cl::SubCommand EvalCommand;
extern llvm::cl::SubCommand ReportCommand;
extern llvm::cl::SubCommand VerdictCommand;

/// `-o`; "-" is standard output.
extern llvm::cl::opt<std::string> OutputPath;
/// `--format`.
extern llvm::cl::opt<Format> OutputFormat;
/// `--rules`.
extern llvm::cl::opt<judge::RuleSet> ChosenRules;

/// The words after `--`, if there was one.
using CompilerFlags = std::optional<std::vector<std::string>>;

/// A subcommand whose options are all in its own file. An error from \p Run is
/// printed, and gives ExitStatus::BadInput.
struct Verb : llvm::cl::SubCommand {
  using Runner = llvm::Expected<ExitStatus> (*)(const CompilerFlags &);
  Verb(llvm::StringRef Name, llvm::StringRef Description, Runner Run);
  /// The one on the command line, or null.
  static const Verb *chosen();

  Runner Run;
};

/// \p Relative from the folder that holds `bin/apb`.
std::string installedPath(llvm::StringRef Relative);

/// Finds each source's compiler flags: after `--`, under `-p`, or the defaults.
class Sources {
public:
  /// \p Flags are the words after `--`, if there was one.
  static llvm::Expected<Sources> create(const CompilerFlags &Flags);

  /// One input for each way in which the file is compiled, and so at least one.
  /// Safe to call from several threads.
  llvm::Expected<std::vector<SourceInput>> load(llvm::StringRef Path) const;

  /// The C and C++ files of the `-p` database, sorted; empty without one.
  std::vector<std::string> allFiles() const;

private:
  std::vector<std::string> Flags;
  std::shared_ptr<clang::tooling::CompilationDatabase> Database;
};

// An error from a command is printed, and gives ExitStatus::BadInput.
llvm::Expected<ExitStatus> runAnnotate(const Sources &From);
llvm::Expected<ExitStatus> runExplain(const Sources &From);
llvm::Expected<ExitStatus> runSnapshot(const Sources &From);
llvm::Expected<ExitStatus> runStrip();
llvm::Expected<ExitStatus> runCompare(const Sources &From);
llvm::Expected<ExitStatus> runMerge(const Sources &From);
llvm::Expected<ExitStatus> runEval(const std::vector<std::string> &Flags);
llvm::Expected<ExitStatus> runReport();
llvm::Expected<ExitStatus> runVerdict();

} // namespace apb

#endif
