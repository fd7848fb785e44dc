// Marks the AST before code is generated from it, with what the IR would not
// show: which memory is which variable, where iterations start, and which
// copies the clauses make.

#ifndef APB_LIB_CHECK_MARKS_H
#define APB_LIB_CHECK_MARKS_H

#include "Model.h"

namespace clang {
class ASTConsumer;
} // namespace clang

namespace apb::check {

/// It must see each declaration before the code generator does.
std::unique_ptr<clang::ASTConsumer> makeMarker(Model &Known);

} // namespace apb::check

#endif
