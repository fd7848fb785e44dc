#include "apb/Reader/SourceReader.h"
#include "Construct.h"
#include "VariableUses.h"
#include "VersionedLoop.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/FrontendAction.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace apb::reader;
using apb::snapshot::LoopKind;
using llvm::SaveAndRestore;

namespace apb {

static std::optional<LoopKind> loopKindOf(const Stmt &Code) {
  switch (Code.getStmtClass()) {
  case Stmt::ForStmtClass:
    return LoopKind::For;
  case Stmt::WhileStmtClass:
    return LoopKind::While;
  case Stmt::DoStmtClass:
    return LoopKind::Do;
  case Stmt::CXXForRangeStmtClass:
    return LoopKind::RangeFor;
  default:
    return std::nullopt;
  }
}

static std::string conjunction(ArrayRef<Condition> Guards) {
  std::vector<Condition> Distinct;
  for (const Condition &Guard : Guards)
    if (!llvm::is_contained(Distinct, Guard))
      Distinct.push_back(Guard);
  std::vector<std::string> Terms;
  Terms.reserve(Distinct.size());
  for (const Condition &Guard : Distinct)
    Terms.push_back(Guard.NeedsParentheses && Distinct.size() > 1
                        ? "(" + Guard.Text + ")"
                        : Guard.Text);
  return llvm::join(Terms, " && ");
}

/// The variables whose originals the annotated loop \p Head does not touch.
static std::vector<std::string> privateNames(const snapshot::Loop &Head,
                                             ArrayRef<snapshot::Loop> Nested) {
  std::vector<std::string> Names = Head.Shares.Private;
  Names.push_back(Head.Index);
  for (const snapshot::Loop &Inner : Nested)
    if (Inner.CollapsedInto == Head.ID.Ordinal)
      Names.push_back(Inner.Index);
  for (const std::string &Last : Head.Shares.LastPrivate)
    std::erase(Names, Last);
  return Names;
}

namespace {

/// Walks the main file in source order, and appends its loops to a list.
class LoopCollector : public ConstDynamicRecursiveASTVisitor {
public:
  LoopCollector(const ASTContext &Context, std::vector<snapshot::Loop> &Loops)
      : Context(Context), Spell(Context), Loops(Loops) {}

  bool TraverseDecl(const Decl *Declaration) override;
  bool TraverseStmt(const Stmt *Code) override;

private:
  /// The function, or else the variable, whose loops are being numbered.
  struct Owner {
    const NamedDecl *Declaration = nullptr;
    /// Set at the first loop.
    std::string Name;
    unsigned LoopCount = 0;
  };

  /// What lies between the owner and the statement being visited.
  struct Surroundings {
    std::optional<unsigned> Parent;
    /// Waits for the next loop, which uses up the clauses too.
    std::optional<snapshot::Directive> Annotation;
    Clauses InForce;
    /// A `collapse` on loop CollapseHead covers this many more levels.
    unsigned CollapseLevels = 0;
    unsigned CollapseHead = 0;
  };

  bool isInMainFile(SourceLocation Place) const {
    const SourceManager &Sources = Context.getSourceManager();
    return Sources.isWrittenInMainFile(Sources.getExpansionLoc(Place));
  }

  void traverseDirective(const Stmt &Code);
  void traverseVersionedLoop(const IfStmt &Choice);
  void traverseLoop(const Stmt &Code, LoopKind Kind);
  snapshot::Loop describeLoop(const Stmt &Code, LoopKind Kind);
  snapshot::LoopID nextID();

  const ASTContext &Context;
  Speller Spell;
  std::vector<snapshot::Loop> &Loops;
  Owner Current;
  Surroundings Around;
  llvm::StringMap<unsigned> OwnersNamed;
  PrivateNames Privates;
};

} // namespace

bool LoopCollector::TraverseDecl(const Decl *Declaration) {
  if (!Declaration)
    return true;
  bool IsFunction = isa<FunctionDecl>(Declaration);
  if (!IsFunction &&
      (Current.Declaration || !isa<VarDecl, FieldDecl>(Declaration)))
    return ConstDynamicRecursiveASTVisitor::TraverseDecl(Declaration);
  if (!isInMainFile(Declaration->getLocation()))
    return true;
  SaveAndRestore NewOwner(Current, Owner{cast<NamedDecl>(Declaration)});
  SaveAndRestore Outside(Around, Surroundings());
  return ConstDynamicRecursiveASTVisitor::TraverseDecl(Declaration);
}

bool LoopCollector::TraverseStmt(const Stmt *Code) {
  if (!Code || !Current.Declaration)
    return true;
  std::optional<LoopKind> Kind = loopKindOf(*Code);
  const auto *Choice = dyn_cast<IfStmt>(Code);
  if (Kind)
    traverseLoop(*Code, *Kind);
  else if (isDirective(*Code))
    traverseDirective(*Code);
  else if (Choice && isVersionedLoop(*Choice, Spell))
    traverseVersionedLoop(*Choice);
  else
    ConstDynamicRecursiveASTVisitor::TraverseStmt(Code);
  return true;
}

void LoopCollector::traverseDirective(const Stmt &Code) {
  Construct Read = readConstruct(Code, Around.InForce, Context);
  SaveAndRestore Outside(Around);
  Around.InForce = std::move(Read.InForce);
  // Of `parallel for` stacked on `tile`, the first is the loop's directive.
  if (!Around.Annotation)
    Around.Annotation = std::move(Read.OnLoop);
  TraverseStmt(associatedStatement(Code));
}

void LoopCollector::traverseVersionedLoop(const IfStmt &Choice) {
  SaveAndRestore Outside(Around);
  Around.InForce.Guards.push_back(Spell.condition(*Choice.getCond()));
  TraverseStmt(Choice.getThen());
}

snapshot::LoopID LoopCollector::nextID() {
  if (Current.LoopCount == 0) {
    Current.Name = Spell.owner(*Current.Declaration);
    // Templates can differ in nothing but their constraints.
    if (unsigned Count = ++OwnersNamed[Current.Name]; Count > 1)
      Current.Name += " #" + std::to_string(Count);
  }
  return {Current.Name, ++Current.LoopCount};
}

/// Also turns Around into the surroundings of the loop's body.
snapshot::Loop LoopCollector::describeLoop(const Stmt &Code, LoopKind Kind) {
  const SourceManager &Sources = Context.getSourceManager();
  snapshot::Loop Result{
      .ID = nextID(),
      .Line = Sources.getExpansionLineNumber(Code.getBeginLoc()),
      .Column = Sources.getExpansionColumnNumber(Code.getBeginLoc()),
      .Kind = Kind,
      .Index = indexOf(Code),
      .Parent = Around.Parent,
      .Annotation = Around.Annotation};
  if (Result.Annotation) {
    Result.Shares = Around.InForce.Shares;
    Result.Maps = Around.InForce.Maps;
    Result.Guard.Text = conjunction(Around.InForce.Guards);
    Around = {.CollapseLevels = Result.Annotation->Collapse - 1,
              .CollapseHead = Result.ID.Ordinal};
  } else if (Around.CollapseLevels > 0 &&
             (Kind == LoopKind::For || Kind == LoopKind::RangeFor)) {
    Result.CollapsedInto = Around.CollapseHead;
    --Around.CollapseLevels;
  }
  Around.Parent = Result.ID.Ordinal;
  return Result;
}

void LoopCollector::traverseLoop(const Stmt &Code, LoopKind Kind) {
  if (!isInMainFile(Code.getBeginLoc()))
    return;
  SaveAndRestore Outside(Around);
  size_t Slot = Loops.size();
  Loops.push_back(describeLoop(Code, Kind));
  ConstDynamicRecursiveASTVisitor::TraverseStmt(&Code);

  snapshot::Loop &Result = Loops[Slot];
  if (!Result.Annotation && !Result.CollapsedInto)
    return;
  Result.Variables = usesOf(Code, Privates);
  if (Result.Annotation)
    Privates[&Code] =
        privateNames(Result, ArrayRef(Loops).drop_front(Slot + 1));
  canonicalize(Result);
}

namespace {

class CollectLoops : public ASTConsumer {
public:
  explicit CollectLoops(Snapshot &Result) : Result(Result) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    if (!Context.getDiagnostics().hasErrorOccurred())
      LoopCollector(Context, Result.Loops).TraverseAST(Context);
  }

private:
  Snapshot &Result;
};

class SnapshotAction : public ASTFrontendAction {
public:
  explicit SnapshotAction(Snapshot &Result) : Result(Result) {}

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    return std::make_unique<CollectLoops>(Result);
  }

private:
  Snapshot &Result;
};

} // namespace

static void enableDirectives(CompilerInvocation &Invocation) {
  // The version that a plain -fopenmp selects.
  constexpr unsigned DefaultOpenMP = 51;
  LangOptions &Options = Invocation.getLangOpts();
  if (!Options.OpenMP)
    Options.OpenMP = DefaultOpenMP;
  Options.OpenMPSimd = false;
  Options.OpenMPIRBuilder = false;
  Options.OpenACC = true;
}

Expected<Snapshot> readSourceSnapshot(const SourceInput &Input) {
  Snapshot Result{.File = Input.Path};
  SnapshotAction Action(Result);
  if (llvm::Error Failure = runFrontend(Input, enableDirectives, Action))
    return Failure;
  return Result;
}

} // namespace apb
