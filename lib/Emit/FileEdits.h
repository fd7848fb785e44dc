// What an annotated loop needs outside its function.

#ifndef APB_LIB_EMIT_FILEEDITS_H
#define APB_LIB_EMIT_FILEEDITS_H

#include "apb/Emit/Edits.h"

namespace apb {

/// The functions that its inspection calls, and its callees' declarations for
/// the device.
std::vector<TextEdit> editsElsewhere(const Directive &D, const LoopEntry &Loop,
                                     const LoopTable &Table, Target For);

} // namespace apb

#endif
