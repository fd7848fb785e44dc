// Whether a function can run on a device, and where to declare that it does.

#ifndef APB_LIB_FRONTEND_DEVICEFUNCTIONS_H
#define APB_LIB_FRONTEND_DEVICEFUNCTIONS_H

#include "SourceMarks.h"
#include "VariableUses.h"
#include "apb/Analysis/LoopTable.h"

namespace apb {

DeviceFunction describeForDevice(const clang::FunctionDecl &Function,
                                 const SourceMarks &Marks,
                                 const VariableUses &Uses);

/// Set if a `static` copy of \p Function under another name could follow it.
std::optional<TextRange> copyableText(const clang::FunctionDecl &Function);

} // namespace apb

#endif
