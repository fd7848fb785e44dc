// The names that a caller and its callee have for the same memory.

#ifndef APB_LIB_READER_CALLNAMES_H
#define APB_LIB_READER_CALLNAMES_H

#include "Values.h"

namespace apb::reader {

class CallNames {
public:
  CallNames(const Outline &Callee, const CallSite &Site);

  /// The caller's name for the callee's \p Base; empty if it has none.
  std::string callersBase(llvm::StringRef Base) const;
  /// The callee's names for the caller's \p Base.
  std::vector<std::string> calleesBases(llvm::StringRef Base) const;

  /// The caller's map \p Outer, as one of the callee's \p Base.
  snapshot::Map translate(snapshot::Map Outer, const std::string &Base,
                          Values &CallersValues) const;

private:
  std::string translate(llvm::StringRef Value) const;

  const Outline &Callee;
  const CallSite &Site;
  /// Each is the caller's text, then the callee's.
  using Pairs = std::vector<std::pair<std::string, std::string>>;
  Pairs Passed;
  /// What comes before a member or a subscript: "grid." and "g->" for
  /// `f(&grid)`.
  Pairs Prefixes;
  /// The integer parameters that the callee leaves as they are.
  std::vector<std::pair<std::string, const clang::Expr *>> Numbers;
};

} // namespace apb::reader

#endif
