// Tells one instantiation of a template from the others, in its own text.

#ifndef APB_LIB_FRONTEND_INSTANCES_H
#define APB_LIB_FRONTEND_INSTANCES_H

#include "clang/AST/Decl.h"
#include <string>

namespace apb {

/// Whether \p Function is made from a template, or is a member of such a class.
bool isInstantiation(const clang::FunctionDecl &Function);

/// A constant expression, such as `__is_same(T, double)`, that is valid in the
/// template of \p Function and true only for it. Empty if there is none.
std::string instanceTest(const clang::FunctionDecl &Function);

} // namespace apb

#endif
