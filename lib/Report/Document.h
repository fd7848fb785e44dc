// What the versioned JSON files of this layer have in common.

#ifndef APB_LIB_REPORT_DOCUMENT_H
#define APB_LIB_REPORT_DOCUMENT_H

#include "apb/Support/Field.h"
#include "apb/Support/JSON.h"

namespace apb::report {

struct DocumentKind {
  /// The files have `"format": "apb-NAME"`.
  llvm::StringLiteral Name;
  unsigned Version;
};

/// An object with the format and the version.
nlohmann::ordered_json startDocument(const DocumentKind &Kind);

/// Applies asUTF8 to every string value.
void makeUTF8(nlohmann::ordered_json &Value);

/// Checks the file's format and version, and passes its root to \p Read.
llvm::Error readDocument(llvm::StringRef Path, const DocumentKind &Kind,
                         llvm::function_ref<void(const Field &)> Read);

} // namespace apb::report

#endif
