// A source file with its compiler options, and a private run of Clang on it.
// The command and the Clang plugin both start from a SourceInput.

#ifndef APB_FRONTEND_SOURCEINPUT_H
#define APB_FRONTEND_SOURCEINPUT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <string>

namespace clang {
class CompilerInvocation;
class FrontendAction;
} // namespace clang

namespace apb {

/// The argument that tells the plugin that a run of Clang is APB's own.
constexpr llvm::StringLiteral PrivateRun = "private-run";

struct SourceInput {
  /// The file's name in reports.
  std::string Path;
  /// What is parsed in the file's place; it need not be on disk.
  std::string Text;
  /// Where the invocation's relative paths start; empty for the current folder.
  std::string Directory;
  std::shared_ptr<const clang::CompilerInvocation> Invocation;
};

/// Reads \p Path, which \p CommandLine compiles when run in \p Directory.
llvm::Expected<SourceInput> loadSource(llvm::StringRef Path,
                                       llvm::ArrayRef<std::string> CommandLine,
                                       llvm::StringRef Directory);

/// Runs \p Action on \p Input, with the options as \p Adjust leaves them. The
/// run writes no file and reports no warning. If the source does not compile,
/// the error's message holds Clang's diagnostics.
llvm::Error
runFrontend(const SourceInput &Input,
            llvm::function_ref<void(clang::CompilerInvocation &)> Adjust,
            clang::FrontendAction &Action);

} // namespace apb

#endif
