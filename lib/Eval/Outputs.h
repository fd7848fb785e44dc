// Finds the file that stands for a program in a folder of references or of
// outputs already made.

#ifndef APB_LIB_EVAL_OUTPUTS_H
#define APB_LIB_EVAL_OUTPUTS_H

#include "apb/Eval/Collection.h"

namespace apb::eval {

struct Output {
  /// A source, a compiler's report or a snapshot.
  std::string Path;
  /// The source that its lines refer to; empty if there is none.
  std::string Source;

  bool canRun() const { return Path == Source; }
};

/// Prefers a source with directives, then a report, then a snapshot, then a
/// source without directives.
std::optional<Output> findOutput(llvm::StringRef Folder,
                                 const Program &Subject);

/// The absolute path of \p Folder, which must have a file for some program.
llvm::Expected<std::string> folderOfOutputs(llvm::StringRef Folder,
                                            const Collection &Programs);

/// The flags for a version of \p Subject that lies in another folder.
Words flagsForCopyOf(const Program &Subject);

} // namespace apb::eval

#endif
