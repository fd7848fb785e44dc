#include "Places.h"
#include "LoopScope.h"
#include "apb/Frontend/LoopSyntax.h"
#include "apb/Frontend/Statements.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Lexer.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace clang;

namespace apb {

static constexpr llvm::StringLiteral MarkerName = "apb.use.of.place";

static bool isAccessor(const Stmt &S) {
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(&S);
  return Call &&
         llvm::is_contained({OO_Subscript, OO_Call}, Call->getOperator());
}

static bool isNumberInMemory(const Expr &E, const ASTContext &Context) {
  QualType Type = E.getType();
  const auto *Name = dyn_cast<DeclRefExpr>(&E);
  const auto *Unary = dyn_cast<UnaryOperator>(&E);
  bool InMemory = Name ? Name->getDecl()->getType()->isReferenceType() ||
                             Name->refersToEnclosingVariableOrCapture()
                       : isa<MemberExpr, ArraySubscriptExpr>(E) ||
                             isAccessor(E) ||
                             (Unary && Unary->getOpcode() == UO_Deref);
  return InMemory && E.isLValue() && E.getObjectKind() == OK_Ordinary &&
         !Type.getCanonicalType().hasQualifiers() && Type->isBuiltinType() &&
         (Type->isIntegerType()
              ? Context.getTypeSize(Type) <= 64
              : Type->isSpecificBuiltinType(BuiltinType::Float) ||
                    Type->isSpecificBuiltinType(BuiltinType::Double));
}

/// Whether \p E can be written before the loop, and has no effects.
static bool isSimple(const Expr &E, const llvm::DenseSet<const Decl *> &Inner) {
  return !anyStatement(&E, [&](const Stmt &S) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
      return Inner.contains(Name->getDecl()->getCanonicalDecl());
    return assignedBy(S) ||
           !(isAccessor(S) ||
             isa<MemberExpr, ArraySubscriptExpr, UnaryOperator, BinaryOperator,
                 ImplicitCastExpr, ParenExpr, IntegerLiteral, CXXThisExpr>(S));
  });
}

/// The member or variable that a temporary for \p E is named after.
static std::string nameOf(const Expr &E) {
  std::string Name = "value";
  anyStatement(&E, [&](const Stmt &S) {
    const auto *Member = dyn_cast<MemberExpr>(&S);
    const auto *Variable = dyn_cast<DeclRefExpr>(&S);
    const ValueDecl *Named = Member     ? Member->getMemberDecl()
                             : Variable ? Variable->getDecl()
                                        : nullptr;
    if (Named && Named->getIdentifier())
      Name = Named->getName();
    return Named && Named->getIdentifier();
  });
  return Name;
}

std::vector<Places::Found>
Places::find(Stmt &Loop, const FunctionDecl &Function,
             const llvm::DenseSet<const Decl *> &Inner) {
  auto KeyOf = [&](const Expr &E) {
    llvm::FoldingSetNodeID Key;
    Key.AddPointer(&Function);
    E.Profile(Key, Context, /*Canonical=*/true);
    return Key;
  };
  struct Group {
    const Expr *First = nullptr;
    std::vector<Stmt **> Slots;
    bool Usable = true;
  };
  // By identity, in the order of their first assignments.
  llvm::MapVector<unsigned, Group> Groups;
  llvm::DenseSet<const Decl *> Changed = Inner;
  forEachStatement(&Loop, [&](const Stmt &S) {
    if (const auto *Name = dyn_cast_or_null<DeclRefExpr>(assignedBy(S));
        Name && !isNumberInMemory(*Name, Context))
      Changed.insert(Name->getDecl()->getCanonicalDecl());
  });
  // A type or a `using` may change what a name means, and `decltype(auto)`
  // tells a place from a variable.
  if (llvm::any_of(Inner, [](const Decl *D) {
        const auto *Variable = dyn_cast<VarDecl>(D);
        const AutoType *Deduced =
            Variable ? Variable->getType()->getContainedAutoType() : nullptr;
        return !Variable || (Deduced && Deduced->isDecltypeAuto());
      }))
    return {};
  forEachStatement(&Loop, [&](const Stmt &S) {
    if (const Expr *Target = assignedBy(S);
        Target && isNumberInMemory(*Target, Context) &&
        isSimple(*Target, Changed))
      Groups.insert({Ids.try_emplace(KeyOf(*Target), Ids.size()).first->second,
                     {Target}});
  });

  // A lambda's uses stay as they are, and the analysis then sees them meet.
  SmallVector<std::pair<Stmt *, bool>> Pending;
  if (!Groups.empty())
    Pending.emplace_back(&Loop, true);
  while (!Pending.empty()) {
    auto [Parent, InHeader] = Pending.pop_back_val();
    const auto *Unary = dyn_cast<UnaryOperator>(Parent);
    bool Forbidden = Unary && Unary->getOpcode() == UO_AddrOf;
    for (Stmt *&Child : Parent->children()) {
      if (!Child || isa<LambdaExpr>(Child))
        continue;
      bool Outside = Parent == &Loop ? Child != bodyOf(Loop) : InHeader;
      Pending.emplace_back(Child, Outside);
      const auto *E = dyn_cast<Expr>(Child);
      auto Id =
          E && isNumberInMemory(*E, Context) ? Ids.find(KeyOf(*E)) : Ids.end();
      if (auto *Entry =
              Id == Ids.end() ? Groups.end() : Groups.find(Id->second);
          Entry != Groups.end()) {
        Entry->second.Slots.push_back(&Child);
        Entry->second.Usable &= !Outside && !Forbidden;
      }
    }
  }

  std::vector<Found> All;
  std::optional<TextRange> Whole = textRange(Loop.getSourceRange(), Context);
  for (auto &[Id, Same] : Groups) {
    SourcePlace Place{.Id = Id};
    // Its address must be the same before the loop as within it.
    Same.Usable &=
        !anyStatement(Same.First, [&, Whole = Same.First](const Stmt &S) {
          const auto *Part = dyn_cast<Expr>(&S);
          if (Part == Whole)
            return false;
          if (isNumberInMemory(*Part, Context)) {
            auto Known = Ids.find(KeyOf(*Part));
            return Known != Ids.end() && Groups.contains(Known->second);
          }
          const auto *Name = dyn_cast<DeclRefExpr>(Part);
          const auto *Variable =
              Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
          return Variable && Variable->getType()->isScalarType() &&
                 isModifiedIn(Loop, *Variable);
        });
    for (Stmt **Slot : Same.Slots) {
      std::optional<TextRange> Use =
          textRange((*Slot)->getSourceRange(), Context);
      Same.Usable &=
          Use && Whole && Use->Begin >= Whole->Begin && Use->End <= Whole->End;
      // A macro may repeat its argument.
      if (Use && llvm::none_of(Place.Uses, [&](const TextRange &Old) {
            return Old.Begin == Use->Begin;
          }))
        Place.Uses.push_back(*Use);
    }
    Place.Text = Lexer::getSourceText(
        CharSourceRange::getTokenRange(Same.First->getSourceRange()),
        Context.getSourceManager(), Context.getLangOpts());
    if (!Same.Usable || Same.Slots.empty() ||
        Place.Text.find_first_of("\r\n/") != std::string::npos)
      continue;
    // The last letter keeps the name from those of other added variables.
    std::string &Name = Place.Temporary.Name = Prefix + nameOf(*Same.First);
    if (llvm::any_of(All, [&](const Found &Old) {
          return Old.Place.Temporary.Name == Name + "_";
        }))
      Name += std::to_string(All.size());
    Name += '_';
    llvm::FoldingSetNodeID Key = KeyOf(*Same.First);
    Place.Temporary.Assignments = findAssignments(
        Loop, [&](const Expr &E) { return KeyOf(E) == Key; }, Context);
    for (Stmt **Slot : Same.Slots)
      Uses[Slot] = Id;
    All.push_back({std::move(Place), Same.First->getType()});
  }
  return All;
}

void Places::mark() {
  if (Uses.empty())
    return;
  QualType Address = Context.VoidPtrTy;
  QualType Signature =
      Context.getFunctionType(Address, {Address, Context.UnsignedIntTy},
                              FunctionProtoType::ExtProtoInfo());
  FunctionDecl *Marker = FunctionDecl::Create(
      Context, Context.getTranslationUnitDecl(), {}, {},
      &Context.Idents.get(MarkerName), Signature, nullptr, SC_Extern);
  SmallVector<ParmVarDecl *> Parameters;
  for (QualType Type : {Address, QualType(Context.UnsignedIntTy)})
    Parameters.push_back(ParmVarDecl::Create(Context, Marker, {}, {}, nullptr,
                                             Type, nullptr, SC_None, nullptr));
  Marker->setParams(Parameters);
  Marker->addAttr(AsmLabelAttr::CreateImplicit(Context, MarkerName));
  Marker->addAttr(NoThrowAttr::CreateImplicit(Context));

  for (auto [Slot, Id] : Uses) {
    auto *Use = cast<Expr>(*Slot);
    SourceLocation At = Use->getExprLoc();
    auto Convert = [&](Expr *E, QualType To, CastKind Kind) {
      return ImplicitCastExpr::Create(Context, To, Kind, E, nullptr, VK_PRValue,
                                      {});
    };
    auto Apply = [&](UnaryOperatorKind Op, Expr *E, QualType Type) {
      return UnaryOperator::Create(Context, E, Op, Type,
                                   Op == UO_Deref ? VK_LValue : VK_PRValue,
                                   OK_Ordinary, At, false, {});
    };
    QualType Pointer = Context.getPointerType(Use->getType());
    Expr *Callee =
        Convert(DeclRefExpr::Create(Context, {}, {}, Marker, false, At,
                                    Signature, VK_LValue),
                Context.getPointerType(Signature), CK_FunctionToPointerDecay);
    Expr *Call = CallExpr::Create(
        Context, Callee,
        {Convert(Apply(UO_AddrOf, Use, Pointer), Address, CK_BitCast),
         IntegerLiteral::Create(Context, llvm::APInt(32, Id),
                                Context.UnsignedIntTy, At)},
        Address, VK_PRValue, At, {});
    *Slot = Apply(UO_Deref, Convert(Call, Pointer, CK_BitCast), Use->getType());
  }
}

void Places::unmark(llvm::Module &IR) {
  llvm::Function *Marker = IR.getFunction(MarkerName);
  if (!Marker)
    return;
  llvm::IRBuilder<> Types(IR.getContext());
  for (llvm::User *U : llvm::make_early_inc_range(Marker->users())) {
    auto *Call = cast<llvm::CallInst>(U);
    auto *Use = llvm::GetElementPtrInst::Create(
        Types.getInt8Ty(), Call->getArgOperand(0), Types.getInt64(0), "",
        Call->getIterator());
    Use->setDebugLoc(Call->getDebugLoc());
    Use->setMetadata(
        PlaceMetadata,
        llvm::MDNode::get(IR.getContext(),
                          llvm::ValueAsMetadata::get(Call->getArgOperand(1))));
    Call->replaceAllUsesWith(Use);
    Call->eraseFromParent();
  }
  Marker->eraseFromParent();
}

} // namespace apb
