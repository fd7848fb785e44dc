#include "Touches.h"
#include "Calls.h"
#include "Roles.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include <set>

using namespace clang;
using apb::snapshot::BlockKind;

namespace apb::reader {

bool Touch::conflictsWith(const Touch &Other) const {
  if (!(Writes || Other.Writes) || (!Lock.empty() && Lock == Other.Lock))
    return false;
  if (Base == Other.Base)
    return IsPointee == Other.IsPointee &&
           (!IsPointee || IsPointer == Other.IsPointer) &&
           !(Element && Other.Element && Element != Other.Element);
  auto Holds = [](const Touch &Whole, const Touch &Part) {
    return !Whole.IsPointer && snapshot::isPartOf(Part.Base, Whole.Base);
  };
  return Holds(*this, Other) || Holds(Other, *this);
}

/// The use that names the memory which \p Each reaches through a pointer.
static const Use *originOf(const Outline &Function, const Use *Each) {
  while (Each->IsPointee && Each->Root->SourceAt &&
         Each->Base == Each->Root->Name)
    Each = &Function.Uses[Each->Root->SourceAt];
  return Each;
}

static std::string lockOf(const Use &Each) {
  for (const Scope *Around = Each.Place; Around; Around = Around->Parent) {
    if (!Around->Directive)
      continue;
    const Construct &Directive = *Around->Directive;
    std::optional<BlockKind> Kind = Directive.blockKind();
    // An `atomic` covers its one location, and no call in its statement.
    if (Kind &&
        (Kind != BlockKind::Atomic || !(Each.Escapes || Each.InCallee ||
                                        (Directive.OnlyStores && Each.Reads))))
      return (nameOf(*Kind) + " " + Directive.Label).str();
    if (Directive.has("task"))
      return Directive.lists(Each.Base, Role::Reduction) ? "reduction"
             : Each.Exclusion ? (nameOf(*Each.Exclusion) + " ").str()
                              : "";
  }
  return Each.Exclusion ? (nameOf(*Each.Exclusion) + " ").str() : "";
}

/// Whether \p Each only copies an address.
static bool onlyPoints(const Use &Each) { return Each.Escapes && !Each.Call; }

static bool holds(const Stmt *Whole, const Stmt *Part) {
  return Whole && (Whole == Part ||
                   llvm::any_of(Whole->children(), [&](const Stmt *Child) {
                     return holds(Child, Part);
                   }));
}

namespace {

/// Follows an address that is handed on, to the writes through it.
class WriteFinder {
public:
  void follow(const Outline &Function, const Use &Passed);

  /// That of each write; "" for none.
  std::set<std::string> Locks;

private:
  void addWrites(const Outline &Function, const Variable *Root);

  std::set<const Variable *> Seen;
};

} // namespace

void WriteFinder::addWrites(const Outline &Function, const Variable *Root) {
  if (!Root || !Seen.insert(Root).second)
    return;
  for (Time When : Root->Writes) {
    const Use &Write = Function.Uses[When];
    if (Write.Escapes)
      follow(Function, Write);
    else if (Write.IsIndirect || !Root->IsAutomatic)
      Locks.insert(lockOf(Write));
  }
}

void WriteFinder::follow(const Outline &Function, const Use &Passed) {
  const Outline *Callee = Function.calleeOf(Passed.Call);
  if (Callee && !isa<CXXOperatorCallExpr>(Passed.Call))
    for (auto [Argument, Parameter] :
         llvm::zip(Passed.Call->arguments(),
                   cast<FunctionDecl>(Callee->Owner)->parameters()))
      if (Passed.Code && holds(Argument, Passed.Code))
        return addWrites(*Callee, Callee->ByDeclaration.lookup(Parameter));
  if (onlyPoints(Passed)) {
    ArrayRef<Use> Rest =
        ArrayRef(Function.Uses).drop_front(Function.timeOf(Passed));
    const auto *Store = llvm::find_if(
        Rest, [](const Use &Each) { return Each.Value != nullptr; });
    if (Store != Rest.end() && Store->isWholeVariable() &&
        Store->Root->IsAutomatic && Store->Root->isPointer() && Passed.Code &&
        holds(Store->Value, Passed.Code))
      return addWrites(Function, Store->Root);
  }
  Locks.insert(lockOf(Passed));
}

static Touch touchOf(const Outline &Function, const Use &Each) {
  const Use &Origin = *originOf(Function, &Each);
  Touch Result{Origin.Base,  Origin.IsPointee, Each.IsPointer, Each.Writes,
               std::nullopt, lockOf(Each),     &Each};
  if (!Each.Subscripts.empty() && &Origin == &Each &&
      !Each.Subscripts.front()->isValueDependent())
    if (auto Constant = Each.Subscripts.front()->getIntegerConstantExpr(
            Function.Owner->getASTContext()))
      Result.Element = Constant->tryExtValue();
  if (Each.Escapes && Each.Writes) {
    WriteFinder Finder;
    Finder.follow(Function, Each);
    Result.Writes = !Finder.Locks.empty();
    if (Finder.Locks.size() == 1 && Result.Lock.empty())
      Result.Lock = *Finder.Locks.begin();
  }
  return Result;
}

/// Whether \p Each is a call of an unknown function, whose order may matter.
static bool hasUnknownEffect(const Outline &Function, const Use &Each) {
  return Each.Writes && !Function.calleeOf(Each.Call) &&
         !llvm::is_contained({"malloc()", "calloc()", "realloc()", "free()",
                              "memcpy()", "memmove()", "memset()"},
                             StringRef(Each.Base));
}

/// Whether \p Each, a use of a callee, reaches what outlives the call by name.
static bool isGlobal(const Outline &Function, const Use &Each) {
  if (!Each.Root || onlyPoints(Each) || isThreadPrivate(*Each.Root))
    return false;
  if (Each.Root->isFunction())
    return hasUnknownEffect(Function, Each);
  const auto *Plain = dyn_cast_or_null<VarDecl>(Each.Root->Declaration);
  return !Each.InCallee && (!Plain || Plain->hasGlobalStorage());
}

void addTouches(const Outline &Function, const Use &Each,
                std::vector<Touch> &Touches) {
  if (!Each.Root || onlyPoints(Each))
    return;
  const Outline *Callee =
      Each.InCallee ? Function.calleeOf(Each.Call) : nullptr;
  if (!Callee) {
    if (!Each.Root->isFunction() || hasUnknownEffect(Function, Each))
      Touches.push_back(touchOf(Function, Each));
    return;
  }
  // The outline's own summary leaves out recursive calls.
  if (Function.Calls.lookup(Each.Call).second != Function.timeOf(Each))
    return;
  std::set<std::tuple<std::string, bool, bool, bool, std::string>> Seen;
  for (const Outline *Inner : reachedFrom(*Callee))
    for (const Use &Theirs : Inner->Uses) {
      if (!isGlobal(*Inner, Theirs))
        continue;
      Touch Next = touchOf(*Inner, Theirs);
      Next.From = &Each;
      Next.Element.reset();
      if (Next.Lock.empty())
        Next.Lock = lockOf(Each);
      if (Seen.emplace(Next.Base, Next.IsPointee, Next.IsPointer, Next.Writes,
                       Next.Lock)
              .second)
        Touches.push_back(std::move(Next));
    }
}

} // namespace apb::reader
