#include "apb/Frontend/LoopReader.h"
#include "PrivateIR.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace apb {

static WideSpelling wideSpelling(const ASTContext &Context) {
  const TargetInfo &Target = Context.getTargetInfo();
  const LangOptions &Language = Context.getLangOpts();
  WideSpelling Wide;
  if (!Language.C99 && !Language.CPlusPlus11 && Target.getLongWidth() == 64)
    Wide = {"long", "L", "(long)"};
  if (Target.getPointerWidth(LangAS::Default) != 64)
    Wide.AddressCast += "(__UINTPTR_TYPE__)";
  return Wide;
}

/// Keeps the text of each file whose locations give its own name and lines.
static void keepUserFiles(const SourceManager &Sources, LoopTable &Table) {
  for (unsigned I = 0; I < Sources.local_sloc_entry_size(); ++I) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(I);
    if (!Entry.isFile() || Entry.getFile().hasLineDirectives() ||
        SrcMgr::isSystem(Entry.getFile().getFileCharacteristic()))
      continue;
    if (std::optional<StringRef> Text =
            Entry.getFile().getContentCache().getBufferDataIfLoaded())
      Table.Files.try_emplace(Entry.getFile().getName(), *Text);
  }
}

namespace {
/// Holds the declarations back until the loops in them are labelled.
class Reader : public ASTConsumer {
public:
  Reader(CompilerInstance &Compiler, SourceMarks &Marks, LoopTable &Table)
      : Compiler(Compiler), Marks(Marks), Table(Table) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    Events.emplace_back([=](ASTConsumer &To) { To.HandleTopLevelDecl(Group); });
    return true;
  }
  void HandleInlineFunctionDefinition(FunctionDecl *D) override {
    Events.emplace_back(
        [=](ASTConsumer &To) { To.HandleInlineFunctionDefinition(D); });
  }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *D) override {
    Events.emplace_back(
        [=](ASTConsumer &To) { To.HandleCXXStaticMemberVarInstantiation(D); });
  }
  void CompleteTentativeDefinition(VarDecl *D) override {
    Events.emplace_back(
        [=](ASTConsumer &To) { To.CompleteTentativeDefinition(D); });
  }
  void HandleVTable(CXXRecordDecl *D) override {
    Events.emplace_back([=](ASTConsumer &To) { To.HandleVTable(D); });
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    if (Compiler.getDiagnostics().hasErrorOccurred())
      return;
    FoundLoops Found = findLoops(Context, Marks, Table);
    generateIR(
        Compiler, Marks, Found,
        [&](ASTConsumer &Generator) {
          for (const auto &Event : Events)
            Event(Generator);
        },
        Table);
    for (LoopEntry &Entry : Table.Loops)
      if (Entry.Obstacles.empty() && !Entry.Model)
        Entry.Obstacles.push_back({Reason::Kind::UnsupportedContext,
                                   "code that is not compiled as written"});
    Table.Wide = wideSpelling(Context);
    Table.Macros = std::move(Marks.Macros);
    keepUserFiles(Context.getSourceManager(), Table);
  }

private:
  CompilerInstance &Compiler;
  SourceMarks &Marks;
  LoopTable &Table;
  std::vector<std::function<void(ASTConsumer &)>> Events;
};

class ReadAction : public ASTFrontendAction {
public:
  explicit ReadAction(LoopTable &Table) : Table(Table) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Marks.watch(Compiler.getPreprocessor());
    return std::make_unique<Reader>(Compiler, Marks, Table);
  }

private:
  LoopTable &Table;
  SourceMarks Marks;
};
} // namespace

Expected<std::unique_ptr<LoopTable>> readLoops(const SourceInput &Input,
                                               bool DefineOpenMP) {
  auto Table = std::make_unique<LoopTable>();
  ReadAction Action(*Table);
  auto Adjust = [&](CompilerInvocation &Invocation) {
    // Directives are noted but not compiled, so that IR has every loop as it
    // is.
    LangOptions &Language = Invocation.getLangOpts();
    std::vector<std::pair<std::string, bool>> &Macros =
        Invocation.getPreprocessorOpts().Macros;
    // From version 5 on, <omp.h> needs a compiler that handles directives.
    if (DefineOpenMP || (Language.OpenMP && !Language.OpenMPSimd))
      Macros.insert(Macros.begin(), {"_OPENMP=201511", false});
    Language.OpenMP = 0;
    Language.OpenMPSimd = Language.OpenACC = false;
    Language.OMPTargetTriples.clear();
    Language.Sanitize.clear();
  };
  if (llvm::Error Failure = runFrontend(Input, Adjust, Action))
    return std::move(Failure);
  return Table;
}

} // namespace apb
