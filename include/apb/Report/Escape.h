// Making other people's text safe for each kind of output.

#ifndef APB_REPORT_ESCAPE_H
#define APB_REPORT_ESCAPE_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace apb::report {

/// Takes the bytes that are not UTF-8 as Latin-1.
std::string asUTF8(llvm::StringRef Text);

/// One line of UTF-8. Tabs become spaces; other control characters, and those
/// that change the writing direction, are spelled out, as in `<U+001B>`.
std::string printable(llvm::StringRef Text);

/// Text for a Markdown paragraph or table cell.
std::string markdownText(llvm::StringRef Text);

/// One line for an XML element or attribute.
std::string xml(llvm::StringRef Text);

/// A CSV field that no spreadsheet takes for a formula.
std::string csvField(llvm::StringRef Text);

/// One word of a POSIX shell command.
std::string shellWord(llvm::StringRef Text);

} // namespace apb::report

#endif
