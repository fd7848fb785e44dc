// The whole way from source files to their annotated text, as the command and
// the Clang plugin both go it. One loop in a file may be compiled many times:
// under several sets of flags, for each includer of a header, and for each
// instantiation of a template. It gets the edits that are right for all of
// them.

#ifndef APB_DRIVER_ANNOTATION_H
#define APB_DRIVER_ANNOTATION_H

#include "apb/Driver/Ranges.h"
#include "apb/Emit/Edits.h"
#include "apb/Frontend/LoopReader.h"
#include "apb/Tasks/Tasks.h"

namespace apb {

struct LoopVerdict {
  std::string Function;
  /// The instantiation that it is about, if the template's differ; or nothing.
  std::string Instance;
  Location Where;
  LoopPlan Plan;
  /// For an annotated loop: its pragmas, a line each.
  std::vector<std::string> Pragmas;
  /// Found only on request.
  std::vector<RangeText> Ranges;
};

struct Annotation {
  std::string Path;
  std::string Original;
  std::vector<TextEdit> Edits;
  std::vector<LoopVerdict> Loops;
  std::vector<TaskPlan> Tasks;
  std::vector<std::string> Functions;
  /// The text of the user's files, by the name that locations give.
  llvm::StringMap<std::string> Files;

  std::string annotatedText() const { return applyEdits(Original, Edits); }
};

/// One compilation of a source. Its loops no longer have their models.
struct Unit {
  std::string Path;
  std::vector<EditableFile> Editable;
  std::vector<LoopEntry> Loops;
  /// One of each for each loop.
  std::vector<LoopVerdict> Verdicts;
  std::vector<NestEdits> Edits;
  /// For the main file.
  std::vector<TaskPlan> Tasks;
  std::vector<std::string> Functions;
  llvm::StringMap<std::string> Files;
  /// False if it matters only as an includer of other units' headers.
  bool IsWanted = true;
};

/// Whether compilers define `_OPENMP` for the output.
bool definesOpenMP(Target For);

/// Takes only the headers and the other files from \p How.
llvm::Expected<Unit> analyze(const SourceInput &Input, const Options &Wanted,
                             ReadOptions How = {}, bool WithRanges = false);

/// An annotation for each wanted source, and then for each of their headers
/// that may be edited and has loops.
std::vector<Annotation> combine(llvm::ArrayRef<Unit> Units);

/// For one file alone.
llvm::Expected<Annotation> annotate(const SourceInput &Input,
                                    const Options &Wanted);

} // namespace apb

#endif
