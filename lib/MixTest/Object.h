// Reads what a compiler wrote, through LLVM's object and MC layers.

#ifndef APB_LIB_MIXTEST_OBJECT_H
#define APB_LIB_MIXTEST_OBJECT_H

#include "Litmus.h"
#include "llvm/ADT/StringMap.h"

namespace apb::mixtest {

struct Function {
  /// Instructions and labels, in the order of their addresses.
  std::vector<std::string> Lines;
  /// The symbols outside it that it calls or uses.
  std::vector<std::string> Imports;
};

struct Object {
  /// Objects can be linked together only if this is the same.
  std::string Architecture;
  /// Empty if the architecture is not modelled.
  std::optional<Language> In;
  /// It needs a RISC-V machine with Ztso.
  bool NeedsTSO = false;
  llvm::StringMap<Function> Functions;
  llvm::StringMap<std::string> Constants;
};

llvm::Expected<Object> readObject(llvm::StringRef Path);

} // namespace apb::mixtest

#endif
