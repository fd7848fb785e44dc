#include "GuardCode.h"
#include "llvm/IR/MDBuilder.h"
#include <map>

using namespace llvm;

namespace apb {

namespace {
struct Emitter {
  const Separation &Facts;
  IRBuilder<> &At;
  /// Any 64-bit value fits, signed or not, and the guard has limited the rest.
  IntegerType *Wide = At.getInt128Ty();
  std::map<const Symbol *, Value *> Held;

  /// In the type that the program has for it.
  Value *read(const Symbol &S) {
    if (Value *Known = Held[&S])
      return Known;
    const Separation::Source &From = Facts.Sources.at(&S);
    Value *Result = From.Storage;
    if (!Result) {
      Value *Base = read(*From.Base);
      Result = At.CreatePtrAdd(
          Base, At.CreateTrunc(emit(From.Offset, Wide), At.getInt64Ty()));
    }
    // The nest may not use the value, and so it may be poison.
    if (From.Held)
      Result = At.CreateFreeze(
          From.Storage ? At.CreateLoad(From.Held, Result)
                       : At.CreateAlignedLoad(From.Held, Result, Align()));
    return Held[&S] = Result;
  }

  Value *emit(const Symbol &S) {
    if (S.Op == Symbol::Kind::Value) {
      Value *Own = read(S);
      return Own->getType()->isPointerTy()
                 ? At.CreatePtrToInt(Own, Wide)
                 : At.CreateIntCast(Own, Wide, S.Type.Signed);
    }
    Value *A = emit(S.Lhs, Wide);
    Value *B = emit(S.Rhs, Wide);
    if (S.Op != Symbol::Kind::Quotient)
      return At.CreateBinaryIntrinsic(
          S.Op == Symbol::Kind::Min ? Intrinsic::smin : Intrinsic::smax, A, B);
    // The operands fit in 64 bits, and a wider division is a library call.
    A = At.CreateTrunc(A, At.getInt64Ty());
    return At.CreateSExt(At.CreateSDiv(A, At.CreateTrunc(B, At.getInt64Ty())),
                         Wide);
  }

  Value *emitRoughly(const Symbol &S) {
    bool Signed = S.Op != Symbol::Kind::Value || S.Type.Signed;
    return At.CreateCast(Signed ? Instruction::SIToFP : Instruction::UIToFP,
                         At.CreateTrunc(emit(S), At.getInt64Ty()),
                         At.getDoubleTy());
  }

  Value *emit(const Expr &E, Type *As) {
    bool Exact = As == Wide;
    Value *Sum = Constant::getNullValue(As);
    for (const Term &T : E.terms()) {
      Value *Product =
          Exact ? ConstantInt::getSigned(As, T.Coefficient)
                : ConstantFP::get(As, static_cast<double>(T.Coefficient));
      for (const Symbol *S : T.Factors)
        Product = Exact ? At.CreateMul(Product, emit(*S))
                        : At.CreateFMul(Product, emitRoughly(*S));
      Sum = Exact ? At.CreateAdd(Sum, Product) : At.CreateFAdd(Sum, Product);
    }
    return Sum;
  }

  Value *emit(const Cond &C) {
    using Kind = Cond::Kind;
    if (!C.isComparison()) {
      bool All = C.kind() == Kind::And;
      Value *Result = At.getInt1(All);
      for (const Cond &Part : C.operands())
        Result = At.CreateBinOp(All ? Instruction::And : Instruction::Or,
                                emit(Part), Result);
      return Result;
    }
    bool Rough = C.kind() == Kind::RoughlyNonNegative;
    Value *Number = emit(C.expr(), Rough ? At.getDoubleTy() : Wide);
    return At.CreateCmp(Rough                       ? CmpInst::FCMP_OGE
                        : C.kind() == Kind::Zero    ? CmpInst::ICMP_EQ
                        : C.kind() == Kind::NonZero ? CmpInst::ICMP_NE
                                                    : CmpInst::ICMP_SGE,
                        Number, Constant::getNullValue(Number->getType()));
  }
};
} // namespace

void emitGuard(const Separation &Facts, IRBuilder<> &At, BasicBlock &Failed) {
  Emitter Code{Facts, At};
  for (const Cond &Test : Facts.Tests) {
    BasicBlock *From = At.GetInsertBlock();
    BasicBlock *Next = BasicBlock::Create(
        At.getContext(), "apb.apart", From->getParent(), From->getNextNode());
    At.CreateCondBr(Code.emit(Test), Next, &Failed,
                    MDBuilder(At.getContext()).createBranchWeights(63, 1));
    At.SetInsertPoint(Next);
  }
}

} // namespace apb
