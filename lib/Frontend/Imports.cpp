#include "Imports.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Linker/Linker.h"

using namespace llvm;

namespace apb {

/// More files than this for one file's loops cost more time than they are
/// worth.
static constexpr size_t FileLimit = 32;

static const Function *calleeOf(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
}

/// The user's functions that \p Reached call, or are, and that \p IsOutside.
static std::vector<std::string>
outerCallees(SetVector<const Function *> Reached,
             function_ref<bool(const Function &)> IsOutside) {
  std::vector<std::string> Names;
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const Function &F = *Reached[Next];
    if (!IsOutside(F)) {
      for (const Instruction &I : instructions(F))
        if (const Function *Callee = calleeOf(I))
          Reached.insert(Callee);
    } else if (!F.isIntrinsic() && !F.hasFnAttribute(LibraryAttribute) &&
               F.getName() != DirectiveMarker) {
      Names.push_back(F.getName().str());
    }
  }
  return Names;
}

static bool isOffered(const Function &F) {
  return !F.isDeclaration() && (F.hasExternalLinkage() || F.hasWeakLinkage());
}

static bool isOnlyAccessed(const Value &Address) {
  return all_of(Address.users(), [&](const User *U) {
    return isa<GEPOperator>(U)
               ? isOnlyAccessed(*U)
               : isa<LoadInst>(U) ||
                     (isa<StoreInst>(U) && U->getOperand(0) != &Address);
  });
}

ExportedFile exportModule(Module &IR, bool StrictAliasing) {
  ExportedFile Result{.StrictAliasing = StrictAliasing};
  for (Function &F : IR) {
    for (Instruction &I : instructions(F))
      I.setMetadata("clang.decl.ptr", nullptr);
    if (isOffered(F))
      Result.Functions[F.getName()] = outerCallees(
          {from_range, ArrayRef<const Function *>(&F)}, [&](const Function &G) {
            return &G != &F && (G.isDeclaration() || isOffered(G));
          });
  }
  // Whoever takes some functions does not see what the others do.
  for (GlobalVariable &Global : IR.globals())
    if (Global.getValueType()->isPointerTy() || !isOnlyAccessed(Global))
      Global.addAttribute(ExposedAttribute);
  for (GlobalVariable &Global : make_early_inc_range(IR.globals()))
    if (Global.hasAppendingLinkage()) {
      Global.eraseFromParent();
    } else if (!Global.hasLocalLinkage() && !Global.isDeclaration()) {
      Global.setInitializer(nullptr);
      Global.setComdat(nullptr);
      Global.setLinkage(GlobalValue::ExternalLinkage);
    }
  for (GlobalAlias &Alias : make_early_inc_range(IR.aliases())) {
    Alias.replaceAllUsesWith(Alias.isInterposable() || !Alias.getAliaseeObject()
                                 ? PoisonValue::get(Alias.getType())
                                 : Alias.getAliasee());
    Alias.eraseFromParent();
  }
  for (NamedMDNode &Node : make_early_inc_range(IR.named_metadata()))
    if (Node.getName() != "llvm.dbg.cu")
      IR.eraseNamedMetadata(&Node);
  IR.addModuleFlag(Module::Warning, "Debug Info Version",
                   DEBUG_METADATA_VERSION);
  raw_string_ostream Out(Result.Bitcode);
  WriteBitcodeToFile(IR, Out);
  return Result;
}

static std::vector<std::string> missingCallees(const LoopTable &Table) {
  SetVector<const Function *> Called;
  for (const SourceFunction &Source : Table.Functions) {
    DominatorTree Dominators(*Source.IR);
    LoopInfo Loops(Dominators);
    for (const Instruction &I : instructions(*Source.IR))
      if (const Function *Callee = calleeOf(I);
          Callee && Loops.getLoopFor(I.getParent()))
        Called.insert(Callee);
  }
  return outerCallees(std::move(Called),
                      [](const Function &F) { return F.isDeclaration(); });
}

namespace {
/// A file that cannot be linked leaves its functions unknown.
struct Silent : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo &) override { return true; }
};
} // namespace

void importCallees(LoopTable &Table, Program &Others) {
  std::vector<std::string> Wanted = missingCallees(Table);
  StringSet<> Seen(from_range, Wanted);
  // Each file is linked once, or its static variables would be there twice.
  MapVector<const ExportedFile *, StringSet<>> Taken;
  for (size_t Next = 0; Next < Wanted.size(); ++Next) {
    std::string Name = Wanted[Next];
    const Function *Own = Table.IR->getFunction(Name);
    const ExportedFile *File =
        Own && !Own->isDeclaration() && !Own->hasLocalLinkage()
            ? nullptr
            : Others.findDefinition(Name);
    if (!File || (Taken.size() == FileLimit && !Taken.contains(File)))
      continue;
    Taken[File].insert(Name);
    for (const std::string &Callee : File->Functions.at(Name))
      if (Seen.insert(Callee).second)
        Wanted.push_back(Callee);
  }

  Table.Context->setDiagnosticHandler(std::make_unique<Silent>());
  for (const auto &[File, Names] : Taken) {
    std::unique_ptr<Module> IR =
        cantFail(parseBitcodeFile({File->Bitcode, "import"}, *Table.Context));
    if (IR->getTargetTriple() != Table.IR->getTargetTriple())
      continue;
    for (Function &F : *IR)
      if (isOffered(F) && !Names.contains(F.getName())) {
        F.deleteBody();
        F.setComdat(nullptr);
      }
    Table.Unit.StrictAliasing &= File->StrictAliasing;
    Linker::linkModules(*Table.IR, std::move(IR));
  }
}

void resolveOldStyleCalls(Module &IR) {
  for (Function &F : IR)
    for (User *U : F.isDeclaration() || F.isVarArg() ? SmallVector<User *>()
                                                     : to_vector(F.users())) {
      auto *Call = dyn_cast<CallInst>(U);
      if (Call && Call->getCalledOperand() == &F &&
          Call->getType() == F.getReturnType() &&
          equal(F.getFunctionType()->params(),
                map_range(Call->args(), [](Value *V) { return V->getType(); })))
        Call->setCalledFunction(&F);
    }
}

} // namespace apb
