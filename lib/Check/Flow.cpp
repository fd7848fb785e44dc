#include "Flow.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace apb::check {

namespace {
class Tracer {
public:
  explicit Tracer(Function &F) : F(F), At(F.getContext()) {}

  void run(ArrayRef<Instruction *> Own, ArrayRef<MemoryUse> Uses) {
    for (const MemoryUse &Next : Uses)
      UsesBy[Next.By].push_back(&Next);
    At.SetInsertPointPastAllocas(&F);
    for (Argument &Next : F.args())
      if (Next.getArgNo() < TracedArguments) {
        Origins[&Next] =
            At.CreateLoad(At.getInt32Ty(), argument(Next.getArgNo()));
        // The runtime and libraries call functions too, and pass nothing.
        At.CreateStore(none(), argument(Next.getArgNo()));
      }
    std::vector<PHINode *> Merges;
    for (Instruction *I : Own)
      if (auto *Merge = dyn_cast<PHINode>(I)) {
        Merges.push_back(Merge);
        Origins[I] = PHINode::Create(At.getInt32Ty(), 2, "", I->getIterator());
      } else {
        trace(*I);
      }
    for (PHINode *Merge : Merges)
      for (auto [Incoming, From] :
           zip(Merge->incoming_values(), Merge->blocks()))
        cast<PHINode>(Origins[Merge])->addIncoming(originOf(Incoming), From);
  }

private:
  Value *none() { return At.getInt32(0); }
  Value *originOf(const Value *V) { return Origins.lookup_or(V, none()); }
  Value *result() {
    return F.getParent()->getOrInsertGlobal("__apb_result", At.getInt32Ty());
  }

  Value *argument(unsigned Number) {
    Type *All = ArrayType::get(At.getInt32Ty(), TracedArguments);
    return At.CreateConstGEP2_32(
        All, F.getParent()->getOrInsertGlobal("__apb_arguments", All), 0,
        Number);
  }

  Value *join(Value *A, Value *B) {
    return A == none() || A == B ? B
           : B == none()
               ? A
               : hook(At, "__apb_trace_join", {A, B}, At.getInt32Ty());
  }

  Value *joinOperands(const Instruction &I) {
    Value *All = none();
    for (const Value *Operand : I.operands())
      All = join(All, originOf(Operand));
    return All;
  }

  void steer(Value *Origin) {
    if (Origin != none())
      hook(At, "__apb_trace_branch", Origin);
  }

  /// The TraceFlags of a write.
  Value *flagsOf(Instruction &I) {
    if (isa<AtomicCmpXchgInst>(I))
      return At.CreateSelect(At.CreateExtractValue(&I, 1),
                             At.getInt32(Exchanges),
                             At.getInt32(WritesNothing));
    auto *Store = dyn_cast<StoreInst>(&I);
    if (!Store || !isa<AllocaInst>(Store->getPointerOperand()) ||
        !Store->getValueOperand()->getType()->isIntOrPtrTy())
      return none();
    IRBuilder<> Earlier(Store);
    Value *Old = Earlier.CreateFreeze(
        Earlier.CreateLoad(Store->getValueOperand()->getType(),
                           Store->getPointerOperand(), /*isVolatile=*/true));
    return At.CreateSelect(At.CreateICmpEQ(Old, Store->getValueOperand()),
                           At.getInt32(KeepsValue), none());
  }

  void traceCall(CallBase &Call) {
    const Function *Callee = Call.getCalledFunction();
    steer(originOf(Call.getCalledOperand()));
    if (!Callee || !Callee->isDeclaration()) {
      for (auto [Number, Passed] : enumerate(Call.args()))
        if (Number < TracedArguments &&
            (!Callee || Number < Callee->arg_size()))
          At.CreateStore(originOf(Passed), argument(Number));
        else
          steer(originOf(Passed));
      At.CreateStore(none(), result());
      if (!Call.use_empty()) {
        At.SetInsertPoint(after(Call));
        Origins[&Call] = At.CreateLoad(At.getInt32Ty(), result());
      }
    } else if (Callee->getName().starts_with("__kmpc_") ||
               Callee->getName().starts_with("__tgt_")) {
      steer(joinOperands(Call));
    } else if (!Call.use_empty()) {
      Origins[&Call] = joinOperands(Call);
    }
  }

  void trace(Instruction &I) {
    if (isa<AllocaInst, LandingPadInst, LifetimeIntrinsic>(I) ||
        calleeOf(I).starts_with("__apb_"))
      return;
    At.SetInsertPoint(&I);
    auto *Call = dyn_cast<CallBase>(&I);
    if (Call && !isa<MemIntrinsic>(I))
      traceCall(*Call);
    else if (isa<ReturnInst>(I) && I.getNumOperands() > 0)
      At.CreateStore(originOf(I.getOperand(0)), result());
    else if (I.isTerminator())
      steer(joinOperands(I));
    else if (!UsesBy.contains(&I))
      Origins[&I] = joinOperands(I);
    if (!UsesBy.contains(&I))
      return;

    At.SetInsertPoint(&I);
    Value *Origin = joinOperands(I);
    // No other thread runs between the access and these.
    for (const MemoryUse *Own : UsesBy[&I]) {
      At.SetInsertPoint(Own->Before);
      Value *Site = At.getInt32(Own->Site);
      if ((Own->How & Reads) != 0)
        Origin = hook(At, "__apb_trace_read",
                      {Own->Pointer, Own->Size, Site, Origin}, At.getInt32Ty());
      if (Value *Old = isa<AtomicCmpXchgInst>(I) ? At.CreateExtractValue(&I, 0)
                                                 : dyn_cast<AtomicRMWInst>(&I))
        hook(At, "__apb_trace_seen",
             {Origin, Own->Pointer,
              At.CreateZExtOrTrunc(
                  At.CreateBitOrPointerCast(
                      Old, At.getIntNTy(F.getDataLayout().getTypeSizeInBits(
                               Old->getType()))),
                  At.getInt64Ty())});
      if ((Own->How & Writes) != 0)
        hook(At, "__apb_trace_write",
             {Own->Pointer, Own->Size, Site, Origin, flagsOf(I)});
      if ((Own->How & Reads) != 0 && (!Call || Own->Before != &I))
        Origins[&I] = Origin;
    }
  }

  Function &F;
  IRBuilder<> At;
  DenseMap<const Value *, Value *> Origins;
  DenseMap<const Instruction *, SmallVector<const MemoryUse *, 2>> UsesBy;
};
} // namespace

void traceFlow(Function &F, ArrayRef<Instruction *> Own,
               ArrayRef<MemoryUse> Uses) {
  Tracer(F).run(Own, Uses);
}

} // namespace apb::check
