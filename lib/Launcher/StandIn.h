// Has a compiler read a text in a source's place, with the source's name and
// includes. Nothing is written beside the source.

#ifndef APB_LIB_LAUNCHER_STANDIN_H
#define APB_LIB_LAUNCHER_STANDIN_H

#include "CompilerCommand.h"
#include "apb/Support/Scratch.h"

namespace apb::launcher {

/// Puts \p Text into \p Scratch, and gives the command's flags with an input
/// that stands for \p Source. Clang has a virtual file system for that. GCC
/// gets a copy, and is told to look beside the source for its includes.
llvm::Expected<Words> standIn(const CompilerCommand &Command,
                              const CompilerCommand::Argument &Source,
                              llvm::StringRef Text, bool IsClang,
                              const ScratchFolder &Scratch);

} // namespace apb::launcher

#endif
