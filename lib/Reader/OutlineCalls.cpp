#include "OutlineBuilder.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"
#include <set>

using namespace clang;

namespace apb::reader {

static std::optional<snapshot::BlockKind> exclusionOf(const Use &Each) {
  const Scope *Block =
      nearestDirective(Each.Place, [](const Construct &Around) {
        return Around.blockKind().has_value();
      });
  return Block ? Block->Directive->blockKind() : Each.Exclusion;
}

void OutlineBuilder::addFromCallee(Use Each, const CallExpr &Code) {
  Each.IsVague |= !Each.Subscripts.empty();
  Each.Subscripts.clear();
  Each.Call = &Code;
  Each.InCallee = true;
  Each.Value = nullptr;
  add(Each, Each.Reads, Each.Writes);
}

void OutlineBuilder::call(const CallExpr &Code) {
  // A lock is no data of the program.
  std::string Name =
      Code.getDirectCallee() ? Code.getDirectCallee()->getNameAsString() : "";
  if (llvm::is_contained(
          {"omp_set_lock", "omp_set_nest_lock", "pthread_mutex_lock", "lock"},
          StringRef(Name))) {
    Locks += isSharedLock(Code);
    return;
  }
  if (llvm::is_contained({"omp_unset_lock", "omp_unset_nest_lock",
                          "pthread_mutex_unlock", "unlock"},
                         StringRef(Name))) {
    Locks -= Locks > ScopedLocks;
    return;
  }
  const Expr *Callee = Code.getCallee()->IgnoreParenImpCasts();
  if (const auto *Method = dyn_cast<MemberExpr>(Callee);
      Method && isa<CXXMethodDecl>(Method->getMemberDecl()))
    operand(Method->getBase(), &Code);
  else
    value(Callee);
  for (const Expr *Argument : Code.arguments())
    operand(Argument, &Code);
  addCallee(Code);
  addCaptures(Code);
}

/// A lambda from outside a construct uses the originals of what it captures.
void OutlineBuilder::addCaptures(const CallExpr &Code) {
  const Scope *Body = Lambdas.lookup(Code.getDirectCallee());
  const Scope *Around =
      nearestDirective(Current, [](const Construct &) { return true; });
  if (!Body || !Around || Body->End == 0 || Around->Begin < Body->Begin)
    return;
  for (Use Each : Result.usesIn(*Body).vec()) {
    if (!Each.Root || Each.Root->DeclaredAt >= Body->Begin)
      continue;
    Each.Exclusion = exclusionOf(Each);
    addFromCallee(Each, Code);
  }
}

static bool hasNoEffect(const FunctionDecl &Function) {
  const Builtin::Context &Builtins = Function.getASTContext().BuiltinInfo;
  unsigned ID = Function.getBuiltinID();
  return Function.hasAttr<ConstAttr>() || Function.hasAttr<PureAttr>() ||
         Function.isConstexpr() ||
         (ID && Builtins.isConstWithoutErrnoAndExceptions(ID));
}

/// Adds what the callee does to variables that outlive it. Its other effects
/// are uses of a variable that has its name.
void OutlineBuilder::addCallee(const CallExpr &Code) {
  const FunctionDecl *Function = Code.getDirectCallee();
  if (!Function || !Function->getIdentifier())
    return;
  if (const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern())
    Function = Pattern;
  Variable &Effects = variable(nullptr, Function->getNameAsString() + "()");
  const Use Other{
      .Root = &Effects, .Base = Effects.Name, .Call = &Code, .InCallee = true};
  const FunctionDecl *Body = Function->getDefinition();
  if (!Body ||
      Unit.Context.getSourceManager().isInSystemHeader(Body->getLocation()))
    return add(Other, /*Reads=*/true, !hasNoEffect(*Function));

  const Outline &Inner = Unit.outline(*Body);
  Result.Offloads |= Inner.Offloads;
  Result.HasDirectives |= Inner.HasDirectives;
  Result.Calls[&Code] = {&Inner, Result.Uses.size()};
  add(Other, /*Reads=*/true, /*Writes=*/false);
  if (&Inner == &Result)
    return;
  std::set<std::tuple<std::string, bool, bool, std::string, int>> Seen;
  for (Use Each : Inner.Uses) {
    if (!Each.Root)
      continue;
    Each.Exclusion = exclusionOf(Each);
    const auto *Global = dyn_cast_or_null<VarDecl>(Each.Root->Declaration);
    if (Global && Global->hasGlobalStorage()) {
      Each.Root = &variable(Global, Each.Root->Name);
    } else if (Each.Writes && !Each.Escapes &&
               (Each.IsIndirect || !Each.Root->IsAutomatic)) {
      std::optional<snapshot::BlockKind> Block = Each.Exclusion;
      Each = Other;
      Each.Writes = true;
      Each.Exclusion = Block;
    } else {
      continue;
    }
    if (Seen.emplace(Each.Base, Each.IsPointee, Each.Writes, Each.Update,
                     Each.Exclusion ? static_cast<int>(*Each.Exclusion) : -1)
            .second)
      addFromCallee(Each, Code);
  }
}

} // namespace apb::reader
