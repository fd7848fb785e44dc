// The whole way from a source file to its annotated text, as the command and
// the Clang plugin both go it.

#ifndef APB_DRIVER_ANNOTATION_H
#define APB_DRIVER_ANNOTATION_H

#include "apb/Frontend/SourceInput.h"
#include "apb/Plan/Plan.h"
#include "apb/Support/Diff.h"

namespace apb {

struct LoopVerdict {
  std::string Function;
  Location Where;
  LoopPlan Plan;
  /// For an annotated loop: its pragmas, a line each.
  std::vector<std::string> Pragmas;
};

struct Annotation {
  std::string Path;
  std::string Original;
  std::vector<TextEdit> Edits;
  std::vector<LoopVerdict> Loops;
  std::vector<std::string> Functions;
  /// The text of the user's files, by the name that locations give.
  llvm::StringMap<std::string> Files;

  std::string annotatedText() const { return applyEdits(Original, Edits); }
};

llvm::Expected<Annotation> annotate(const SourceInput &Input,
                                    const Options &Wanted);

/// For a file that is compiled in several ways. It is annotated only if all of
/// them give the same text.
llvm::Expected<Annotation> annotate(llvm::ArrayRef<SourceInput> Inputs,
                                    const Options &Wanted);

} // namespace apb

#endif
