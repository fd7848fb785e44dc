// The Clang plugin. It parses the source again by itself, so a failure in it is
// only a warning. Only `restrictify` changes the compilation's object code.

#include "Record.h"
#include "apb/Analysis/Restrictify.h"

#include "apb/Reader/SourceReader.h"
#include "apb/Snapshot/JSON.h"
#include "apb/Support/Files.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/Stack.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace apb;
using namespace clang;
namespace path = llvm::sys::path;

namespace {

struct Settings {
  bool Annotate = false;
  bool Restrictify = false;
  Options Wanted;
};

class Consumer : public ASTConsumer {
public:
  Consumer(CompilerInstance &Compiler, Settings Chosen)
      : Compiler(Compiler), Chosen(std::move(Chosen)) {
    if (isRecording())
      Compiler.getCodeGenOpts().PassBuilderCallbacks.emplace_back(
          [All = Verdicts](llvm::PassBuilder &Builder) {
            addRecorder(Builder, All);
          });
  }

  void HandleTranslationUnit(ASTContext &) override {
    if (Compiler.getDiagnostics().hasUncompilableErrorOccurred())
      return;
    std::string Failure = "it crashed; please report that, with this file";
    llvm::CrashRecoveryContext::Enable();
    llvm::CrashRecoveryContext().RunSafelyOnThread(
        [&] { Failure = llvm::toString(run()); }, DesiredStackSize);
    // A diagnostic could become an error under -Werror.
    if (!Failure.empty())
      llvm::WithColor::warning(llvm::errs(), "apb") << Failure << '\n';
    for (const Remark &Line : *Verdicts)
      remark(Line);
  }

private:
  bool isRecording() const {
    return !Compiler.getCodeGenOpts().OptRecordFile.empty();
  }

  StringRef sourcePath() const {
    return Compiler.getFrontendOpts().Inputs.front().getFile();
  }

  /// The object's path without its extension; empty if nothing is written.
  std::string outputStem() const {
    SmallString<256> Stem(Compiler.getFrontendOpts().OutputFile);
    if (Stem == "/dev/null")
      return "";
    path::replace_extension(Stem, "");
    // For a later step, the driver names a temporary file "foo-1a2b3c".
    SmallString<256> Temporary;
    path::system_temp_directory(/*ErasedOnReboot=*/true, Temporary);
    StringRef Own = sourcePath() == "-" ? "stdin" : path::stem(sourcePath());
    path::append(Temporary, Own + "-");
    StringRef Suffix = Stem;
    if (Stem.empty() || Stem == "-" ||
        (Suffix.consume_front(Temporary) && Suffix.size() == 6 &&
         llvm::all_of(Suffix, llvm::isHexDigit)))
      return Own.str();
    return std::string(Stem);
  }

  llvm::Error run() {
    const SourceManager &Sources = Compiler.getSourceManager();
    SourceInput Input{
        sourcePath().str(),
        Sources.getBufferData(Sources.getMainFileID()).str(), "",
        std::make_shared<CompilerInvocation>(Compiler.getInvocation())};
    std::string Stem = outputStem();
    const CodeGenOptions &Remarks = Compiler.getCodeGenOpts();
    if (Chosen.Annotate || isRecording() ||
        Remarks.OptimizationRemark.patternMatches("apb") ||
        Remarks.OptimizationRemarkMissed.patternMatches("apb")) {
      Chosen.Wanted.AllReasons =
          isRecording() ||
          Remarks.OptimizationRemarkMissed.patternMatches("apb");
      llvm::Expected<Annotation> Result = annotate(Input, Chosen.Wanted);
      if (!Result)
        return Result.takeError();
      *Verdicts = remarksOf(*Result);
      if (Chosen.Annotate && !Stem.empty()) {
        StringRef Extension = path::extension(Input.Path);
        if (Extension.empty())
          Extension = Compiler.getLangOpts().CPlusPlus ? ".cpp" : ".c";
        Input.Path = (Stem + ".apb" + Extension).str();
        Input.Text = Result->annotatedText();
        if (llvm::Error Failure = writeFile(Input.Path, Input.Text))
          return Failure;
      }
    }
    if (Stem.empty())
      return llvm::Error::success();
    auto Snapshot = readSourceSnapshot(Input);
    if (!Snapshot)
      return Snapshot.takeError();
    return writeFile(Stem + ".apb.json", toJSON(*Snapshot));
  }

  SourceLocation locate(const Location &Where) const {
    OptionalFileEntryRef File =
        Compiler.getFileManager().getOptionalFileRef(Where.File);
    return File && Where.Line > 0 && Where.Column > 0
               ? Compiler.getSourceManager().translateFileLineCol(
                     *File, Where.Line, Where.Column)
               : SourceLocation();
  }

  void remark(const Remark &Line) const {
    bool Missed = Line.IsMissed;
    const CodeGenOptions &Remarks = Compiler.getCodeGenOpts();
    if (!(Missed ? Remarks.OptimizationRemarkMissed
                 : Remarks.OptimizationRemark)
             .patternMatches("apb"))
      return;
    Compiler.getDiagnostics().Report(
        locate(Line.Where),
        Missed ? diag::remark_fe_backend_optimization_remark_missed
               : diag::remark_fe_backend_optimization_remark)
        << AddFlagValue("apb") << Line.Text;
  }

  CompilerInstance &Compiler;
  Settings Chosen;
  std::shared_ptr<std::vector<Remark>> Verdicts =
      std::make_shared<std::vector<Remark>>();
};

class Action : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool parse(StringRef Argument) {
    auto [Name, Value] = Argument.split('=');
    if (Name == "annotate" || Name == "target") {
      Chosen.Annotate |= Name == "annotate";
      std::optional<Target> For = parseTarget(Value);
      Chosen.Wanted.For = For.value_or(Chosen.Wanted.For);
      return For || Argument == "annotate";
    }
    if (Name == "function" && !Value.empty()) {
      for (StringRef Function : llvm::split(Value, ','))
        Chosen.Wanted.Functions.push_back(Function.str());
      return true;
    }
    Chosen.Wanted.All |= Argument == "all";
    Chosen.Wanted.FPReassociate |= Argument == "fp-reassociate";
    Chosen.Wanted.Restructure |= Argument == "restructure";
    Chosen.Restrictify |= Argument == "restrictify";
    return llvm::is_contained(
        {"all", "fp-reassociate", "restructure", "restrictify"}, Argument);
  }

  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &Arguments) override {
    if (llvm::is_contained(Arguments, PrivateRun))
      return false;
    DiagnosticsEngine &Diagnostics = Compiler.getDiagnostics();
    for (const std::string &Argument : Arguments)
      if (!parse(Argument))
        Diagnostics.Report(Diagnostics.getCustomDiagID(
            DiagnosticsEngine::Error,
            "invalid option '-fplugin-arg-apb-%0'; the options are "
            "annotate[=TARGET], target=TARGET, all, fp-reassociate, "
            "restructure, restrictify and function=NAME, and the targets cpu, "
            "simd, gpu and acc"))
            << Argument;
    // The host's compilation has seen to the file, if this one is a device's.
    Language Kind =
        Compiler.getFrontendOpts().Inputs.front().getKind().getLanguage();
    return (Kind == Language::C || Kind == Language::CXX) &&
           !Compiler.getLangOpts().OpenMPIsTargetDevice &&
           Compiler.getFrontendOpts().ProgramAction != frontend::GeneratePCH;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    if (Chosen.Restrictify)
      Compiler.getCodeGenOpts().PassBuilderCallbacks.emplace_back(
          addRestrictify);
    return std::make_unique<Consumer>(Compiler, Chosen);
  }

  Settings Chosen;
};

} // namespace

static const FrontendPluginRegistry::Add<Action>
    Registration("apb", "Parallelize loops, and write a snapshot of them");
