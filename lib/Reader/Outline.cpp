#include "Outline.h"
#include "OutlineBuilder.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace apb::reader {

bool Variable::isPointer() const {
  return Declaration &&
         Declaration->getType().getNonReferenceType()->isPointerType();
}

bool Variable::isScalar() const {
  if (!Declaration)
    return false;
  QualType Type = Declaration->getType().getNonReferenceType();
  return Type->isScalarType() || Type->isTemplateTypeParmType();
}

const Scope *Outline::scopeAt(Time When) const {
  const Scope *Place = Uses[When].Place;
  return Place->Begin == When || Place->End == When ? Place : nullptr;
}

void Outline::forEachScopeIn(
    const Scope &Span, llvm::function_ref<void(const Scope &)> Visit) const {
  auto Next = llvm::partition_point(
      Scopes, [&](const Scope &Each) { return Each.Begin <= Span.Begin; });
  for (; Next != Scopes.end() && Next->Begin < Span.End; ++Next)
    Visit(*Next);
}

Variable *Outline::find(const Expr &Name) const {
  if (const ValueDecl *Declaration = declarationOf(Name))
    return ByDeclaration.lookup(Declaration);
  return ByName.lookup(variableName(Name));
}

const Scope *
nearestDirective(const Scope *From,
                 llvm::function_ref<bool(const Construct &)> Test) {
  while (From && !(From->Directive && Test(*From->Directive)))
    From = From->Parent;
  return From;
}

Program::Program(const ASTContext &Context)
    : Context(Context), Code(Context.getSourceManager()) {}

const Outline &Program::outline(const NamedDecl &Owner) {
  auto [Entry, IsNew] = Outlines.try_emplace(&Owner);
  Outline &Result = Entry->second;
  if (IsNew) {
    OutlineBuilder(*this, Result).build(Owner);
    for (auto [Callee, When] : llvm::make_second_range(Result.Calls))
      Callers[Callee].push_back({&Result, When});
  }
  return Result;
}

ArrayRef<CallSite> Program::callsOf(const Outline &Callee) const {
  auto Found = Callers.find(&Callee);
  if (Found == Callers.end())
    return {};
  return Found->second;
}

} // namespace apb::reader
