// Writing JSON documents.

#ifndef APB_SUPPORT_JSON_H
#define APB_SUPPORT_JSON_H

#include <nlohmann/json.hpp>

namespace apb {

/// Indented, with a final line end. Bytes that are not UTF-8 become U+FFFD.
std::string printJSON(const nlohmann::ordered_json &Document);

/// Leaves out false, 0, and empty strings, lists and objects.
void setUnlessEmpty(nlohmann::ordered_json &Object, const char *Key,
                    nlohmann::ordered_json Value);

} // namespace apb

#endif
