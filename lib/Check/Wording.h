// Puts the runtime's findings into words, each with what would mend it.

#ifndef APB_LIB_CHECK_WORDING_H
#define APB_LIB_CHECK_WORDING_H

#include "Model.h"
#include "apb/Support/Field.h"

namespace apb::check {

Problem describeFinding(const Field &Found, const Model &Known);
Problem describe(const WrongOperator &Wrong, const Directive &In);
/// An entry of the log's "orders".
Note describeOrder(const Field &Order, const Model &Known);

/// The name for memory that the code calls \p Named, in \p Variable or from
/// the site \p Allocation.
std::string nameOfMemory(const Site &Named, uint32_t Variable,
                         uint32_t Allocation, const Model &Known);
/// \p Name in quotes, unless it is a description.
std::string inQuotes(llvm::StringRef Name);

} // namespace apb::check

#endif
