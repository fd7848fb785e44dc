// What the text of a source shows without a compiler: the headers that it may
// include, and its kinds of directive. Conditions are not evaluated, so it
// errs towards too many of both.

#ifndef APB_LIB_EVAL_SOURCESCAN_H
#define APB_LIB_EVAL_SOURCESCAN_H

#include "apb/Eval/Collection.h"

namespace apb::eval {

struct Parallelism {
  bool HasOpenMP = false;
  /// How many OpenMP directives start threads.
  unsigned Regions = 0;
  bool HasTeams = false;
  bool SetsNumberOfTeams = false;
  bool Offloads = false;
  bool HasOpenACC = false;
  /// It calls a threading library itself.
  bool StartsThreads = false;

  bool hasDirectives() const { return HasOpenMP || HasOpenACC; }
};

struct SourceScan {
  struct File {
    std::string Path;
    std::string Text;
  };

  /// The source, then the headers beside it or in the folders that the flags
  /// name. Empty if the source cannot be read.
  std::vector<File> Files;
  /// Of all those files.
  Parallelism Uses;

  bool hasSameTexts(const SourceScan &Other) const;
};

/// \p Flags are as anchorFlags gives them.
SourceScan scanSource(llvm::StringRef Path, const Words &Flags);

/// Of one file, without its headers.
Parallelism parallelismOf(llvm::StringRef Text);

} // namespace apb::eval

#endif
