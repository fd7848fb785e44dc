// What an optimization report (`.optrpt`) of Intel's compiler says. The
// compiler makes several copies of a source loop, and reports on each:
//
//   LOOP BEGIN at a.c(4,3)
//   <Multiversioned v1>
//      remark #17109: LOOP WAS AUTO-PARALLELIZED
//   LOOP END

#ifndef APB_FORMATS_ICCREPORT_H
#define APB_FORMATS_ICCREPORT_H

#include "apb/Snapshot/Clauses.h"
#include "llvm/Support/Error.h"
#include <map>

namespace apb::icc {

struct Place {
  unsigned Line = 0;
  unsigned Column = 0;

  auto operator<=>(const Place &) const = default;
};

/// What became of a copy, for threads or for vector lanes.
enum class Outcome : uint8_t {
  /// Not mentioned, switched off, or not worth it.
  None,
  /// It has a dependence, or a form that the compiler cannot handle.
  Refused,
  /// It was passed over only for a parallel loop around it.
  Inner,
  Parallel
};

struct LoopCopy {
  /// Whether it comes from the report's own source, and not from a header.
  bool IsInMainFile = false;
  Place At;
  /// The function that it was compiled in, as the report spells it.
  std::string Function;
  /// The call that it was inlined at; empty for none.
  std::string InlinedInto;
  /// The copy around it, which comes earlier in the report.
  std::optional<size_t> Parent;
  /// As in "Multiversioned v2".
  std::vector<std::string> Versions;
  /// As in "Distributed chunk1".
  std::string Chunk;
  Outcome Threads = Outcome::None;
  Outcome Lanes = Outcome::None;
  snapshot::Sharing Shares;
  /// The lines of the inner loops whose iterations it has taken over.
  std::vector<unsigned> CollapsedLines;
  /// The lines of the other loops whose bodies it runs.
  std::vector<unsigned> FusedLines;
};

struct Report {
  /// The source that was compiled, as the report names it; empty if it names
  /// none.
  std::string MainFile;
  std::vector<LoopCopy> Copies;
  /// The functions of that file, if the report has its inlining part.
  std::map<Place, std::string> FunctionStarts;
};

/// An error names \p Path and the cause. The path also tells which source is
/// meant, if the report names several.
llvm::Expected<Report> parseReport(llvm::StringRef Text, llvm::StringRef Path);

/// The last part of a POSIX or Windows path.
llvm::StringRef fileNameOf(llvm::StringRef Path);

} // namespace apb::icc

#endif
