#include "apb/Reader/SourceReader.h"
#include "FunctionLoops.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/FrontendAction.h"

using namespace clang;
using namespace apb::reader;

namespace apb {
namespace {

/// Finds the main file's functions, and the variables whose initializers may
/// hold loops. A template counts once.
class OwnerFinder : public ConstDynamicRecursiveASTVisitor {
public:
  explicit OwnerFinder(const SourceManager &Sources) : Sources(Sources) {}

  bool TraverseDecl(const Decl *Declaration) override {
    if (isa_and_nonnull<FunctionDecl, VarDecl, FieldDecl>(Declaration)) {
      if (!isInMainFile(Declaration->getLocation(), Sources))
        return true;
      const auto *Function = dyn_cast<FunctionDecl>(Declaration);
      if (Function ? Function->doesThisDeclarationHaveABody()
                   : !Declaration->getDeclContext()->isFunctionOrMethod())
        Owners.push_back(cast<NamedDecl>(Declaration));
    }
    return ConstDynamicRecursiveASTVisitor::TraverseDecl(Declaration);
  }

  std::vector<const NamedDecl *> Owners;

private:
  const SourceManager &Sources;
};

} // namespace

static std::vector<snapshot::Loop> loopsOf(const ASTContext &Context) {
  OwnerFinder Finder(Context.getSourceManager());
  Finder.TraverseAST(Context);
  // Callers are known only once every function has its outline.
  Program Unit(Context);
  for (const NamedDecl *Owner : Finder.Owners)
    Unit.outline(*Owner);

  DeviceData Data(Unit);
  std::vector<snapshot::Loop> Loops;
  llvm::StringMap<unsigned> OwnersNamed;
  for (const NamedDecl *Owner : Finder.Owners) {
    std::vector<snapshot::Loop> Own =
        readLoops(Unit.outline(*Owner), Unit, Data);
    if (Own.empty())
      continue;
    std::string Name = Speller(Context).owner(*Owner);
    // Templates can differ in nothing but their constraints.
    if (unsigned Count = ++OwnersNamed[Name]; Count > 1)
      Name += " #" + std::to_string(Count);
    for (snapshot::Loop &Each : Own) {
      Each.ID.Function = Name;
      Loops.push_back(std::move(Each));
    }
  }
  return Loops;
}

namespace {

class CollectLoops : public ASTConsumer {
public:
  explicit CollectLoops(Snapshot &Result) : Result(Result) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    if (!Context.getDiagnostics().hasErrorOccurred())
      Result.Loops = loopsOf(Context);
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
  constexpr unsigned DefaultOpenMP = 52;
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
