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

} // namespace apb

#endif
