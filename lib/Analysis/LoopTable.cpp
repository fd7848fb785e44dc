#include "apb/Analysis/LoopTable.h"
#include "llvm/IR/Module.h"

namespace apb {

LoopTable::LoopTable() : Context(std::make_unique<llvm::LLVMContext>()) {}
LoopTable::~LoopTable() = default;

} // namespace apb
