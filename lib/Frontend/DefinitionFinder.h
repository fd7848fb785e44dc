// Lists the functions of the main file.

#ifndef APB_LIB_FRONTEND_DEFINITIONFINDER_H
#define APB_LIB_FRONTEND_DEFINITIONFINDER_H

#include "LoopFinder.h"

namespace apb {

Definitions findDefinitions(const clang::ASTContext &Context,
                            const SourceMarks &Marks, const FoundLoops &Found);

} // namespace apb

#endif
