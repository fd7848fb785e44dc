// A collection's manifest: rules that say, by glob, how programs are built and
// run. docs/eval.md describes the format.

#ifndef APB_LIB_EVAL_MANIFEST_H
#define APB_LIB_EVAL_MANIFEST_H

#include "apb/Eval/Collection.h"
#include "llvm/Support/GlobPattern.h"

namespace apb::eval {

/// Matches a name if one of its globs does.
class Globs {
public:
  llvm::Error add(llvm::StringRef Text);
  bool match(llvm::StringRef Name) const;

private:
  /// A pattern refers to its text.
  std::vector<std::shared_ptr<std::string>> Texts;
  std::vector<llvm::GlobPattern> Patterns;
};

struct Manifest {
  struct Rule {
    Globs Files;
    Words Flags;
    Words Linked;
    std::optional<Words> SmallInput;
    std::optional<Words> TimingInput;
    Words IgnoredLines;
    bool NeedsUnlimitedStack = false;
    std::optional<bool> IsRun;
  };

  std::string Name;
  Globs Excluded;
  std::vector<Rule> Rules;

  /// Applies every rule that matches, in order.
  void applyTo(Program &Subject) const;
};

/// Paths in the manifest start from \p SequentialFolder.
llvm::Expected<Manifest> readManifest(llvm::StringRef Path,
                                      llvm::StringRef SequentialFolder);

} // namespace apb::eval

#endif
