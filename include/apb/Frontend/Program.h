// The other files of a program, from which a file takes the functions that its
// loops call.

#ifndef APB_FRONTEND_PROGRAM_H
#define APB_FRONTEND_PROGRAM_H

#include "apb/Frontend/SourceInput.h"
#include "llvm/ADT/StringMap.h"
#include <deque>
#include <functional>
#include <mutex>

namespace apb {

/// A file's functions, as IR that any file's analysis can take in.
struct ExportedFile {
  std::string Bitcode;
  /// Each function that other files can call, with those outside the file's
  /// own static ones that it calls in turn.
  llvm::StringMap<std::vector<std::string>> Functions;
  bool StrictAliasing = false;
};

class Program {
public:
  /// Gives one input for each way in which a file is compiled.
  using Loader =
      std::function<llvm::Expected<std::vector<SourceInput>>(llvm::StringRef)>;

  Program(llvm::ArrayRef<std::string> Paths, Loader Load, bool DefineOpenMP);

  /// The file that defines \p Symbol; null if none does, or several. It reads
  /// only files that have the function's name in their text. Safe to call from
  /// several threads.
  const ExportedFile *findDefinition(llvm::StringRef Symbol);

private:
  struct File {
    std::string Path;
    std::once_flag ReadOnce, CompileOnce;
    std::string Text;
    /// Empty if it does not compile.
    std::vector<ExportedFile> Compiled;
  };
  std::deque<File> Files;
  Loader Load;
  bool DefineOpenMP;
};

} // namespace apb

#endif
