#include "apb/Analysis/LoopTable.h"
#include "llvm/IR/Module.h"

namespace apb {

LoopTable::LoopTable() : Context(std::make_unique<llvm::LLVMContext>()) {}
LoopTable::~LoopTable() = default;

bool LoopEntry::mayBeTimeLoop() const {
  return std::ranges::all_of(Obstacles, [](const Reason &Found) {
    return Found.Why == Reason::Kind::EarlyExit ||
           Found.Why == Reason::Kind::NotFor;
  });
}

} // namespace apb
