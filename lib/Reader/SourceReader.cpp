#include "apb/Reader/SourceReader.h"
#include "FunctionLoops.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/FrontendAction.h"
#include "llvm/Support/thread.h"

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
    // A long expression is a deep tree.
    constexpr std::optional<unsigned> StackSize = 512 << 20;
    if (!Context.getDiagnostics().hasErrorOccurred())
      llvm::thread(StackSize, [&] { Result.Loops = loopsOf(Context); }).join();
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

/// The version that a plain -fopenmp selects.
static constexpr unsigned DefaultOpenMP = 51;

static Expected<Snapshot> readAs(const SourceInput &Input, unsigned Version) {
  Snapshot Result{.File = Input.Path};
  SnapshotAction Action(Result);
  auto EnableDirectives = [&](CompilerInvocation &Invocation) {
    LangOptions &Options = Invocation.getLangOpts();
    Options.OpenMP = Version;
    Options.OpenMPSimd = false;
    Options.OpenMPIRBuilder = false;
    Options.OpenACC = true;
  };
  if (llvm::Error Failure = runFrontend(Input, EnableDirectives, Action))
    return Failure;
  return Result;
}

Expected<Snapshot> readSourceSnapshot(const SourceInput &Input) {
  unsigned Chosen = Input.Invocation->getLangOpts().OpenMP;
  if (Chosen != 0 && Chosen != DefaultOpenMP)
    return readAs(Input, Chosen);
  Expected<Snapshot> Older = readAs(Input, DefaultOpenMP);
  if (Older)
    return Older;
  // Clang's 5.2 adds syntax, but also rejects some that 5.1 has.
  std::string Cause = llvm::toString(Older.takeError());
  if (StringRef(Cause).contains("omp ")) {
    Expected<Snapshot> Newer = readAs(Input, 52);
    if (Newer)
      return Newer;
    if (std::string Other = llvm::toString(Newer.takeError());
        Other.size() < Cause.size())
      Cause = Other;
  }
  return llvm::createStringError(Cause);
}

} // namespace apb
