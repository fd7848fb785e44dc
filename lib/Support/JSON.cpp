#include "apb/Support/JSON.h"

namespace apb {

std::string printJSON(const nlohmann::ordered_json &Document) {
  return Document.dump(2, ' ', /*ensure_ascii=*/false,
                       nlohmann::json::error_handler_t::replace) +
         '\n';
}

void setUnlessEmpty(nlohmann::ordered_json &Object, const char *Key,
                    nlohmann::ordered_json Value) {
  bool IsEmpty = Value.is_string()
                     ? Value.get_ref<const std::string &>().empty()
                     : Value.empty() || Value == false || Value == 0;
  if (!IsEmpty)
    Object[Key] = std::move(Value);
}

} // namespace apb
