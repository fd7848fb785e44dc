#include "ReadProgram.h"
#include "Lowering.h"
#include "apb/Support/Error.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/Attr.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;
using namespace llvm;

namespace apb::prove {

static constexpr llvm::StringLiteral ModelHeader =
#include "ModelHeader.c.inc"
#include "llvm/ADT/StringExtras.h"
    ;

/// With these, `#if` could choose other code than under a real mpi.h.
static constexpr llvm::StringLiteral LibraryMacros[] = {
    "MPI_VERSION",        "MPI_SUBVERSION", "OPEN_MPI",
    "OMPI_MAJOR_VERSION", "MPICH",          "MPICH_NAME",
    "MPICH_NUMVERSION",   "MPICH_VERSION",  "I_MPI_VERSION"};

Location locate(const SourceManager &Sources, SourceLocation At) {
  PresumedLoc Place = Sources.getPresumedLoc(Sources.getFileLoc(At));
  return Place.isValid() ? Location{Place.getFilename(), Place.getLine()}
                         : Location{};
}

namespace {

/// The model's constants are enumerators, and a library's may be macros.
class ConditionWatcher : public PPCallbacks {
public:
  ConditionWatcher(const Preprocessor &Source, Program &Whole)
      : Source(Source), Whole(Whole) {}

private:
  void If(SourceLocation, SourceRange Test, ConditionValueKind) override {
    watch(Test);
  }
  void Elif(SourceLocation, SourceRange Test, ConditionValueKind Value,
            SourceLocation) override {
    if (Value != CVK_NotEvaluated)
      watch(Test);
  }
  void Ifdef(SourceLocation, const clang::Token &Name,
             const MacroDefinition &) override {
    watch(Name.getLocation());
  }
  void Ifndef(SourceLocation, const clang::Token &Name,
              const MacroDefinition &) override {
    watch(Name.getLocation());
  }
  using PPCallbacks::Elifdef;
  using PPCallbacks::Elifndef;
  void Elifdef(SourceLocation, const clang::Token &Name,
               const MacroDefinition &) override {
    watch(Name.getLocation());
  }
  void Elifndef(SourceLocation, const clang::Token &Name,
                const MacroDefinition &) override {
    watch(Name.getLocation());
  }

  void watch(SourceRange Test) {
    const SourceManager &Sources = Source.getSourceManager();
    StringRef Text = Lexer::getSourceText(Sources.getExpansionRange(Test),
                                          Sources, Source.getLangOpts());
    constexpr StringRef Separators = " \t\r\n\\!()&|<>=+-*/%?:~^,;";
    SmallVector<StringRef> Words, Declared;
    SplitString(Text, Words, Separators);
    if (Text.contains("MPI_"))
      SplitString(ModelHeader, Declared, Separators);
    for (StringRef Name : Words)
      if (Name.starts_with("MPI_") && is_contained(Declared, Name)) {
        Whole.Obstacles.push_back({locate(Sources, Test.getBegin()),
                                   ("what the preprocessor knows of " + Name +
                                    " depends on the MPI library")
                                       .str()});
        Whole.CanRun = false;
      }
  }

  const Preprocessor &Source;
  Program &Whole;
};

/// Gathers the annotations while Clang parses, and then lowers `main`.
class ReadAction : public ASTFrontendAction, CommentHandler {
public:
  explicit ReadAction(Program &Whole) : Whole(Whole) {}

  std::optional<Remark> Mistake;
  bool HasMain = false;

private:
  bool HandleComment(Preprocessor &Source, SourceRange Range) override;
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override;
  void EndSourceFileAction() override;
  void attachTo(const clang::Token &Next, const SourceManager &Sources);

  Program &Whole;
  Comments Notes;
  /// The annotations since the last token, and where the last one starts.
  Tokens Pending;
  SourceLocation PendingStart;
  /// Nothing but comments has come since a global annotation.
  bool IsInGlobal = false;
};

} // namespace

static std::optional<Macro> findMacro(Preprocessor &Source, StringRef Name) {
  const MacroInfo *Info = Source.getMacroInfo(Source.getIdentifierInfo(Name));
  // <assert.h> must not take ACSL's keyword.
  if (!Info || Info->isBuiltinMacro() || Name == "assert")
    return std::nullopt;
  Macro Found = {Info->isFunctionLike()};
  for (const IdentifierInfo *Parameter : Info->params())
    Found.Parameters.push_back(Parameter->getName().str());
  for (const clang::Token &Word : Info->tokens())
    Found.Body.push_back(Source.getSpelling(Word));
  return Found;
}

bool ReadAction::HandleComment(Preprocessor &Source, SourceRange Range) {
  const SourceManager &Sources = Source.getSourceManager();
  StringRef Text = Lexer::getSourceText(CharSourceRange::getCharRange(Range),
                                        Sources, Source.getLangOpts());
  if (!isAnnotation(Text) || Sources.isInSystemHeader(Range.getBegin()))
    return false;
  Tokens Words =
      expandMacros(splitAnnotation(Text, locate(Sources, Range.getBegin())),
                   [&](StringRef Name) { return findMacro(Source, Name); });
  // A definition may go on over several `//@` lines.
  if (IsInGlobal && !AnnotationReader::isGlobal(Words) &&
      !AnnotationReader::startsClause(Words)) {
    append_range(Notes.Globals.back(), Words);
  } else if (AnnotationReader::isGlobal(Words)) {
    Notes.Globals.push_back(Words);
    IsInGlobal = true;
  } else {
    IsInGlobal = false;
    append_range(Pending, Words);
    PendingStart = Range.getBegin();
  }
  return false;
}

void ReadAction::attachTo(const clang::Token &Next,
                          const SourceManager &Sources) {
  IsInGlobal = false;
  if (Pending.empty())
    return;
  // One among a macro's arguments is before no statement.
  bool IsBefore =
      Next.is(tok::eof) ||
      Sources.isBeforeInTranslationUnit(
          PendingStart, Sources.getExpansionLoc(Next.getLocation()));
  append_range(Notes.Before[IsBefore ? Next.getLocation() : PendingStart].Text,
               std::exchange(Pending, {}));
}

std::unique_ptr<ASTConsumer>
ReadAction::CreateASTConsumer(CompilerInstance &Compiler, StringRef) {
  Preprocessor &Source = Compiler.getPreprocessor();
  Source.addCommentHandler(this);
  Source.addPPCallbacks(std::make_unique<ConditionWatcher>(Source, Whole));
  Source.setTokenWatcher([this, &Source](const clang::Token &Next) {
    attachTo(Next, Source.getSourceManager());
  });
  return std::make_unique<ASTConsumer>();
}

void ReadAction::EndSourceFileAction() {
  CompilerInstance &Compiler = getCompilerInstance();
  Compiler.getPreprocessor().removeCommentHandler(this);
  if (Compiler.getDiagnostics().hasErrorOccurred())
    return;
  ASTContext &Context = Compiler.getASTContext();
  const FunctionDecl *Main = nullptr;
  for (const Decl *Declared : Context.getTranslationUnitDecl()->decls()) {
    const auto *Function = dyn_cast<FunctionDecl>(Declared);
    if (Function && Function->isMain() && Function->hasBody())
      Main = Function->getDefinition();
    if (isa<FileScopeAsmDecl>(Declared) ||
        Declared->hasAttr<ConstructorAttr>() ||
        Declared->hasAttr<DestructorAttr>() ||
        Declared->hasAttr<SectionAttr>() || Declared->hasAttr<AliasAttr>() ||
        Declared->hasAttr<IFuncAttr>() ||
        (Declared->hasAttr<AsmLabelAttr>() &&
         !Context.getSourceManager().isInSystemHeader(
             Declared->getLocation()))) {
      Whole.Obstacles.push_back(
          {locate(Context.getSourceManager(), Declared->getLocation()),
           "code or data that the linker places or renames is not modelled"});
      Whole.CanRun = false;
    }
  }
  for (StringRef Name : LibraryMacros)
    if (Context.Idents.find(Name) != Context.Idents.end() &&
        !Compiler.getPreprocessor().isMacroDefined(Name)) {
      Whole.Obstacles.push_back(
          {{},
           ("the value of " + Name + " depends on the MPI library; give it " +
            "with -D")
               .str()});
      Whole.CanRun = false;
    }
  HasMain = Main != nullptr;
  if (!Main)
    return;
  Mistake = Lowering(Context, Notes, Whole).lowerProgram(*Main);
  // Behind another obstacle, an annotation may just not have been reached.
  if (!Whole.Obstacles.empty())
    return;
  for (const Comment &Each : make_second_range(Notes.Before))
    if (!Each.IsUsed)
      Whole.Obstacles.push_back({Each.Text[0].Where,
                                 "this annotation is before no statement or "
                                 "function that 'main' reaches"});
}

Expected<std::unique_ptr<Program>> readProgram(const SourceInput &Input) {
  if (Input.Invocation->getLangOpts().CPlusPlus)
    return fileError(Input.Path, "it is C++, and 'apb prove' reads C");
  auto Whole = std::make_unique<Program>();
  std::string Path = (HeaderFolder + "/mpi.h").str();
  std::unique_ptr<MemoryBuffer> Header =
      MemoryBuffer::getMemBuffer(ModelHeader, Path);
  ReadAction Action(*Whole);
  if (Error Failure = runFrontend(
          Input,
          [&](CompilerInvocation &Invocation) {
            auto &Folders = Invocation.getHeaderSearchOpts().UserEntries;
            Folders.emplace(Folders.begin(), HeaderFolder, frontend::Angled,
                            false, true);
            Invocation.getPreprocessorOpts().addRemappedFile(Path,
                                                             Header.get());
            Invocation.getDiagnosticOpts().Warnings.emplace_back(
                "no-implicit-function-declaration");
          },
          Action))
    return Failure;
  if (!Action.HasMain)
    return fileError(Input.Path,
                     "it has no 'main'; a proof is about a whole program");
  if (Action.Mistake)
    return fileError(Action.Mistake->Where.File + ":" +
                         Twine(Action.Mistake->Where.Line),
                     Action.Mistake->Text);
  return Whole;
}

} // namespace apb::prove
