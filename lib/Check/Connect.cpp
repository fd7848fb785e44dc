#include "Passes.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace apb::check {

/// Whether \p Name starts threads or processes, or is OpenMP's.
static bool needsRuntime(StringRef Name) {
  return any_of(ArrayRef<StringRef>{"__kmpc_",
                                    "__tgt_",
                                    "omp_",
                                    "ompx_",
                                    "kmp_",
                                    "GOMP_",
                                    "acc_",
                                    "MPI_",
                                    "pthread_create",
                                    "pthread_cond_wait",
                                    "pthread_cond_timed",
                                    "pthread_rwlock",
                                    "pthread_spin",
                                    "pthread_barrier",
                                    "pthread_once",
                                    "pthread_getspecific",
                                    "sem_wait",
                                    "thrd_",
                                    "mtx_",
                                    "_ZNSt6thread15_M_start_thread",
                                    "_ZNSt18condition_variable4wait"},
                [&](StringRef Prefix) { return Name.starts_with(Prefix); }) ||
         is_contained({"fork", "vfork", "clone", "swapcontext"}, Name);
}

static void redirectCalls(Module &M, const StringSet<> &Defined) {
  for (Function &F : M) {
    std::string Name = F.getName().str();
    if (!F.isDeclaration() || Defined.contains(Name))
      continue;
    if (Defined.contains("__apb_wrap_" + Name)) {
      F.setName("__apb_wrap_" + Name);
      F.setLinkage(GlobalValue::ExternalLinkage);
    } else if (needsRuntime(Name)) {
      F.setLinkage(GlobalValue::InternalLinkage);
      F.setSubprogram(nullptr);
      F.removeFnAttr(Attribute::Memory);
      IRBuilder<> At(BasicBlock::Create(M.getContext(), "", &F));
      hook(At, "__apb_unsupported",
           At.CreateGlobalString(Name.starts_with("_ZNSt6thread")
                                     ? "std::thread"
                                     : demangle(Name)));
      At.CreateUnreachable();
    }
  }
}

/// All of the program's threads are one real thread.
static void replaceThreadLocals(Module &M) {
  for (GlobalVariable &Global : M.globals()) {
    if (!Global.isThreadLocal() || Global.isDeclaration())
      continue;
    Global.setThreadLocal(false);
    convertUsersOfConstantsToInstructions({&Global});
    for (Use *Next : to_vector(make_pointer_range(Global.uses()))) {
      Use &Own = *Next;
      auto *By = dyn_cast<Instruction>(Own.getUser());
      if (!By)
        continue;
      auto *Merge = dyn_cast<PHINode>(By);
      IRBuilder<> At(Merge ? Merge->getIncomingBlock(Own)->getTerminator()
                           : By);
      Value *Copy = hook(At, "__apb_thread_local",
                         {&Global,
                          At.getInt64(M.getDataLayout().getTypeAllocSize(
                              Global.getValueType())),
                          At.getInt64(std::max<uint64_t>(
                              Global.getAlign().valueOrOne().value(), 16)),
                          At.getInt32(labelOf(Global, Label::Variable))},
                         At.getPtrTy());

      if (calleeOf(*By).starts_with("llvm.threadlocal.address")) {
        By->replaceAllUsesWith(Copy);
        By->eraseFromParent();
      } else {
        Own.set(Copy);
      }
    }
  }
}

static GlobalVariable *define(Module &M, StringRef Name, Constant *Value) {
  return new GlobalVariable(M, Value->getType(), /*isConstant=*/true,
                            GlobalValue::ExternalLinkage, Value, Name);
}

/// The runtime starts before the program's own constructors.
static void addStart(Module &M, const Model &Known) {
  IRBuilder<> At(M.getContext());
  auto *Entry = StructType::get(At.getPtrTy(), At.getInt64Ty(), At.getInt32Ty(),
                                At.getInt32Ty());
  std::vector<Constant *> Globals;
  for (GlobalVariable &Global : make_early_inc_range(M.globals())) {
    if (Global.getSection() == "llvm_offload_entries")
      Global.setSection("");
    uint32_t Number = labelOf(Global, Label::Variable);
    uint64_t Size = Number != 0 ? M.getDataLayout()
                                      .getTypeAllocSize(Global.getValueType())
                                      .getFixedValue()
                                : 0;
    if (Size > 0)
      Globals.push_back(ConstantStruct::get(
          Entry, &Global, At.getInt64(Size), At.getInt32(Number),
          At.getInt32((Global.isConstant() ? GlobalFacts::Constant : 0) |
                      (Known.Variables[Number].IsDeclareTarget
                           ? GlobalFacts::DeclareTarget
                           : 0))));
  }
  auto *Start = Function::Create(FunctionType::get(At.getVoidTy(), false),
                                 GlobalValue::InternalLinkage, "apb.start", M);
  At.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Start));
  hook(At, "__apb_start",
       {define(
            M, "__apb_globals",
            ConstantArray::get(ArrayType::get(Entry, Globals.size()), Globals)),
        At.getInt64(Globals.size())});
  if (GlobalVariable *Constructors = M.getGlobalVariable("llvm.global_ctors")) {
    auto All =
        map_to_vector(Constructors->getInitializer()->operands(),
                      [](const Use &Next) { return cast<Constant>(Next); });
    stable_sort(All, [](const Constant *A, const Constant *B) {
      return cast<ConstantInt>(A->getOperand(0))->getZExtValue() <
             cast<ConstantInt>(B->getOperand(0))->getZExtValue();
    });
    for (const Constant *Next : All)
      At.CreateCall(Start->getFunctionType(), Next->getOperand(1));
    Constructors->eraseFromParent();
  }
  At.CreateRetVoid();
  appendToGlobalCtors(M, Start, UINT16_MAX);
}

void connect(Module &M, Model &Known, const StringSet<> &Defined) {
  for (StringRef Name : {"malloc", "free", "_Znwm"})
    if (const Function *Own = M.getFunction(Name); Own && !Own->isDeclaration())
      Known.Obstacle = {{},
                        "the program has its own " + demangle(Name) +
                            ", which is not modelled"};
  if (Known.Sites.size() >> (TagBits - 2) != 0)
    Known.Obstacle = {
        {}, "the program has more than 16 million accesses in its text"};
  redirectCalls(M, Defined);
  replaceThreadLocals(M);
  addStart(M, Known);

  IRBuilder<> At(M.getContext());
  std::string Bytes;
  for (const Site &Next : Known.Sites) {
    SiteFacts Facts = Next.Facts;
    Bytes.append(reinterpret_cast<const char *>(&Facts), sizeof Facts);
  }
  define(M, "__apb_sites", ConstantDataArray::getString(M.getContext(), Bytes))
      ->setAlignment(Align(alignof(SiteFacts)));
  define(M, "__apb_site_count", At.getInt32(Known.Sites.size()));
  define(M, "__apb_mode", At.getInt32(Known.Mode));
}

} // namespace apb::check
