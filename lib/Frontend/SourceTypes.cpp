#include "SourceTypes.h"
#include "Statements.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"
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
    Result.Restrict = Type.isRestrictQualified();
    Result.Element = &describe(Type->getPointeeType());
  } else if (const ArrayType *Array = Context.getAsArrayType(Type)) {
    fillArray(*Array, Result);
  } else if (const RecordDecl *Record = Type->getAsRecordDecl()) {
    fillRecord(*Record, Result, /*WithPrivate=*/false);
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
  SourceType &Object = Owner.emplace_back();
  Object.Size = describe(Method.getFunctionObjectParameterType()).Size;
  fillRecord(*Method.getParent(), Object, /*WithPrivate=*/true);
  SourceType &Pointer = Owner.emplace_back(describe(Method.getThisType()));
  Pointer.Element = &Object;
  return Pointer;
}

void SourceTypes::fillArray(const ArrayType &Array, SourceType &Result) {
  Result.Is = Kind::Array;
  Result.Element = &describe(Array.getElementType());
  Result.Copyable = Result.Element->Copyable;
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

void SourceTypes::fillRecord(const RecordDecl &Declared, SourceType &Result,
                             bool WithPrivate) {
  Result.Is = Kind::Record;
  Result.IsUnion = Declared.isUnion();
  const RecordDecl *Record = Declared.getDefinition();
  if (!Record || Record->isInvalidDecl() || Result.Size == 0)
    return;
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  Result.Copyable = !Class || Class->isTriviallyCopyable();
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(Record);
  const FieldDecl *Last = nullptr;
  for (const FieldDecl *Member : Record->fields()) {
    Last = Member;
    if (Member->isBitField() ||
        (!WithPrivate && Class && Member->getAccess() != AS_public))
      continue;
    Result.Fields.push_back(
        {Member->getName().str(),
         Context
             .toCharUnitsFromBits(static_cast<int64_t>(
                 Layout.getFieldOffset(Member->getFieldIndex())))
             .getQuantity(),
         &describe(Member->getType())});
  }
  // A last member of length 0 or 1 is the old way to write a flexible one.
  if (Last) {
    const SourceType &Tail = describe(Last->getType());
    Result.Copyable &=
        Tail.Copyable && (Tail.Is != Kind::Array || Tail.LengthAddend > 1);
  }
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
