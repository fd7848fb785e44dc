#include "EntryFacts.h"
#include "apb/Symbolic/Bounds.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace apb {

static constexpr unsigned DepthLimit = 5;
static constexpr unsigned BranchLimit = 12;

static std::optional<Expr> constantValue(const Value &V, bool Signed) {
  const auto *Constant = dyn_cast<ConstantInt>(&V);
  if (!Constant || Constant->getValue().getSignificantBits() > 60 ||
      (!Signed && Constant->getValue().getActiveBits() > 60))
    return std::nullopt;
  return Signed ? Constant->getSExtValue()
                : static_cast<int64_t>(Constant->getZExtValue());
}

Expr EntryFacts::bind(const Value *V, const Symbol &S) {
  if (!V || isa<UndefValue>(V))
    return S;
  if (std::optional<Expr> Constant = constantValue(*V, S.Type.Signed))
    return *Constant;
  auto [Entry, IsNew] = Bound.try_emplace({V, S.Type.Signed}, &S);
  if (IsNew)
    Named.emplace_back(V, &S);
  else
    Facts &= eq(S, *Entry->second);
  return S;
}

void EntryFacts::bindPointer(const Value *V, const Symbol &Address) {
  if (!V || isa<UndefValue>(V))
    return;
  const DataLayout &Layout = Start.getDataLayout();
  APInt Offset(Layout.getIndexTypeSizeInBits(V->getType()), 0);
  V = V->stripAndAccumulateInBoundsConstantOffsets(Layout, Offset);
  Expr Base = Address - Expr(Offset.getSExtValue());
  if (auto [Entry, IsNew] = Bases.try_emplace(V, Base); !IsNew)
    Facts &= eq(Entry->second, Base);
}

bool EntryFacts::isCounter(const Value *V) const {
  const auto *Phi = dyn_cast_or_null<PHINode>(V);
  return Phi && Around.loops().isLoopHeader(Phi->getParent());
}

Expr EntryFacts::valueOf(const Value &V, bool Signed, unsigned Depth) {
  if (std::optional<Expr> Constant = constantValue(V, Signed))
    return *Constant;
  if (const Symbol *Known = Bound.lookup({&V, Signed}))
    return *Known;
  Symbol &S = Symbols.variable("", {V.getType()->getIntegerBitWidth(), Signed});
  if (std::optional<int64_t> Min = S.Type.min())
    Facts &= ge(S, *Min);
  if (std::optional<int64_t> Max = S.Type.max())
    Facts &= le(S, *Max);
  // Each use of an undefined value may see another.
  if (!isa<UndefValue>(V)) {
    Bound[{&V, Signed}] = &S;
    describe(V, S, Depth + 1);
  }
  return S;
}

/// Adds what the definition of \p V says about its symbol.
void EntryFacts::describe(const Value &V, const Symbol &S, unsigned Depth) {
  const auto *I = dyn_cast<Instruction>(&V);
  bool Signed = S.Type.Signed;
  if (!I || Depth > DepthLimit)
    return;
  auto Operand = [&](unsigned Number, bool AsSigned) {
    return valueOf(*I->getOperand(Number), AsSigned, Depth);
  };
  if (isa<ZExtInst>(I) || (Signed && isa<SExtInst>(I))) {
    Facts &= eq(S, Operand(0, isa<SExtInst>(I)));
  } else if (Signed && isa<OverflowingBinaryOperator>(I) &&
             I->hasNoSignedWrap() && I->getOpcode() != Instruction::Shl) {
    Expr A = Operand(0, true);
    Expr B = Operand(1, true);
    Facts &= eq(S, I->getOpcode() == Instruction::Add   ? A + B
                   : I->getOpcode() == Instruction::Sub ? A - B
                                                        : A * B);
  } else if (Signed && isCounter(I) && I->getNumOperands() == 2) {
    for (unsigned Back : {0, 1}) {
      const APInt *Step = nullptr;
      const Value *Next = I->getOperand(Back);
      bool Adds = match(Next, m_NSWAdd(m_Specific(I), m_APInt(Step)));
      if (!Adds && !match(Next, m_NSWSub(m_Specific(I), m_APInt(Step))))
        continue;
      Expr First = Operand(1 - Back, true);
      Facts &= Adds != Step->isNegative() ? ge(S, First) : le(S, First);
    }
  }
}

void EntryFacts::addCondition(const Value &V, bool IsTrue) {
  const auto *Compare = dyn_cast<ICmpInst>(&V);
  if (!Compare || !Compare->getOperand(0)->getType()->isIntegerTy() ||
      Compare->getOperand(0)->getType()->getIntegerBitWidth() > 64)
    return;
  CmpInst::Predicate P =
      IsTrue ? Compare->getPredicate() : Compare->getInversePredicate();
  bool Signed =
      Compare->isSigned() || (Compare->isEquality() &&
                              !Bound.contains({Compare->getOperand(0), false}));
  Expr A = valueOf(*Compare->getOperand(0), Signed, 0);
  Facts &= comparison(P, A - valueOf(*Compare->getOperand(1), Signed, 0));
}

Cond EntryFacts::facts() {
  if (!Around.dominators().isReachableFromEntry(&Start))
    return {};
  for (auto [V, S] : Named)
    describe(*V, *S, 0);
  const BasicBlock *Taken = Around.lastBranchTo(Start);
  for (unsigned I = 0; Taken && I < BranchLimit; ++I) {
    const BasicBlock &From = *Taken->getSinglePredecessor();
    const auto &Branch = cast<BranchInst>(*From.getTerminator());
    addCondition(*Branch.getCondition(), Branch.getSuccessor(0) == Taken);
    Taken = Around.lastBranchTo(From);
  }
  // Only what follows for the loop's own variables is of use.
  Solver Prover;
  Cond Linear = Facts.rewrite([](const Cond &C) {
    return C.kind() == Cond::Kind::NonZero && C.expr().varies() ? Cond() : C;
  });
  Cond Result = Prover.simplify(projectOut(Linear, Prover));
  return Result.isFalse() ? Cond() : Result;
}

Expr EntryFacts::allocationSize(const Value *V) {
  const auto *Call = dyn_cast_or_null<CallBase>(V);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee || !Callee->isDeclaration() ||
      !is_contained({"malloc", "calloc"}, Callee->getName()))
    return Expr::invalid();
  // Code that is given the block on the way to the loop may free it.
  if (anyEscape(*Call, [&](const User &U) {
        return isPotentiallyReachable(cast<Instruction>(&U), &Start.front(),
                                      nullptr, &Around.dominators(),
                                      &Around.loops());
      }))
    return Expr::invalid();
  // Where this product is positive and fits, it is what was asked for.
  Expr Size = 1;
  SmallVector<const Value *> Factors(Call->args());
  while (!Factors.empty() && Size.isValid()) {
    const Value *Factor = Factors.pop_back_val();
    const Value *A = nullptr;
    const Value *B = nullptr;
    const Symbol *Name = Bound.lookup({Factor, true});
    if (!Name && Factor->getType()->isIntegerTy(64))
      Name = Bound.lookup({Factor, false});
    if (std::optional<Expr> Constant = constantValue(*Factor, true))
      Size = Size * *Constant;
    else if (Name)
      Size = Size * *Name;
    else if (match(Factor, m_SExt(m_Value(A))))
      Factors.push_back(A);
    else if (match(Factor, m_NSWMul(m_Value(A), m_Value(B))) ||
             (Factor->getType()->isIntegerTy(64) &&
              match(Factor, m_Mul(m_Value(A), m_Value(B)))))
      Factors.append({A, B});
    else
      return Expr::invalid();
  }
  return Size;
}

Cond comparison(CmpInst::Predicate P, const Expr &Difference) {
  if (ICmpInst::isEquality(P))
    return P == CmpInst::ICMP_EQ ? eq(Difference, 0) : ne(Difference, 0);
  bool Less = ICmpInst::isLT(P) || ICmpInst::isLE(P);
  return ge(Less ? -Difference : Difference, CmpInst::isStrictPredicate(P));
}

} // namespace apb
