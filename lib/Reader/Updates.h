// Recognizes the statements that a reduction is made of: `x += e`, `x = e * x`,
// `x = fmax(x, e)`, `if (e < x) x = e` and their kin.

#ifndef APB_LIB_READER_UPDATES_H
#define APB_LIB_READER_UPDATES_H

#include "Digest.h"
#include <optional>

namespace apb::reader {

struct Update {
  const clang::Expr *Target;
  /// As in a reduction clause; a subtraction is "+".
  std::string Operator;
  /// How often this form names the target.
  unsigned Mentions;
};

std::optional<Update> matchUpdate(const clang::Stmt &Code, Digests &Known);

} // namespace apb::reader

#endif
