#include "apb/Reader/SourceReader.h"
#include "FunctionCalls.h"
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

/// Whether APB has added \p Owner, to measure the work of a recursion.
static bool isAddedProbe(const NamedDecl &Owner) {
  return Owner.getIdentifier() && isAddedName(Owner.getName()) &&
         Owner.getName().ends_with("_is_deep");
}

static void addCalls(ArrayRef<const NamedDecl *> Owners, Program &Unit,
                     Snapshot &Result) {
  auto NameOf = [&](const Outline *Function) {
    return Function ? Speller(Unit.Context).owner(*Function->Owner) : "";
  };
  std::map<const Outline *, Family> Families;
  llvm::SmallPtrSet<const Outline *, 8> Helpers;
  for (const NamedDecl *Owner : Owners)
    if (std::optional<Family> Found = familyOf(Unit.outline(*Owner), Unit)) {
      Result.Copied.push_back({NameOf(Found->Tasks), NameOf(Found->Sequential),
                               NameOf(Found->Entry)});
      Helpers.insert({Found->Sequential, Found->Entry});
      Families.emplace(Found->Tasks, *Found);
    }

  std::vector<snapshot::Call> &Calls = Result.Calls.emplace();
  for (const NamedDecl *Owner : Owners) {
    const Outline &Function = Unit.outline(*Owner);
    if (Helpers.contains(&Function))
      continue;
    auto Own = Families.find(&Function);
    for (snapshot::Call &Each : readCalls(
             Function, Own == Families.end() ? nullptr : &Own->second, Unit)) {
      Each.Function = NameOf(&Function);
      Calls.push_back(std::move(Each));
    }
  }
}

static void addLoops(ArrayRef<const NamedDecl *> Owners, Program &Unit,
                     Snapshot &Result) {
  DeviceData Data(Unit);
  llvm::StringMap<unsigned> OwnersNamed;
  for (const NamedDecl *Owner : Owners) {
    std::vector<snapshot::Loop> Own =
        readLoops(Unit.outline(*Owner), Unit, Data);
    if (Own.empty())
      continue;
    std::string Name = Speller(Unit.Context).owner(*Owner);
    // Templates can differ in nothing but their constraints.
    if (unsigned Count = ++OwnersNamed[Name]; Count > 1)
      Name += " #" + std::to_string(Count);
    for (snapshot::Loop &Each : Own) {
      Each.ID.Function = Name;
      Result.Loops.push_back(std::move(Each));
    }
  }
}

static void describe(Snapshot &Result, const ASTContext &Context) {
  OwnerFinder Finder(Context.getSourceManager());
  Finder.TraverseAST(Context);
  std::erase_if(Finder.Owners,
                [](const NamedDecl *Owner) { return isAddedProbe(*Owner); });
  // Callers are known only once every function has its outline.
  Program Unit(Context);
  for (const NamedDecl *Owner : Finder.Owners)
    Unit.outline(*Owner);
  addLoops(Finder.Owners, Unit, Result);
  addCalls(Finder.Owners, Unit, Result);
}

namespace {

class FillSnapshot : public ASTConsumer {
public:
  explicit FillSnapshot(Snapshot &Result) : Result(Result) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    // A long expression is a deep tree.
    constexpr std::optional<unsigned> StackSize = 512 << 20;
    if (!Context.getDiagnostics().hasErrorOccurred())
      llvm::thread(StackSize, [&] { describe(Result, Context); }).join();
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
    return std::make_unique<FillSnapshot>(Result);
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
