#include "Walker.h"
#include "apb/Frontend/Statements.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace apb::tasks {

using Why = Reason::Kind;

Expr Walker::lastingValue(const Syntax *E) {
  auto MayChange = [&](const Stmt &S) {
    const VarDecl *Named = variableNamedBy(S);
    if (!Named)
      return !isa<DeclRefExpr, IntegerLiteral, ParenExpr, CastExpr,
                  BinaryOperator>(S);
    // A guard may have to name it.
    bool IsHidden =
        !IsWhole && Frame == &Function &&
        llvm::any_of(Function.decls(), [&](const Decl *Other) {
          return Other != Named && isa<NamedDecl>(Other) &&
                 cast<NamedDecl>(Other)->getDeclName() == Named->getDeclName();
        });
    return IsHidden || Named->getParentFunctionOrMethod() != Frame ||
           !isRegister(*Named) || isModifiedIn(*Frame->getBody(), *Named);
  };
  if (!E || anyStatement(E, MayChange))
    return Expr::invalid();
  llvm::SaveAndRestore Unseen(IsProbing, true);
  return evaluate(E).Number;
}

Expr Walker::sizeOf(QualType Type) {
  if (Type->isVoidType())
    return 1;
  if (const VariableArrayType *Array =
          Code.Context.getAsVariableArrayType(Type))
    return lastingValue(Array->getSizeExpr()) * sizeOf(Array->getElementType());
  if (const ConstantArrayType *Array =
          Code.Context.getAsConstantArrayType(Type);
      Array && Type->isVariablyModifiedType())
    return static_cast<int64_t>(Array->getZExtSize()) *
           sizeOf(Array->getElementType());
  return Type->isIncompleteType() || Type->isFunctionType() ||
                 !Type->isConstantSizeType()
             ? Expr::invalid()
             : Code.Context.getTypeSizeInChars(Type).getQuantity();
}

ValueType Walker::typeOf(QualType Type) const {
  return {Code.Context.getIntWidth(Type),
          Type->isSignedIntegerOrEnumerationType()};
}

bool Walker::isRegister(const VarDecl &Variable) {
  const auto *Owner =
      dyn_cast_or_null<FunctionDecl>(Variable.getParentFunctionOrMethod());
  return Variable.hasLocalStorage() && Variable.getType()->isScalarType() &&
         !Variable.getType().isVolatileQualified() && Owner &&
         !Code.outline(*Owner).InMemory.contains(Variable.getCanonicalDecl());
}

std::string Walker::nameOf(const VarDecl &Variable) const {
  if (Variable.hasLocalStorage())
    return Variable.getNameAsString();
  const DeclContext *Scope = Variable.getDeclContext()->getRedeclContext();
  auto Hides = [&](const Decl *Own) {
    return isa<UsingDirectiveDecl>(Own) ||
           (isa<NamedDecl>(Own) &&
            cast<NamedDecl>(Own)->getDeclName() == Variable.getDeclName());
  };
  if (!Scope->isFileContext() || Variable.isLocalExternDecl() ||
      isa<VarTemplateSpecializationDecl>(Variable) ||
      !Code.Context.getSourceManager().isBeforeInTranslationUnit(
          Variable.getLocation(), Function.getBeginLoc()))
    return "";
  if (Scope->Equals(Function.getDeclContext()->getRedeclContext()) &&
      llvm::none_of(Function.decls(), Hides) &&
      llvm::none_of(Function.parameters(), Hides))
    return Variable.getNameAsString();
  // A class or an inner namespace may have that name too.
  std::string Name = "::" + Variable.getNameAsString();
  for (; !Scope->isTranslationUnit();
       Scope = Scope->getParent()->getRedeclContext()) {
    const auto *Space = cast<NamespaceDecl>(Scope);
    if (!Space->isAnonymousNamespace())
      Name.insert(0, "::" + Space->getNameAsString());
    else if (!Scope->getParent()
                  ->getRedeclContext()
                  ->lookup(Variable.getDeclName())
                  .empty() ||
             Name.rfind("::") != 0)
      return "";
  }
  return Code.Context.getLangOpts().CPlusPlus ? Name : "";
}

const Root &Walker::outerRoot(const VarDecl &Variable, Root::Kind Is) {
  const Root *&Known = OuterRoots[{&Variable, Is}];
  if (Known)
    return *Known;
  QualType Type = Variable.getType();
  QualType Element = vectorElementOf(Type.getNonReferenceType());
  // A vector stands for its elements.
  Root &New = Roots.emplace_back(
      Root{Element.isNull() ? Is : Root::Kind::Pointer, &Variable});
  if (Is != Root::Kind::Register) {
    bool IsAddress = Type->isArrayType() ||
                     (Is == Root::Kind::Pointer && !Type->isReferenceType());
    std::string Name = nameOf(Variable);
    New.Address = Symbols.parameter(Name.empty()        ? ""
                                    : !Element.isNull() ? Name + ".data()"
                                    : IsAddress         ? Name
                                                        : "&" + Name,
                                    {64, false, true});
    New.Holds = !Element.isNull()           ? Element
                : Is == Root::Kind::Pointer ? Type->getPointeeType()
                                            : Type;
    if (New.Is == Root::Kind::Object && !Type->isIncompleteType() &&
        Type->isConstantSizeType())
      New.Size = sizeOf(Type).asConstant().value_or(0);
    New.Element =
        std::max<int64_t>(1, sizeOf(Code.Context.getBaseElementType(New.Holds))
                                 .asConstant()
                                 .value_or(1));
  }
  return *(Known = &New);
}

const Value &Walker::input(const VarDecl &Variable) {
  auto [Entry, IsNew] = Inputs.try_emplace(&Variable);
  QualType Type = Variable.getType();
  if (!IsNew)
    return Entry->second;
  if (Type->isPointerType() || Type->isReferenceType()) {
    Entry->second = {0, &outerRoot(Variable, Root::Kind::Pointer)};
  } else if (Type->isIntegralOrUnscopedEnumerationType() &&
             Code.Context.getIntWidth(Type) <= 64) {
    Entry->second = {Symbols.parameter(nameOf(Variable), typeOf(Type))};
  }
  return Entry->second;
}

Value Walker::valueIn(const State &Where, const VarDecl &Variable) {
  auto Found = Where.Variables.find(&Variable);
  return Found != Where.Variables.end() ? Found->second
         : Where.isLive()               ? input(Variable)
                                        : unknown(Variable.getType());
}

Value Walker::newLocal(const VarDecl *Variable, int64_t Size, bool IsHeap) {
  return {0, &Roots.emplace_back(Root{.Is = Root::Kind::Local,
                                      .Variable = Variable,
                                      .Address = fresh(),
                                      .Size = Size,
                                      .Birth = Accesses.size(),
                                      .IsHeap = IsHeap})};
}

void Walker::escape(const Value &Pointer) {
  StoresLocal |= Pointer.From && Pointer.From->Is == Root::Kind::Local;
  StoresPointer |= Pointer.From && Pointer.From->Is == Root::Kind::Pointer;
}

Walker::Place Walker::locate(const Syntax *E) {
  E = E->IgnoreParens();
  QualType Type = E->getType();
  auto At = [&](const Value &Pointer, const Expr &Offset = 0) {
    Expr Sum = Pointer.Number + Offset;
    return Place{
        nullptr,
        {Sum.isValid() ? Sum : fresh(), Pointer.From ? Pointer.From : &Wild},
        Type};
  };
  if (Type.isVolatileQualified() || Type->isAtomicType())
    fail({Why::UnsupportedCode,
          Type->isAtomicType() ? "an atomic operation" : "a volatile access"},
         *E);
  if (const VarDecl *Variable = variableNamedBy(*E)) {
    if (isRegister(*Variable))
      return {Variable, {}, Type};
    if (Now.Variables.contains(Variable) ||
        (Variable->hasLocalStorage() && Variable->getType()->isReferenceType()))
      return At(valueIn(Now, *Variable));
    return At(Variable->getType()->isReferenceType()
                  ? Value()
                  : Value{0, &outerRoot(*Variable, Root::Kind::Object)});
  }
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E);
      Element && Element->getBase()->getType()->isPointerType()) {
    Value Base = evaluate(Element->getBase());
    return At(Base, evaluate(Element->getIdx()).Number * sizeOf(Type));
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(E);
      Unary && Unary->getOpcode() == UO_Deref)
    return At(evaluate(Unary->getSubExpr()));
  const auto *Member = dyn_cast<MemberExpr>(E);
  if (const auto *Field =
          Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
      Field && !Field->getType()->isReferenceType() &&
      (Member->isArrow() || Member->getBase()->isGLValue())) {
    Value Base = Member->isArrow() ? evaluate(Member->getBase())
                                   : locate(Member->getBase()).At;
    // A bit-field stands for its whole struct.
    if (Field->isBitField())
      return {nullptr, At(Base).At,
              Code.Context.getCanonicalTagType(Field->getParent()), Type};
    return At(Base,
              static_cast<int64_t>(Code.Context.getFieldOffset(Field) / 8));
  }
  if (const auto *Cast = dyn_cast<CastExpr>(E);
      Cast && Cast->getCastKind() == CK_NoOp)
    return locate(Cast->getSubExpr());
  if (const auto *Call = dyn_cast<CallExpr>(E);
      Call && builtinOf(*Call) != Builtin::Minimum &&
      builtinOf(*Call) != Builtin::Maximum)
    return At(call(*Call));
  Value Temporary = newLocal(nullptr, 0);
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E))
    escape(evaluate(Literal->getInitializer()));
  else if (isa<MaterializeTemporaryExpr, CallExpr>(E))
    return {nullptr, Temporary, Type, {}, evaluate(E)};
  else if (!isa<StringLiteral>(E))
    unsupported(*E);
  return At(Temporary);
}

void Walker::touch(const Value &At, const Expr &Size, bool Writes,
                   const Stmt &Site) {
  if (!Now.isLive() || IsProbing)
    return;
  const Root &In = At.From ? *At.From : Wild;
  if (&In == &Wild && Writes) {
    std::optional<TextRange> Text = Code.rangeOf(Site);
    return fail({Why::SharedNodes, Text && Text->End - Text->Begin < 40
                                       ? "'" + Code.textOf(*Text) + "'"
                                       : "a link"},
                Site);
  }
  if (In.Is == Root::Kind::Object && !Writes &&
      In.Variable->getType().isConstant(Code.Context))
    return;
  Proofs.charge(Now.Path);
  Access New{&In, At.Number, At.Number + Size, Writes, tightened(Now.Path),
             {},  &Site};
  if (&In == &Wild || !New.isBounded())
    New.Begin = New.End = Expr::invalid();
  Accesses.push_back(std::move(New));
}

Value Walker::load(const Place &From, const Stmt &Site) {
  if (From.Holds)
    return *From.Holds;
  if (From.Register) {
    // A name from outside may stand for a product, as in `int size = n * n;`.
    if (const VarDecl &Name = *From.Register;
        !Now.Variables.contains(&Name) && Name.isLocalVarDecl() &&
        Name.getType()->isIntegerType() && Name.hasInit() &&
        !isModifiedIn(*Frame->getBody(), Name))
      if (Expr Defined = lastingValue(Name.getInit());
          Defined.isValid() && !Defined.varies())
        return {Defined};
    Value Own = valueIn(Now, *From.Register);
    if (auto Given = Inputs.find(From.Register);
        Given != Inputs.end() && Given->second.address() == Own.address())
      Read.insert(From.Register);
    if (Frame == &Function && !IsProbing && Now.isLive())
      Accesses.push_back(
          {.In = &outerRoot(*From.Register, Root::Kind::Register),
           .Site = &Site,
           .Holds = Own.From});
    return Own;
  }
  touch(From.At, sizeOf(From.Type), /*Writes=*/false, Site);
  const Root *In = From.At.From;
  if (MakesTiles && isRecording() && From.Type->isPointerType() && In &&
      (In->Is == Root::Kind::Pointer ||
       (In->Is == Root::Kind::Object &&
        In->Variable->getType()->isArrayType())))
    return {0, &Roots.emplace_back(Root{.Is = Root::Kind::Tile,
                                        .Variable = In->Variable,
                                        .Address = fresh(),
                                        .Holds = From.Type->getPointeeType(),
                                        .Table = In,
                                        .Slot = From.At.Number})};
  if (!In || In->Is != Root::Kind::Object ||
      !In->Variable->getType()->isScalarType() || From.At.Number != 0 ||
      !Code.Context.hasSameUnqualifiedType(From.Type, In->Variable->getType()))
    return unknown(From.Bits.isNull() ? From.Type : From.Bits);
  if (const APValue *Fixed =
          In->Variable->getType().isConstQualified() &&
                  In->Variable->getAnyInitializer()
              ? In->Variable->getInitializingDeclaration()->evaluateValue()
              : nullptr;
      Fixed && Fixed->isInt() && Fixed->getInt().isRepresentableByInt64() &&
      !isa<ParmVarDecl>(In->Variable))
    return {Fixed->getInt().getExtValue()};
  if (IsWhole && Code.outline(Function).WrittenGlobals.contains(In->Variable))
    return unknown(From.Type);
  if (From.Type->isPointerType() || From.Type->isIntegerType()) {
    Steady.insert(In);
    Read.insert(In->Variable);
  }
  return input(*In->Variable);
}

void Walker::store(const Place &To, const Value &New, const Stmt &Site) {
  if (!To.Register) {
    escape(New);
    return touch(To.At, sizeOf(To.Type), /*Writes=*/true, Site);
  }
  bool IsPointer = To.Type->isPointerType();
  // A branch that does not assign it has its first value.
  if (Frame == &Function && Now.isLive() &&
      !Now.Variables.contains(To.Register))
    input(*To.Register);
  Now.Variables[To.Register] =
      IsPointer == (New.From != nullptr) &&
              (New.Number.isValid() || !To.Type->isIntegerType())
          ? New
          : unknown(To.Type);
  if (Frame == &Function && !IsProbing && Now.isLive())
    Accesses.push_back({.In = &outerRoot(*To.Register, Root::Kind::Register),
                        .Writes = true,
                        .Site = &Site});
}

} // namespace apb::tasks
