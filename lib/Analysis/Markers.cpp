#include "Markers.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace apb {

static constexpr std::array<StringLiteral, 7> Names = {
    "apb.marker.read",  "apb.marker.write",   "apb.marker.place",
    "apb.marker.check", "apb.marker.require", "apb.marker.compute",
    "apb.marker.entry"};
static constexpr StringLiteral CalleeMetadata = "apb.callee";

CallInst *addMarker(IRBuilder<> &At, Marker Kind, ArrayRef<Value *> Operands,
                    StringRef Callee) {
  CallInst *Call =
      At.CreateCall(At.GetInsertBlock()->getModule()->getOrInsertFunction(
                        Names[static_cast<size_t>(Kind)],
                        FunctionType::get(At.getVoidTy(), /*isVarArg=*/true)),
                    Operands);
  Call->setDoesNotThrow();
  LLVMContext &Context = At.getContext();
  Call->setMetadata(CalleeMetadata,
                    MDNode::get(Context, MDString::get(Context, Callee)));
  return Call;
}

std::optional<Marker> markerOf(const Value &V) {
  const auto *Call = dyn_cast<CallInst>(&V);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  const auto *Found = Callee ? find(Names, Callee->getName()) : Names.end();
  if (Found == Names.end())
    return std::nullopt;
  return static_cast<Marker>(Found - Names.begin());
}

std::string markedCallee(const Instruction &Call) {
  return cast<MDString>(Call.getMetadata(CalleeMetadata)->getOperand(0))
      ->getString()
      .str();
}

Value *unknownValue(IRBuilder<> &At, Type *Type) {
  return At.CreateFreeze(PoisonValue::get(Type));
}

void eraseMarkers(Module &M) {
  for (StringRef Name : Names)
    if (Function *Declared = M.getFunction(Name);
        Declared && Declared->use_empty())
      Declared->eraseFromParent();
}

} // namespace apb
