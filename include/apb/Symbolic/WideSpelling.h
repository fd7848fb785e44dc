// How generated C spells its 64-bit arithmetic, and its own variables.

#ifndef APB_SYMBOLIC_WIDESPELLING_H
#define APB_SYMBOLIC_WIDESPELLING_H

#include <string>

namespace apb {

struct WideSpelling {
  std::string Type = "long long";
  std::string Suffix = "LL";
  std::string AddressCast = "(long long)";
  /// No name in the source starts with this.
  std::string Prefix = "apb_";
};

} // namespace apb

#endif
