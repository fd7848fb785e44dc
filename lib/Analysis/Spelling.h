// The C expression for a value in memory, such as `f->size` or `start[i + 1]`.

#ifndef APB_LIB_ANALYSIS_SPELLING_H
#define APB_LIB_ANALYSIS_SPELLING_H

#include "Nest.h"
#include "apb/Symbolic/Print.h"

namespace apb {

struct Spelling {
  /// Empty if the function cannot name the value.
  std::string Text;
  const SourceType *Type = nullptr;
  bool InUnion = false;
  /// The private member that is in the way, if one is.
  std::string Hidden;
  SourceType::Field::Role Is = SourceType::Field::Role::Plain;
};

/// Names the integer, or with \p IsPointer the pointer, of \p Size bytes at
/// \p At. Fails if the declared types have no such member or element there.
std::optional<Spelling> spell(const Address &At, int64_t Size, bool IsPointer,
                              Printer &Subscripts, const SourceFunction &In);

} // namespace apb

#endif
