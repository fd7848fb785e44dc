#include "SystemHeaders.h"
#include "apb/Support/Files.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace clang;
using namespace llvm;

namespace apb::serve {

Error confineToSystemHeaders(SourceInput &Input, StringRef OverlayPath) {
  auto Confined = std::make_shared<CompilerInvocation>(*Input.Invocation);
  HeaderSearchOptions &Search = Confined->getHeaderSearchOpts();
  json::Array Folders;
  for (HeaderSearchOptions::Entry &Folder :
       std::exchange(Search.UserEntries, {})) {
    // Other groups come from CPATH and its kin, which name the user's folders.
    SmallString<256> Real;
    if ((Folder.Group != frontend::System &&
         Folder.Group != frontend::ExternCSystem) ||
        sys::fs::real_path(Folder.Path, Real))
      continue;
    Folder.Path = Real.str();
    Search.UserEntries.push_back(Folder);
    Folders.push_back(json::Object{{"type", "directory-remap"},
                                   {"name", Folder.Path},
                                   {"external-contents", Folder.Path}});
  }
  // An overlay resolves ".." in a name before it looks, so none leads out.
  json::Value Overlay = json::Object{{"version", 0},
                                     {"redirecting-with", "redirect-only"},
                                     {"roots", std::move(Folders)}};
  Search.VFSOverlayFiles = {OverlayPath.str()};
  Input.Invocation = std::move(Confined);
  return writeFile(OverlayPath, formatv("{0}", Overlay).str());
}

} // namespace apb::serve
