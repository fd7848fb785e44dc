#include "Commands.h"
#include "apb/Support/Error.h"
#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace clang::tooling;

namespace apb {

cl::OptionCategory Category("Options");
cl::SubCommand AnnotateCommand("annotate",
                               "Add OpenMP or OpenACC directives to sources");
cl::SubCommand ExplainCommand("explain",
                              "Give each loop's verdict, and the reason");
cl::SubCommand SnapshotCommand("snapshot",
                               "Describe the loops of an annotated source");
cl::SubCommand StripCommand("strip", "Remove OpenMP and OpenACC directives");
cl::SubCommand
    CompareCommand("compare",
                   "Classify a candidate's loops against a reference");
cl::SubCommand MergeCommand("merge",
                            "Join several snapshots into one reference");
cl::SubCommand EvalCommand("eval",
                           "Run parallelizers over a collection, and report");
cl::SubCommand ReportCommand("report", "Merge stored results, and report");
cl::SubCommand VerdictCommand("verdict", "Record a verdict on a warning");

cl::opt<std::string> OutputPath("o", cl::desc("Write to this file"),
                                cl::value_desc("file"), cl::init("-"),
                                cl::sub(cl::SubCommand::getAll()),
                                cl::cat(Category));
cl::opt<Format> OutputFormat(
    "format", cl::desc("The report's format"),
    cl::values(clEnumValN(Format::Text, "text", "For people"),
               clEnumValN(Format::JSON, "json", "For programs"),
               clEnumValN(Format::AutoParBench, "autoparbench",
                          "AutoParBench's JSON (for snapshots)"),
               clEnumValN(Format::SARIF, "sarif",
                          "For code hosts and editors (for explain)")),
    cl::sub(ExplainCommand), cl::sub(SnapshotCommand), cl::sub(CompareCommand),
    cl::sub(MergeCommand), cl::cat(Category));
cl::opt<judge::RuleSet> ChosenRules(
    "rules", cl::desc("How loops are classified"),
    cl::values(clEnumValN(judge::RuleSet::APB, "apb",
                          "By whether the result can change"),
               clEnumValN(judge::RuleSet::AutoParBench, "autoparbench",
                          "As AutoParBench's checker does")),
    cl::sub(CompareCommand), cl::sub(EvalCommand), cl::cat(Category));
static cl::opt<std::string>
    BuildPath("p", cl::desc("The folder that holds compile_commands.json"),
              cl::value_desc("build-dir"), cl::sub(cl::SubCommand::getAll()),
              cl::cat(Category));

static std::vector<const Verb *> Verbs;

Verb::Verb(StringRef Name, StringRef Description, Runner Run)
    : SubCommand(Name, Description), Run(Run) {
  Verbs.push_back(this);
}

const Verb *Verb::chosen() {
  auto Found = find_if(Verbs, [](const Verb *Next) { return bool(*Next); });
  return Found == Verbs.end() ? nullptr : *Found;
}

std::string installedPath(StringRef Relative) {
  std::string Program = sys::fs::getMainExecutable("apb", &Verbs);
  return (sys::path::parent_path(sys::path::parent_path(Program)) + "/" +
          Relative)
      .str();
}

Expected<Sources> Sources::create(const CompilerFlags &Flags) {
  Sources Result;
  Result.Flags = Flags.value_or(std::vector<std::string>());
  if (BuildPath.empty())
    return Result;
  SmallString<256> Path(BuildPath);
  if (sys::fs::is_directory(Path))
    sys::path::append(Path, "compile_commands.json");
  std::string Cause;
  std::unique_ptr<CompilationDatabase> Database =
      JSONCompilationDatabase::loadFromFile(Path, Cause,
                                            JSONCommandLineSyntax::Gnu);
  if (!Database)
    return fileError(
        Path, Cause +
                  "; -p takes a build folder with compile_commands.json, which "
                  "CMake writes under -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  Result.Database = inferTargetAndDriverMode(expandResponseFiles(
      std::move(Database), vfs::createPhysicalFileSystem()));
  return Result;
}

/// A database may be for GCC, which has flags of its own.
static void dropUnknownFlags(std::vector<std::string> &CommandLine) {
  std::vector<const char *> Words;
  for (const std::string &Word : drop_begin(CommandLine))
    Words.push_back(Word.c_str());
  unsigned Missing = 0;
  opt::InputArgList Parsed = clang::getDriverOptTable().ParseArgs(
      Words, Missing, Missing, opt::Visibility(clang::options::ClangOption));
  SmallVector<unsigned> Unknown;
  for (const opt::Arg *Flag : Parsed.filtered(clang::options::OPT_UNKNOWN))
    Unknown.push_back(Flag->getIndex() + 1);
  for (unsigned Index : reverse(Unknown))
    CommandLine.erase(CommandLine.begin() + Index);
}

Expected<std::vector<SourceInput>> Sources::load(StringRef Path) const {
  std::vector<CompileCommand> Commands(1);
  Commands.front().CommandLine = {"clang", "--", Path.str()};
  if (Database) {
    SmallString<256> Absolute(Path);
    std::ignore = sys::fs::make_absolute(Absolute);
    sys::path::remove_dots(Absolute, /*remove_dot_dot=*/true);
    Commands = Database->getCompileCommands(Absolute);
    if (Commands.empty())
      return fileError(Path, "not in the compilation database of " + BuildPath);
  }
  std::vector<SourceInput> Inputs;
  for (CompileCommand &Command : Commands) {
    dropUnknownFlags(Command.CommandLine);
    Command.CommandLine.insert(find(Command.CommandLine, "--"), Flags.begin(),
                               Flags.end());
    Expected<SourceInput> Input =
        loadSource(Path, Command.CommandLine, Command.Directory);
    if (!Input)
      return Input.takeError();
    Inputs.push_back(std::move(*Input));
  }
  return Inputs;
}

std::vector<std::string> Sources::allFiles() const {
  if (!Database)
    return {};
  std::vector<std::string> Files = Database->getAllFiles();
  erase_if(Files, [](const std::string &File) {
    namespace types = clang::driver::types;
    types::ID Type =
        types::lookupTypeForExtension(sys::path::extension(File).substr(1));
    return Type != types::TY_C && Type != types::TY_CXX;
  });
  sort(Files);
  return Files;
}

} // namespace apb
