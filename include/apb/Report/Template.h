// Pages from Mustache templates.

#ifndef APB_REPORT_TEMPLATE_H
#define APB_REPORT_TEMPLATE_H

#include "llvm/Support/Mustache.h"

namespace apb::report {

inline std::string fillTemplate(llvm::StringRef Template,
                                const llvm::json::Value &Data) {
  llvm::BumpPtrAllocator Allocator;
  llvm::StringSaver Saver(Allocator);
  llvm::mustache::MustacheContext Context(Allocator, Saver);
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  llvm::mustache::Template(Template, Context).render(Data, Out);
  return Text;
}

} // namespace apb::report

#endif
