// The options that `apb annotate`, `apb explain` and `apb cc` share.

#ifndef APB_TOOLS_APB_ANALYSISOPTIONS_H
#define APB_TOOLS_APB_ANALYSISOPTIONS_H

#include "Commands.h"
#include "apb/Plan/Plan.h"

namespace apb {

extern Verb CCCommand;

/// All but `Restructure` and `AllReasons`, whose defaults differ by command.
llvm::Expected<Options> chosenOptions();

} // namespace apb

#endif
