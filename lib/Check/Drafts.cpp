// What an access names, and whether it is part of an update.

#include "Passes.h"
#include "UpdateForms.h"
#include "Uses.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace apb::check {

std::string nameOf(const Value &Pointer, const Model &Known) {
  if (uint32_t Number = labelOf(Pointer, Label::Variable))
    return Known.Variables[Number].Name;
  if (const auto *Step = dyn_cast<GEPOperator>(&Pointer)) {
    std::string Base = nameOf(*Step->getPointerOperand(), Known);
    // LLVM numbers values of the same name.
    StringRef Member = Step->getName();
    while (!Member.empty() && !Known.Members.contains(Member))
      Member = isDigit(Member.back()) ? Member.drop_back() : "";
    if (Member.empty() || !Step->getSourceElementType()->isStructTy())
      return Base;
    const Value *Holder = Step->getPointerOperand();
    return Base.empty() || Base == "this"
               ? Member.str()
               : Base +
                     (Holder->getName().starts_with("arrayidx") ? "[]."
                      : isa<LoadInst>(Holder) &&
                              labelOf(
                                  *cast<LoadInst>(Holder)->getPointerOperand(),
                                  Label::Variable) != 0
                          ? "->"
                          : ".") +
                     Member.str();
  }
  if (const auto *Load = dyn_cast<LoadInst>(&Pointer))
    return nameOf(*Load->getPointerOperand(), Known);
  // As `v[i]` and `*it` do.
  if (const auto *Call = dyn_cast<CallBase>(&Pointer))
    return Call->arg_size() > 0 &&
                   Call->getArgOperand(0)->getType()->isPointerTy() &&
                   !calleeOf(*Call).starts_with("__kmpc")
               ? nameOf(*Call->getArgOperand(0), Known)
               : "";
  // A parameter that Clang has made for a captured variable.
  auto [Name, Suffix] = Pointer.getName().split(".addr");
  return isa<AllocaInst>(Pointer) && Pointer.getName().contains(".addr") &&
                 !Name.starts_with(".")
             ? Name.str()
             : "";
}

static void draft(Function &F, Model &Known) {
  auto FactsOf = [&](const Instruction &I) -> SiteFacts & {
    return Known.Sites[labelOf(I, Label::Draft)].Facts;
  };
  auto Note = [&](const UpdateParts &Found) {
    for (Instruction *Part : Found.Accesses) {
      FactsOf(*Part).Op = Found.Op;
      FactsOf(*Part).Flags |=
          getLoadStoreType(Part)->isFloatingPointTy() && Found.Op < Update::And
              ? SiteFacts::Rounds
              : 0;
    }
  };
  expandExtremes(F);
  bool IsUsers = F.getSubprogram() &&
                 Known.Files.contains(F.getSubprogram()->getFilename());
  for (Instruction &I : instructions(F))
    if (const Value *Pointer = pointerOf(I))
      setLabel(I, Label::Draft,
               Known.addSite({.Name = IsUsers ? nameOf(*Pointer, Known) : ""}));
  for (Instruction &I : instructions(F)) {
    if (auto *Change = dyn_cast<AtomicRMWInst>(&I);
        Change && Change->use_empty()) {
      FactsOf(I).Op = updateBy(*Change);
      FactsOf(I).Flags |=
          Change->isFloatingPointOperation() ? SiteFacts::Rounds : 0;
    }
    if (auto *Store = dyn_cast<StoreInst>(&I)) {
      Note(findUpdate(*Store));
      FactsOf(I).Flags |=
          (isa<Constant>(Store->getValueOperand()) ? SiteFacts::StoresConstant
                                                   : 0) |
          (isa_and_nonnull<Constant>(stepOf(*Store)) ? SiteFacts::Steps : 0);
    }
    auto *Load = dyn_cast<LoadInst>(&I);
    if (!Load || !Load->isSimple())
      continue;
    if (Load->getName().starts_with("bf.load") && Load->hasOneUse() &&
        Load->user_back()->hasOneUse() &&
        Load->user_back()->user_back()->getName().starts_with("bf.set"))
      FactsOf(I).Flags |= SiteFacts::Preserves;
    else if (auto [Op, Store] = findUpdate(*Load); Op != Update::None)
      Note({Op, {Load, Store}});
  }
}

void draftSites(Module &M, Model &Known) {
  for (Function &F : M)
    draft(F, Known);
}

} // namespace apb::check
