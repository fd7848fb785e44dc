// Recognizes a loop that is written twice, so that a test can choose between a
// parallel and a sequential run:
//
//   if (GUARD) {
//     #pragma omp parallel for
//     for (...) ...
//   } else {
//     for (...) ...
//   }

#ifndef APB_LIB_READER_VERSIONEDLOOP_H
#define APB_LIB_READER_VERSIONEDLOOP_H

#include "Spelling.h"

namespace clang {
class IfStmt;
} // namespace clang

namespace apb::reader {

/// Whether the `else` of \p Choice is one loop without directives, and its
/// first branch is that loop again with directives and their guards added.
bool isVersionedLoop(const clang::IfStmt &Choice, const Speller &Spell);

} // namespace apb::reader

#endif
