// The memory that a use reaches, by name. For a call, that is what its callees
// do to global variables and through its arguments.

#ifndef APB_LIB_READER_TOUCHES_H
#define APB_LIB_READER_TOUCHES_H

#include "Outline.h"

namespace apb::reader {

struct Touch {
  /// As Use::Base, but for a pointer into other memory, the name of that.
  std::string Base;
  bool IsPointee = false;
  bool IsPointer = false;
  bool Writes = false;
  /// Its first subscript, if that is a constant.
  std::optional<int64_t> Element;
  /// What keeps out other touches that have the same; empty if nothing does.
  std::string Lock;
  /// The use in the function itself.
  const Use *From = nullptr;

  /// Whether the two may not run at the same time.
  bool conflictsWith(const Touch &Other) const;
};

/// Adds what \p Each, a use of \p Function, comes to.
void addTouches(const Outline &Function, const Use &Each,
                std::vector<Touch> &Touches);

} // namespace apb::reader

#endif
