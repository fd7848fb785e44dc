#include "Hooks.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace apb::check {

CallInst *hook(IRBuilder<> &At, StringRef Name, ArrayRef<Value *> Arguments,
               Type *Result) {
  auto Types = map_to_vector(Arguments,
                             [](const Value *Next) { return Next->getType(); });
  CallInst *Call = At.CreateCall(
      At.GetInsertBlock()->getModule()->getOrInsertFunction(
          Name,
          FunctionType::get(Result ? Result : At.getVoidTy(), Types, false)),
      Arguments);
  Call->setDoesNotThrow();
  for (auto [Number, Given] : enumerate(Types))
    if (Given->isIntegerTy(1))
      Call->addParamAttr(Number, Attribute::ZExt);
  return Call;
}

StringRef calleeOf(const Value &V) {
  const auto *Call = dyn_cast<CallBase>(&V);
  const auto *Callee =
      Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
  return Callee ? Callee->getName() : "";
}

std::vector<CallBase *> callsOf(Module &M, StringRef Name) {
  std::vector<CallBase *> Found;
  if (Function *Callee = M.getFunction(Name))
    for (User *Next : Callee->users())
      if (calleeOf(*Next) == Name)
        Found.push_back(cast<CallBase>(Next));
  return Found;
}

Instruction *after(Instruction &I) {
  auto *Invoke = dyn_cast<InvokeInst>(&I);
  if (!Invoke)
    return &*(isa<PHINode>(I) ? I.getParent()->getFirstInsertionPt()
                              : std::next(I.getIterator()));
  if (!Invoke->getNormalDest()->getSinglePredecessor() ||
      isa<PHINode>(Invoke->getNormalDest()->front()))
    SplitBlockPredecessors(Invoke->getNormalDest(), I.getParent(), "");
  return &*Invoke->getNormalDest()->getFirstInsertionPt();
}

Place placeOf(const DILocation *Where, const Model &Known) {
  const DILocation *Own = Where;
  while (Own && !Known.Files.contains(Own->getFilename()))
    Own = Own->getInlinedAt();
  Own = Own ? Own : Where;
  return Own ? Place{Own->getFilename().str(), Own->getLine(), Own->getColumn()}
             : Place();
}

static std::string nameOf(Label Kind) {
  return "apb." + std::to_string(static_cast<int>(Kind));
}

void setLabel(Value &Holder, Label Kind, uint32_t Number) {
  LLVMContext &Context = Holder.getContext();
  MDNode *Note = MDNode::get(Context, ConstantAsMetadata::get(ConstantInt::get(
                                          Type::getInt32Ty(Context), Number)));
  if (auto *I = dyn_cast<Instruction>(&Holder))
    I->setMetadata(nameOf(Kind), Note);
  else
    cast<GlobalObject>(Holder).setMetadata(nameOf(Kind), Note);
}

uint32_t labelOf(const Value &Holder, Label Kind) {
  const MDNode *Note = nullptr;
  if (const auto *I = dyn_cast<Instruction>(&Holder))
    Note = I->getMetadata(nameOf(Kind));
  else if (const auto *Global = dyn_cast<GlobalObject>(&Holder))
    Note = Global->getMetadata(nameOf(Kind));
  return Note ? mdconst::extract<ConstantInt>(Note->getOperand(0))
                    ->getZExtValue()
              : 0;
}

} // namespace apb::check
