// Which variables a loop steps, reads and writes, from its syntax alone.

#ifndef APB_LIB_READER_VARIABLEUSES_H
#define APB_LIB_READER_VARIABLEUSES_H

#include "apb/Snapshot/Snapshot.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class Stmt;
} // namespace clang

namespace apb::reader {

/// For each annotated loop, the variables of which it has copies of its own.
using PrivateNames =
    llvm::DenseMap<const clang::Stmt *, std::vector<std::string>>;

/// The variable that the header of \p Loop steps; empty if there is none.
std::string indexOf(const clang::Stmt &Loop);

/// The outer variables that \p Loop uses. Where a loop nested in it uses its
/// own copy, as \p Nested tells, that is no use of the variable.
snapshot::Uses usesOf(const clang::Stmt &Loop, const PrivateNames &Nested);

} // namespace apb::reader

#endif
