// `apb cc`, whose command line ends with another program's.

#ifndef APB_TOOLS_APB_CCCOMMAND_H
#define APB_TOOLS_APB_CCCOMMAND_H

#include "Commands.h"

namespace apb {

/// Takes the compiler and its arguments out of \p Words, which start with
/// `apb cc`, and puts in the options of `APB_CC_OPTIONS`.
CompilerFlags splitOffCompiler(std::vector<std::string> &Words);

} // namespace apb

#endif
