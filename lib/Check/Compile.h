// From the sources to one module of marked, unoptimized IR.

#ifndef APB_LIB_CHECK_COMPILE_H
#define APB_LIB_CHECK_COMPILE_H

#include "Model.h"
#include "llvm/IR/Module.h"

namespace apb::check {

llvm::Expected<std::unique_ptr<llvm::Module>>
compileSources(llvm::ArrayRef<SourceInput> Sources, const Settings &Wanted,
               bool WithOpenMP, llvm::LLVMContext &Context, Model &Known);

} // namespace apb::check

#endif
