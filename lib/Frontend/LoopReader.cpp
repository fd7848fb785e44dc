#include "apb/Frontend/LoopReader.h"
#include "DefinitionFinder.h"
#include "Imports.h"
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
  auto IsTaken = [&](const auto &Entry) {
    return Entry.getKey().starts_with(Wide.Prefix);
  };
  for (unsigned Number = 2; llvm::any_of(Context.Idents, IsTaken); ++Number)
    Wide.Prefix = "apb" + std::to_string(Number) + "_";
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
  Reader(CompilerInstance &Compiler, SourceMarks &Marks, const ReadOptions &How,
         bool Exports, LoopTable &Table)
      : Compiler(Compiler), Marks(Marks), How(How), Exports(Exports),
        Table(Table) {}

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
    Table.Wide = wideSpelling(Context);
    FoundLoops Found = findLoops(Context, Marks, How, Table);
    Table.Macros = Marks.Macros;
    if (How.Inspect)
      How.Inspect(Context, findDefinitions(Context, Marks, Found), Table);
    generateIR(
        Compiler, Marks, Found, How, Exports,
        [&](ASTConsumer &Generator) {
          for (const auto &Event : Events)
            Event(Generator);
        },
        Table);
    for (LoopEntry &Entry : Table.Loops)
      if (Entry.Obstacles.empty() && !Entry.Model)
        Entry.Obstacles.push_back({Reason::Kind::UnsupportedContext,
                                   "code that is not compiled as written"});

    keepUserFiles(Context.getSourceManager(), Table);
  }

private:
  CompilerInstance &Compiler;
  SourceMarks &Marks;
  const ReadOptions &How;
  bool Exports;
  LoopTable &Table;
  std::vector<std::function<void(ASTConsumer &)>> Events;
};

class ReadAction : public ASTFrontendAction {
public:
  ReadAction(const ReadOptions &How, bool Exports, LoopTable &Table)
      : How(How), Exports(Exports), Table(Table) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Marks.watch(Compiler.getPreprocessor());
    return std::make_unique<Reader>(Compiler, Marks, How, Exports, Table);
  }

private:
  const ReadOptions &How;
  bool Exports;
  LoopTable &Table;
  SourceMarks Marks;
};
} // namespace

static Expected<std::unique_ptr<LoopTable>>
read(const SourceInput &Input, const ReadOptions &How, bool Exports) {
  auto Table = std::make_unique<LoopTable>();
  ReadAction Action(How, Exports, *Table);
  auto Adjust = [&](CompilerInvocation &Invocation) {
    // Directives are noted but not compiled, so that IR has every loop as it
    // is.
    LangOptions &Language = Invocation.getLangOpts();
    std::vector<std::pair<std::string, bool>> &Macros =
        Invocation.getPreprocessorOpts().Macros;
    // From version 5 on, <omp.h> needs a compiler that handles directives.
    if (How.DefineOpenMP || (Language.OpenMP && !Language.OpenMPSimd))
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

Expected<std::unique_ptr<LoopTable>> readLoops(const SourceInput &Input,
                                               const ReadOptions &How) {
  return read(Input, How, /*Exports=*/false);
}

Expected<ExportedFile> exportFunctions(const SourceInput &Input,
                                       bool DefineOpenMP) {
  Expected<std::unique_ptr<LoopTable>> Read =
      read(Input, {.DefineOpenMP = DefineOpenMP}, /*Exports=*/true);
  if (!Read)
    return Read.takeError();
  if (!(*Read)->IR)
    return llvm::createStringError(Input.Path + ": no code was generated");
  return exportModule(*(*Read)->IR, (*Read)->Unit.StrictAliasing);
}

} // namespace apb
