// The programs that tools are evaluated on, and how each is built and run.

#ifndef APB_EVAL_COLLECTION_H
#define APB_EVAL_COLLECTION_H

#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace apb::eval {

using Words = std::vector<std::string>;

/// Every path in it is absolute, those in flags too.
struct Program {
  /// The source's path within the collection.
  std::string Name;
  std::string Source;
  Words Flags;
  /// Further sources, objects and libraries.
  Words Linked;
  Words SmallInput;
  std::optional<Words> TimingInput;
  /// Regular expressions for the printed lines that are not compared.
  Words IgnoredLines;
  bool NeedsUnlimitedStack = false;
  bool IsRun = true;
};

struct Collection {
  std::string Name;
  /// Empty if there is none; then no loop is classified.
  std::string ReferenceFolder;
  /// In order of their names.
  std::vector<Program> Programs;
};

struct CollectionOptions {
  std::string SequentialFolder;
  std::string ReferenceFolder;
  /// If empty, the sequential folder's `collection.json`, if it has one.
  std::string Manifest;
  /// For every program.
  Words Flags;
  /// If there are any, a program's name must match one of these globs.
  Words Only;
  /// It may lie in the sequential folder, but its outputs are no programs.
  std::string ResultsFolder;
};

llvm::Expected<Collection> loadCollection(const CollectionOptions &Options);

} // namespace apb::eval

#endif
