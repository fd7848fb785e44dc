// What an outline shows about the lifetimes of values. Each answer is false
// when in doubt.

#ifndef APB_LIB_READER_FLOW_H
#define APB_LIB_READER_FLOW_H

#include "Outline.h"

namespace apb::reader {

/// The part of \p Times that lies from \p Begin up to, but without, \p End.
llvm::ArrayRef<Time> timesBetween(llvm::ArrayRef<Time> Times, Time Begin,
                                  Time End);

/// Whether each read of \p Subject in \p Span follows a write in \p Span.
bool isSetFirst(const Outline &Function, const Variable &Subject,
                const Scope &Span);

/// Whether nothing reads the value that \p Subject has after \p Loop.
bool isDeadAfter(const Outline &Function, const Variable &Subject,
                 const Scope &Loop);

/// The last time that may come between \p From and a visit of \p To: the end of
/// the outermost loop that holds only the latter.
Time horizon(const Outline &Function, Time From, Time To);

} // namespace apb::reader

#endif
