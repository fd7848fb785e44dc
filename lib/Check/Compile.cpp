#include "Compile.h"
#include "Marks.h"
#include "Syntax.h"
#include "apb/Support/Error.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/Linker/Linker.h"

using namespace clang;

namespace apb::check {

namespace {
/// Without OpenACC's runtime, its loops would pass as sequential ones.
struct OpenACCWatch : PPCallbacks {
  OpenACCWatch(CompilerInstance &Compiler, Model &Known)
      : Compiler(Compiler), Known(Known) {}

  void PragmaDirective(SourceLocation At, PragmaIntroducerKind) override {
    const SourceManager &Sources = Compiler.getSourceManager();
    StringRef Text = Sources.getCharacterData(Sources.getSpellingLoc(At));
    Text = Text.ltrim("# \t");
    if ((Text.consume_front("pragma") || Text.consume_front("_Pragma")) &&
        Text.ltrim(" \t(\"").take_while(llvm::isAlnum) == "acc" &&
        !Known.Obstacle)
      Known.Obstacle = {placeOf(At, Compiler.getASTContext()),
                        "OpenACC is not modelled"};
  }

  CompilerInstance &Compiler;
  Model &Known;
};

class MarkingAction : public EmitLLVMOnlyAction {
public:
  MarkingAction(llvm::LLVMContext &Context, Model &Known)
      : EmitLLVMOnlyAction(&Context), Known(Known) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    if (Compiler.getLangOpts().OpenMP != 0)
      Compiler.getPreprocessor().addPPCallbacks(
          std::make_unique<OpenACCWatch>(Compiler, Known));
    std::vector<std::unique_ptr<ASTConsumer>> Both;
    Both.push_back(makeMarker(Known));
    Both.push_back(EmitLLVMOnlyAction::CreateASTConsumer(Compiler, File));
    return std::make_unique<MultiplexConsumer>(std::move(Both));
  }

private:
  Model &Known;
};
} // namespace

static void adjust(CompilerInvocation &Invocation, const Settings &Wanted,
                   bool WithOpenMP) {
  constexpr unsigned DefaultVersion = 51;
  LangOptions &Language = Invocation.getLangOpts();
  Language.OpenMP = !WithOpenMP            ? 0
                    : Language.OpenMP != 0 ? Language.OpenMP
                                           : DefaultVersion;
  Language.OpenMPSimd = Language.OpenACC = Language.OpenMPIRBuilder =
      Language.OpenMPOffloadMandatory = false;
  Language.OpenMPUseTLS = true;
  Language.Sanitize.clear();
  // Clang says what a directive maps only if there is a device.
  Language.OMPTargetTriples.clear();
  if (WithOpenMP) {
    Language.OMPTargetTriples.emplace_back(Invocation.getTargetOpts().Triple);
    Invocation.getPreprocessorOpts().addMacroDef("APB_CHECKING");
  }
  Invocation.getHeaderSearchOpts().AddPath(Wanted.Prefix + "/include",
                                           frontend::After, false, true);

  CodeGenOptions &User = Invocation.getCodeGenOpts();
  CodeGenOptions Own;
  // This level has the lifetimes of variables, and the bodies of inline ones.
  Own.OptimizationLevel = 1;
  Own.setInlining(CodeGenOptions::NormalInlining);
  Own.DisableLLVMPasses = true;
  Own.RelaxedAliasing = true;
  Own.setDebugInfo(llvm::codegenoptions::DebugLineTablesOnly);
  Own.DebugColumnInfo = true;
  Own.DebugCompilationDir = ".";
  Own.MainFileName = User.MainFileName;
  Own.RelocationModel = User.RelocationModel;
  Own.NoCommon = User.NoCommon;
  Own.UnwindTables = User.UnwindTables;
  Own.UseInitArray = Own.CXAAtExit = true;
  User = Own;
}

Expected<std::unique_ptr<llvm::Module>>
compileSources(ArrayRef<SourceInput> Sources, const Settings &Wanted,
               bool WithOpenMP, llvm::LLVMContext &Context, Model &Known) {
  std::unique_ptr<llvm::Module> Whole;
  for (const SourceInput &Source : Sources) {
    MarkingAction Action(Context, Known);
    if (llvm::Error Failure = runFrontend(
            Source,
            [&](CompilerInvocation &Invocation) {
              adjust(Invocation, Wanted, WithOpenMP);
            },
            Action))
      return Failure;
    std::unique_ptr<llvm::Module> Part = Action.takeModule();
    if (!Whole) {
      Whole = std::move(Part);
      continue;
    }
    std::string Cause;
    Context.setDiagnosticHandlerCallBack(
        [](const llvm::DiagnosticInfo *Message, void *Into) {
          llvm::raw_string_ostream Out(*static_cast<std::string *>(Into));
          llvm::DiagnosticPrinterRawOStream Printer(Out);
          Message->print(Printer);
        },
        &Cause);
    bool Failed = llvm::Linker::linkModules(*Whole, std::move(Part));
    Context.setDiagnosticHandlerCallBack(nullptr);
    if (Failed)
      return fileError(Source.Path,
                       "does not link with the files before it: " + Cause);
  }
  if (const llvm::Function *Main = Whole->getFunction("main");
      !Main || Main->isDeclaration())
    return fileError(Sources.front().Path,
                     "there is no 'main'; give all the sources of a program "
                     "that can be run");
  return Whole;
}

} // namespace apb::check
