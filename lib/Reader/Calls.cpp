#include "Calls.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace apb::reader {

std::vector<UserCall> callsIn(const Outline &Function, const Scope &Span) {
  const SourceManager &Sources =
      Function.Owner->getASTContext().getSourceManager();
  std::vector<UserCall> Found;
  llvm::SmallPtrSet<const CallExpr *, 8> Seen;
  for (const Use &Each : Function.usesIn(Span)) {
    if (!Each.Root || !Each.Root->isFunction() || !Each.Call ||
        !Seen.insert(Each.Call).second)
      continue;
    const FunctionDecl *Callee = Each.Call->getDirectCallee();
    if (const FunctionDecl *Pattern = Callee->getTemplateInstantiationPattern())
      Callee = Pattern;
    const Outline *Body = Function.calleeOf(Each.Call);
    if (Body || (Callee->getIdentifier() && !Callee->getBuiltinID() &&
                 !Sources.isInSystemHeader(Callee->getLocation())))
      Found.push_back(
          {Each.Call, Callee, Body, Function.timeOf(Each), Each.Place});
  }
  return Found;
}

std::vector<const Outline *> reachedFrom(const Outline &Function) {
  llvm::SetVector<const Outline *, std::vector<const Outline *>> Reached;
  Reached.insert(&Function);
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    for (auto [Callee, When] : llvm::make_second_range(Reached[Next]->Calls))
      Reached.insert(Callee);
  return Reached.takeVector();
}

bool isRecursive(const Outline &Function) {
  return llvm::any_of(reachedFrom(Function), [&](const Outline *Each) {
    return llvm::is_contained(
        llvm::make_first_range(llvm::make_second_range(Each->Calls)),
        &Function);
  });
}

bool isTask(const Scope &Span) {
  return Span.Directive && Span.Directive->has("task") &&
         !Span.Directive->IsUndeferred;
}

const Scope *taskAround(const Scope *From) {
  while (From && !isTask(*From))
    From = From->Parent;
  return From;
}

} // namespace apb::reader
