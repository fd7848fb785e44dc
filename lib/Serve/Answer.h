// What the page shows, as JSON: the annotated code, and each loop's verdict.

#ifndef APB_LIB_SERVE_ANSWER_H
#define APB_LIB_SERVE_ANSWER_H

#include "apb/Driver/Annotation.h"

namespace apb::serve {

/// The report of `apb explain`, with the additions that docs/serve.md lists.
std::string printAnswer(const Unit &Found, Target For);

} // namespace apb::serve

#endif
