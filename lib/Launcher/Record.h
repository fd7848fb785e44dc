// Puts verdicts into the file of Clang's `-fsave-optimization-record`.

#ifndef APB_LIB_LAUNCHER_RECORD_H
#define APB_LIB_LAUNCHER_RECORD_H

#include "CompilerCommand.h"
#include "apb/Driver/Remarks.h"

namespace apb::launcher {

/// Does nothing unless the compiler has just written one for \p Source, as
/// YAML.
llvm::Error addToRecord(const CompilerCommand &Command,
                        const CompilerCommand::Argument &Source,
                        llvm::ArrayRef<Remark> Remarks);

} // namespace apb::launcher

#endif
