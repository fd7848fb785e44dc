// Turns plans into edits. Text is only added, in front of a loop and after it;
// where the original must stay, the annotated loop is a copy:
//
//   if (n >= 20000 && ...) {
//     #pragma omp parallel for
//     for (i = 0; i < n; i++) ...
//   } else /* apb: skip */
//   for (i = 0; i < n; i++) ...

#ifndef APB_EMIT_EDITS_H
#define APB_EMIT_EDITS_H

#include "apb/Plan/Plan.h"
#include "apb/Support/Diff.h"

namespace apb {

/// The edits for one loop and those within it.
struct NestEdits {
  /// In order.
  std::vector<TextEdit> Own;
  /// What they need elsewhere in the file. Other nests may need the same.
  std::vector<TextEdit> Elsewhere;
  /// Whether the loop itself has any, and not just loops within it.
  bool StartsHere = false;

  bool operator==(const NestEdits &) const = default;
};

/// One for each loop of \p Table.
std::vector<NestEdits> makeEdits(const LoopTable &Table,
                                 llvm::ArrayRef<LoopPlan> Plans, Target For);

/// Adds the functions that record a footprint to \p File.
TextEdit footprintFunctions(const EditableFile &File, const WideSpelling &Wide);

/// A template's loop as some of its instantiations have it.
struct Variant {
  std::string Test;
  std::vector<TextEdit> Edits;
};

/// The edits that give \p Loop of \p Text a copy for each of \p Variants, and
/// leave the original to all other instantiations.
std::vector<TextEdit> chooseVariant(llvm::StringRef Text, const LoopEntry &Loop,
                                    llvm::ArrayRef<Variant> Variants);

} // namespace apb

#endif
