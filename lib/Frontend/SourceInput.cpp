#include "apb/Frontend/SourceInput.h"
#include "apb/Support/Error.h"
#include "apb/Support/Files.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Tooling/ArgumentsAdjusters.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
using namespace llvm;

namespace apb {

/// A file system with a working directory of its own, so that files with
/// different directories can be parsed at the same time.
static IntrusiveRefCntPtr<vfs::FileSystem> fileSystemAt(StringRef Directory) {
  IntrusiveRefCntPtr<vfs::FileSystem> Files = vfs::createPhysicalFileSystem();
  if (!Directory.empty())
    std::ignore = Files->setCurrentWorkingDirectory(Directory);
  return Files;
}

static Error withDiagnostics(StringRef Path, StringRef Cause,
                             StringRef Diagnostics) {
  return fileError(Path, Cause + "\n" + Diagnostics.rtrim());
}

Expected<SourceInput> loadSource(StringRef Path,
                                 ArrayRef<std::string> CommandLine,
                                 StringRef Directory) {
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();

  if (const char *Encoding = SrcMgr::ContentCache::getInvalidBOM(*Text))
    return fileError(Path, Twine("it is in ") + Encoding +
                               ", which Clang does not read");

  tooling::CommandLineArguments Words = CommandLine.vec();
  for (const tooling::ArgumentsAdjuster &Adjuster :
       {tooling::getClangStripOutputAdjuster(),
        tooling::getClangSyntaxOnlyAdjuster(),
        tooling::getClangStripDependencyFileAdjuster(),
        tooling::getInsertArgumentAdjuster(
            {"-w", "-resource-dir=" APB_CLANG_RESOURCE_DIR},
            tooling::ArgumentInsertPosition::BEGIN)})
    Words = Adjuster(Words, Path);
  std::vector<const char *> Arguments;
  for (const std::string &Word : Words)
    Arguments.push_back(Word.c_str());

  std::string Diagnostics;
  raw_string_ostream Out(Diagnostics);
  DiagnosticOptions Style;
  Style.IgnoreWarnings = true;
  TextDiagnosticPrinter Printer(Out, Style);
  CreateInvocationOptions Options;
  Options.VFS = fileSystemAt(Directory);
  Options.Diags = CompilerInstance::createDiagnostics(
      *Options.VFS, Style, &Printer, /*ShouldOwnClient=*/false);
  std::shared_ptr<CompilerInvocation> Invocation =
      createInvocation(Arguments, Options);
  if (!Invocation || Options.Diags->hasErrorOccurred())
    return withDiagnostics(
        Path, "not a C or C++ source, or its compiler flags are wrong",
        Diagnostics);
  Language Kind =
      Invocation->getFrontendOpts().Inputs.front().getKind().getLanguage();
  if (Kind != Language::C && Kind != Language::CXX)
    return fileError(Path, "not a C or C++ source");
  return SourceInput{Path.str(), std::move(*Text), Directory.str(),
                     std::move(Invocation)};
}

/// Removes every option that makes a run print or write something.
static void silence(CompilerInvocation &Invocation) {
  FrontendOptions &Frontend = Invocation.getFrontendOpts();
  Frontend.ProgramAction = frontend::ParseSyntaxOnly;
  Frontend.OutputFile.clear();
  Frontend.StatsFile.clear();
  Frontend.AddPluginActions.clear();
  // A loaded plugin joins every run in the process, unless this turns it away.
  Frontend.PluginArgs["apb"] = {PrivateRun.str()};
  Frontend.DisableFree = false;
  Frontend.ShowStats = false;
  Invocation.getDependencyOutputOpts() = DependencyOutputOptions();
  DiagnosticOptions &Diagnostics = Invocation.getDiagnosticOpts();
  Diagnostics.IgnoreWarnings = true;
  Diagnostics.VerifyDiagnostics = false;
  Diagnostics.DiagnosticLogFile.clear();
  Diagnostics.DiagnosticSerializationFile.clear();
  Invocation.getHeaderSearchOpts().Verbose = false;
  Invocation.getCodeGenOpts().TimePasses = false;
}

/// A precompiled header fits only the options that it was made with, and hides
/// its macros and pragmas. Its source does neither.
static void includeHeaderSource(CompilerInstance &Compiler) {
  PreprocessorOptions &Options = Compiler.getPreprocessorOpts();
  if (Options.ImplicitPCHInclude.empty())
    return;
  Compiler.createFileManager();
  std::string Header = ASTReader::getOriginalSourceFile(
      std::exchange(Options.ImplicitPCHInclude, ""), Compiler.getFileManager(),
      Compiler.getPCHContainerReader(), Compiler.getDiagnostics());
  if (!Header.empty() && !is_contained(Options.Includes, Header))
    Options.Includes.insert(Options.Includes.begin(), Header);
}

Error runFrontend(const SourceInput &Input,
                  function_ref<void(CompilerInvocation &)> Adjust,
                  FrontendAction &Action) {
  auto Invocation = std::make_shared<CompilerInvocation>(*Input.Invocation);
  silence(*Invocation);
  Adjust(*Invocation);
  FrontendInputFile &Main = Invocation->getFrontendOpts().Inputs.front();
  if (Main.getFile() == "-")
    Main = FrontendInputFile("<stdin>", Main.getKind());
  std::unique_ptr<MemoryBuffer> Buffer =
      MemoryBuffer::getMemBuffer(Input.Text, Main.getFile());
  Invocation->getPreprocessorOpts().addRemappedFile(Main.getFile(),
                                                    Buffer.get());
  Invocation->getPreprocessorOpts().RetainRemappedFileBuffers = true;

  std::string Diagnostics;
  raw_string_ostream Out(Diagnostics);
  TextDiagnosticPrinter Printer(Out, Invocation->getDiagnosticOpts());
  CompilerInstance Compiler(Invocation);
  Compiler.createVirtualFileSystem(fileSystemAt(Input.Directory), &Printer);
  Compiler.createDiagnostics(&Printer, /*ShouldOwnClient=*/false);
  Compiler.setVerboseOutputStream(nulls());
  includeHeaderSource(Compiler);
  if (!Compiler.ExecuteAction(Action))
    return withDiagnostics(Input.Path, "does not compile", Diagnostics);
  return Error::success();
}

} // namespace apb
