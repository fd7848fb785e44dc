// The calls that an outline holds, and where they lead.

#ifndef APB_LIB_READER_CALLS_H
#define APB_LIB_READER_CALLS_H

#include "Outline.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace apb::reader {

/// A direct call of a function that is not the system's.
struct UserCall {
  const clang::CallExpr *Code;
  /// For a template, its pattern.
  const clang::FunctionDecl *Callee;
  /// Null if the translation unit does not define the callee.
  const Outline *Body;
  /// After its arguments.
  Time When;
  const Scope *Place;
};

/// Those that begin in \p Span, in the order of evaluation.
std::vector<UserCall> callsIn(const Outline &Function, const Scope &Span);

inline std::vector<UserCall> callsIn(const Outline &Function) {
  return callsIn(Function, Function.Scopes.front());
}

/// The functions that a call of \p Function may enter, itself first.
std::vector<const Outline *> reachedFrom(const Outline &Function);

bool isRecursive(const Outline &Function);

/// Whether \p Span is a `task` that may run later than it is made.
bool isTask(const Scope &Span);

/// The nearest of \p From and the scopes around it that is a task.
const Scope *taskAround(const Scope *From);

} // namespace apb::reader

#endif
