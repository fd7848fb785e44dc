// Terms as the text of the projection.

#ifndef APB_LIB_PROVE_SPELLING_H
#define APB_LIB_PROVE_SPELLING_H

#include "Term.h"

namespace apb::prove {

/// Both floating types are `double`, which under WP's real model only carries
/// a value from one operation to the next.
std::string typeInC(Type Of);
std::string typeInLogic(Type Of);
/// All its elements, for `assigns` and `reads`.
std::string wholeOf(const Variable &Var);
std::string inC(const Term &Value);
/// In ACSL, with the meaning that it has in C. An address is spelled as the
/// object.
std::string inLogic(const Term &Value);

} // namespace apb::prove

#endif
