#include "SourceTypes.h"
#include "LibraryTypes.h"
#include "apb/Frontend/Statements.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Expr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace apb {

using Kind = SourceType::Kind;

const SourceType &SourceTypes::describe(QualType Written) {
  QualType Type = Written.getCanonicalType();
  if (const SourceType *Done = Known.lookup(Type))
    return *Done;
  SourceType &Result = Owner.emplace_back();
  Known[Type] = &Result;
  if ((Type->isObjectType() && !Type->isIncompleteType() &&
       !Type->isSizelessType() && Type->isConstantSizeType()))
    Result.Size = Context.getTypeSizeInChars(Type).getQuantity();

  Result.Overloadable =
      Context.getLangOpts().CPlusPlus && Type->isOverloadableType();
  if (Type->isPointerType() || Type->isReferenceType()) {
    Result.Is = Type->isPointerType() ? Kind::Pointer : Kind::Reference;
    Result.Size = Context.getTypeSizeInChars(Context.VoidPtrTy).getQuantity();
    Result.Restrict = Type.isRestrictQualified();
    Result.Element = &describe(Type->getPointeeType());
  } else if (const ArrayType *Array = Context.getAsArrayType(Type)) {
    fillArray(*Array, Result);
  } else if (const RecordDecl *Record = Type->getAsRecordDecl()) {
    fillRecord(*Record, Result);
  } else if (Type->isIntegerType() && !Type->isBitIntType()) {
    Result.Is = Type->isBooleanType()    ? Kind::Boolean
                : Type->isEnumeralType() ? Kind::Enumeration
                                         : Kind::Integer;
    Result.Signed = Type->isSignedIntegerOrEnumerationType();
  } else if (Type->isAnyComplexType()) {
    Result.Is = Kind::Record;
  } else if (Type->isRealFloatingType()) {
    Result.Is = Kind::Floating;
  }
  return Result;
}

const SourceType &SourceTypes::describeThis(const CXXMethodDecl &Method) {
  SourceType &Pointer = Owner.emplace_back(describe(Method.getThisType()));
  if (isLambdaCallOperator(&Method))
    Pointer.Element = &describeClosure(*Method.getParent(),
                                       [](const ValueDecl *) { return true; });
  return Pointer;
}

const SourceType &SourceTypes::describeClosure(
    const CXXRecordDecl &Closure,
    llvm::function_ref<bool(const ValueDecl *)> IsNamed) {
  SourceType &Result =
      Owner.emplace_back(describe(Context.getCanonicalTagType(&Closure)));
  for (auto [Capture, Member] : llvm::zip(Closure.captures(), Result.Fields)) {
    const ValueDecl *Variable =
        Capture.capturesVariable() ? Capture.getCapturedVar() : nullptr;
    if ((Variable || Capture.getCaptureKind() == LCK_This) &&
        Result.IsClosure && IsNamed(Variable))
      Member.Name = Variable ? Variable->getName() : "this";
  }
  return Result;
}

void SourceTypes::fillArray(const ArrayType &Array, SourceType &Result) {
  Result.Is = Kind::Array;
  Result.Element = &describe(Array.getElementType());
  Result.Copyable = Result.Element->Copyable;
  Result.Assignable = Result.Element->Assignable;
  Result.Plain = Result.Element->Plain;
  if (const auto *Fixed = dyn_cast<ConstantArrayType>(&Array))
    Result.LengthAddend = Fixed->getSExtSize();
  const auto *Varying = dyn_cast<VariableArrayType>(&Array);
  if (!Varying || !Varying->getSizeExpr())
    return;

  // The length is a constant, or a variable plus or minus one.
  const Expr *Length = Varying->getSizeExpr()->IgnoreParenImpCasts();
  Expr::EvalResult Constant;
  int64_t Addend = 0;
  if (Length->EvaluateAsInt(Constant, Context)) {
    Result.LengthAddend = Constant.Val.getInt().getExtValue();
    return;
  }
  if (const auto *Sum = dyn_cast<BinaryOperator>(Length);
      Sum && Sum->isAdditiveOp() &&
      Sum->getRHS()->EvaluateAsInt(Constant, Context)) {
    Addend = Constant.Val.getInt().trySExtValue().value_or(0) *
             (Sum->getOpcode() == BO_Add ? 1 : -1);
    Length = Sum->getLHS()->IgnoreParenImpCasts();
  }
  if (const auto *Name = dyn_cast<DeclRefExpr>(Length))
    Result.LengthStorage = Storage.lookup(Name->getDecl()->getCanonicalDecl());
  Result.LengthAddend = Result.LengthStorage ? Addend : 0;
}

/// The field that \p Method does nothing but return, or null.
static const FieldDecl *returnedField(const CXXMethodDecl &Method) {
  const auto *Body = dyn_cast_or_null<CompoundStmt>(Method.getBody());
  const auto *Return = Body && Body->size() == 1
                           ? dyn_cast<ReturnStmt>(Body->body_front())
                           : nullptr;
  const auto *Member =
      Return && Return->getRetValue()
          ? dyn_cast<MemberExpr>(Return->getRetValue()->IgnoreParenImpCasts())
          : nullptr;
  if (!Member || !isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()) ||
      Method.isVirtual() || Method.getAccess() != AS_public ||
      Method.isDeprecated() || Method.getRefQualifier() != RQ_None)
    return nullptr;
  QualType Held = Member->getType();
  QualType Returned = Method.getReturnType().getNonReferenceType();
  return Method.getASTContext().hasSimilarType(Held, Returned)
             ? dyn_cast<FieldDecl>(Member->getMemberDecl())
             : nullptr;
}

/// A call that gives \p Member on any object of its class; or nothing.
static std::string getterOf(const FieldDecl &Member) {
  const auto &Class = cast<CXXRecordDecl>(*Member.getParent());
  for (const CXXMethodDecl *Method : Class.methods())
    if (Method->isConst() && Method->getIdentifier() && Method->param_empty() &&
        returnedField(*Method) == &Member &&
        llvm::all_of(Class.lookup(Method->getDeclName()), [&](const Decl *D) {
          const auto *Other = dyn_cast<CXXMethodDecl>(D);
          return Other && (Other->getMinRequiredArguments() > 0 ||
                           returnedField(*Other) == &Member);
        }))
      return Method->getName().str() + "()";
  return "";
}

void SourceTypes::addFields(const RecordDecl &Record, SourceType &Result) {
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Record);
  const FieldDecl *Last = nullptr;
  for (const FieldDecl *Member : Record.fields()) {
    Last = Member;
    Result.Assignable &= !Member->getType().isConstant(Context) &&
                         describe(Member->getType()).Assignable;
    if (Member->isBitField())
      continue;
    SourceType::Field Next{
        Member->getName().str(),
        Context
            .toCharUnitsFromBits(static_cast<int64_t>(
                Layout.getFieldOffset(Member->getFieldIndex())))
            .getQuantity(),
        &describe(Member->getType())};
    if (Record.isLambda()) {
      Next.Name.clear();
      Next.Is = SourceType::Field::Role::Capture;
    } else if (isa<CXXRecordDecl>(Record) && Member->getAccess() != AS_public) {
      Next.PrivateTo = Record.getCanonicalDecl();
      Next.Getter = getterOf(*Member);
    }
    Result.Fields.push_back(std::move(Next));
  }
  // A last member of length 0 or 1 is the old way to write a flexible one.
  if (Last) {
    const SourceType &Tail = describe(Last->getType());
    Result.Flexible =
        Tail.Flexible || (Tail.Is == Kind::Array && Tail.LengthAddend <= 1);
  }
}

void SourceTypes::addInherited(const CXXRecordDecl &Class, SourceType &Result) {
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Class);
  for (const CXXBaseSpecifier &Specifier : Class.bases()) {
    const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl();
    if (Specifier.isVirtual() || !Base)
      continue;
    bool IsPublic = Specifier.getAccessSpecifier() == AS_public;
    // Another base, or the class itself, may have a member of the same name.
    auto IsOnly = [&](StringRef Name) {
      return Class.getNumBases() == 1 && !Name.empty() &&
             llvm::all_of(
                 Class.lookup(&Context.Idents.get(Name.split('(').first)),
                 [](const Decl *D) {
                   return isa<UsingDecl, UsingShadowDecl>(D) &&
                          D->getAccess() == AS_public;
                 });
    };
    for (SourceType::Field Member : describe(Specifier.getType()).Fields) {
      auto Declared = Base->lookup(&Context.Idents.get(Member.Name));
      bool IsProtected =
          !Declared.empty() && Declared.front()->getAccess() == AS_protected;
      Member.Offset += Layout.getBaseClassOffset(Base).getQuantity();
      if (!IsOnly(Member.Name) || (Member.PrivateTo && !IsProtected))
        Member.PrivateTo = &Context;
      else if (Member.PrivateTo || !IsPublic)
        Member.PrivateTo = Class.getCanonicalDecl();
      if (!IsPublic || !IsOnly(Member.Getter))
        Member.Getter.clear();
      Result.Fields.push_back(std::move(Member));
    }
  }
}

bool SourceTypes::addLibraryFields(const CXXRecordDecl &Class,
                                   SourceType &Result) {
  for (const LibraryField &Member : libraryFields(Class)) {
    Result.Fields.push_back({Member.Accessor.str(), Member.Offset,
                             &describe(Member.Type), Member.Is});
    Result.IsVector |= Member.Is == SourceType::Field::Role::Elements;
  }
  return !Result.Fields.empty();
}

void SourceTypes::fillRecord(const RecordDecl &Declared, SourceType &Result) {
  Result.Is = Kind::Record;
  Result.IsUnion = Declared.isUnion();
  const RecordDecl *Record = Declared.getDefinition();
  if (!Record || Record->isInvalidDecl() || Result.Size == 0)
    return;
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  if (Class) {
    Result.Copyable = Class->isTriviallyCopyable();
    Result.Assignable = Result.Copyable && Class->hasSimpleCopyConstructor() &&
                        Class->hasSimpleCopyAssignment();
    Result.Plain = Class->isPOD() && !Class->hasUserDeclaredConstructor();
    Result.IsClosure =
        Class->isLambda() && Class->getLambdaCallOperator()->isConst();
    if (addLibraryFields(*Class, Result))
      return;
  }
  addFields(*Record, Result);
  if (Class)
    addInherited(*Class, Result);
  Result.Copyable &= !Result.Flexible;
}

llvm::DenseSet<const void *> privyClasses(const FunctionDecl &Function) {
  llvm::DenseSet<const void *> Classes;
  for (const DeclContext *Scope = &Function; Scope; Scope = Scope->getParent())
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Scope))
      Classes.insert(Class->getCanonicalDecl());
  for (const FunctionDecl *Declared : Function.redecls())
    if (const auto *Class =
            dyn_cast<CXXRecordDecl>(Declared->getLexicalDeclContext()))
      Classes.insert(Class->getCanonicalDecl());
  return Classes;
}

const ArrayType *promisedArray(const VarDecl &Variable) {
  const auto *Parameter = dyn_cast<ParmVarDecl>(&Variable);
  const ArrayType *Array =
      Parameter ? Parameter->getOriginalType()->getAsArrayTypeUnsafe()
                : nullptr;
  return Array && Array->getSizeModifier() == ArraySizeModifier::Static
             ? Array
             : nullptr;
}

void collectLengthVariables(QualType Type, const ASTContext &Context,
                            SmallVectorImpl<const VarDecl *> &Found) {
  while (!Type.isNull() && Type->isVariablyModifiedType()) {
    const ArrayType *Array = Context.getAsArrayType(Type);
    if (const auto *Varying = dyn_cast_or_null<VariableArrayType>(Array))
      forEachStatement(Varying->getSizeExpr(), [&](const Stmt &S) {
        if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
          if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl()))
            Found.push_back(Variable);
      });
    Type = Array ? Array->getElementType() : Type->getPointeeType();
  }
}

} // namespace apb
