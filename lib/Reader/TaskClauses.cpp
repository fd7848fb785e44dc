#include "TaskClauses.h"
#include "Flow.h"
#include "TeamCode.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include <set>

using namespace clang;

namespace apb::reader {

Role roleIn(const Scope &Task, const Variable &Subject) {
  const Construct &Own = *Task.Directive;
  for (const SharingItem &Item : Own.Shares)
    if (Item.Base == Subject.Name)
      return Item.Kind == Role::Reduction ? Role::Shared : Item.Kind;
  if (Own.Default)
    return *Own.Default;
  // A task shares only what the whole team shares.
  for (const Scope *Around = Task.Parent; Around; Around = Around->Parent) {
    if (!Around->Directive)
      continue;
    const Construct &Outer = *Around->Directive;
    if (Around->contains(Subject.DeclaredAt) ||
        Outer.lists(Subject.Name, Role::Private) ||
        Outer.lists(Subject.Name, Role::FirstPrivate) ||
        (Outer.IsOnLoop &&
         indexOf(*associatedStatement(*Around->Code)) == Subject.Name))
      return Role::FirstPrivate;
    if (Outer.startsTeam())
      return Role::Shared;
  }
  const auto *Plain = dyn_cast_or_null<VarDecl>(Subject.Declaration);
  return Plain && Plain->hasLocalStorage() ? Role::FirstPrivate : Role::Shared;
}

/// Whether anything may read the value that \p Task gives \p Subject.
static bool isReadLater(const Outline &Function, const Scope &Task,
                        const Variable &Subject) {
  if (!Subject.IsAutomatic)
    return true;
  Time From = Task.End;
  for (const Scope *Around = &Task; Around; Around = Around->Parent)
    if (Around->Is == Scope::Kind::Body &&
        !Around->contains(Subject.DeclaredAt))
      From = Around->Parent->Begin;
  return llvm::any_of(timesBetween(Subject.Uses, From, Function.Uses.size()),
                      [&](Time When) {
                        const Use &Later = Function.Uses[When];
                        return Later.Reads && !Task.contains(When) &&
                               Later.SetAt < std::min(From, Task.End);
                      });
}

void addRoles(const Outline &Function, const Scope &Task,
              snapshot::Task &Result) {
  for (const Use &Each : Function.usesIn(Task)) {
    if (!Each.Root || Each.Root->isFunction() || Each.InCallee ||
        Each.IsIndirect || Task.contains(Each.Root->DeclaredAt))
      continue;
    const Variable &Subject = *Each.Root;
    Role Kind = roleIn(Task, Subject);
    (Kind == Role::Shared    ? Result.Shared
     : Kind == Role::Private ? Result.Private
                             : Result.FirstPrivate)
        .push_back(Subject.Name);
    if (Kind != Role::Shared && Each.Writes &&
        isReadLater(Function, Task, Subject))
      Result.Lost.push_back(Subject.Name);
    if (Kind == Role::Private && !isSetFirst(Function, Subject, Task))
      Result.Unset.push_back(Subject.Name);
  }
}

/// The array and the first subscript of an element or a section.
static std::pair<const Expr *, const Expr *> partsOf(const Expr &Item) {
  if (const auto *Section = dyn_cast<ArraySectionExpr>(&Item))
    return {Section->getBase(), Section->getLowerBound()};
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&Item))
    return {Element->getBase(), Element->getIdx()};
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Item);
      Unary && Unary->getOpcode() == UO_Deref)
    return {Unary->getSubExpr(), nullptr};
  return {};
}

/// Whether a dependence of \p Function lies behind a pointer of this type.
static bool dependsOnPointee(const Outline &Function, QualType Pointer) {
  return llvm::any_of(Function.Scopes, [&](const Scope &Each) {
    return Each.Directive &&
           llvm::any_of(Each.Directive->Depends, [&](const DependItem &Item) {
             const Expr *Array = partsOf(*Item.Code->IgnoreParens()).first;
             return Array && Array->getType().getCanonicalType() ==
                                 Pointer.getCanonicalType();
           });
  });
}

static Value firstByteOf(const Expr &Whole, Time When, Values &Known,
                         const ASTContext &Context) {
  const Expr &Item = *Whole.IgnoreParenImpCasts();
  auto [Array, Subscript] = partsOf(Item);
  if (!Array && Item.getType()->isArrayType())
    return Known.of(Item, When);
  if (!Array)
    return {"`&" + Speller(Context, /*InMacro=*/true).item(Item) + "`"};
  Array = Array->IgnoreParenImpCasts();
  QualType Type = ArraySectionExpr::getBaseOriginalType(Array);
  Value Start = isa<ArraySectionExpr>(Array) || Type->isArrayType()
                    ? firstByteOf(*Array, When, Known, Context)
                    : Known.of(*Array, When);
  if (!Subscript)
    return Start;
  Value Offset = Known.of(*Subscript, When);
  if (Offset.Text == "0")
    return Start;
  QualType Element = Type;
  if (const ArrayType *Row = Context.getAsArrayType(Type))
    Element = Row->getElementType();
  else if (Type->isPointerType())
    Element = Type->getPointeeType();
  std::optional<CharUnits> Size =
      Element->isVariablyModifiedType()
          ? std::nullopt
          : Context.getTypeSizeInCharsIfKnown(Element);
  Start.Text += " + " +
                (Size ? std::to_string(Size->getQuantity())
                      : "`sizeof(" + Element.getAsString() + ")`") +
                " * " + Offset.operand();
  llvm::append_range(Start.Inputs, Offset.Inputs);
  Start.IsUnstable |= Offset.IsUnstable;
  return Start;
}

Value addressOf(const Outline &Function, const Scope &Task, const Expr &Item,
                Values &Known) {
  // A pointer stands for its block as well as the block's first element does,
  // but the two are not one dependence.
  QualType Type = Item.getType();
  if (Type->isPointerType() && !dependsOnPointee(Function, Type) &&
      !isa<DeclRefExpr>(Item.IgnoreParens()))
    return Known.of(Item, Task.Begin);
  return firstByteOf(Item, Task.Begin, Known, Function.Owner->getASTContext());
}

/// \p IsDivided says that only one thread, or one task, comes to \p From.
static void findMakers(const Outline &Function, const Scope *From,
                       bool IsDivided, const Program &Unit,
                       std::set<std::pair<const Outline *, bool>> &Seen,
                       snapshot::Task &Result) {
  for (; From; From = From->Parent) {
    IsDivided |= picksThread(Function, Function.Scopes.front(), From->Test);
    if (!From->Directive)
      continue;
    const Construct &Around = *From->Directive;
    if (Around.startsTeam()) {
      Result.Orphaned &= Around.IsSequential;
      Result.Replicated |= !IsDivided && isRunByAll(Around);
      return;
    }
    IsDivided |= dividesWork(Around) || Around.has("task");
  }
  if (Seen.emplace(&Function, IsDivided).second)
    for (const CallSite &Site : Unit.callsOf(Function))
      findMakers(*Site.Caller, Site.use().Place, IsDivided, Unit, Seen, Result);
}

void addMakers(const Outline &Function, const Scope &Task, const Program &Unit,
               snapshot::Task &Result) {
  std::set<std::pair<const Outline *, bool>> Seen;
  Result.Orphaned = true;
  findMakers(Function, Task.Parent, /*IsDivided=*/false, Unit, Seen, Result);
}

} // namespace apb::reader
