// A snapshot: the loops and calls of one source file, and what its directives
// say about each. It holds only text and numbers, so it can be stored and
// compared without the source. A fact that a reader does not know has its
// default value, from which no difference can be shown harmless.

#ifndef APB_SNAPSHOT_SNAPSHOT_H
#define APB_SNAPSHOT_SNAPSHOT_H

#include "apb/Snapshot/Calls.h"
#include "apb/Snapshot/Clauses.h"

namespace apb {
namespace snapshot {

enum class Origin : uint8_t { Source, ICC, AutoParBench };
enum class LoopKind : uint8_t { For, While, Do, RangeFor };

// The spelling of each enumerator in every format, in the same order.
inline constexpr std::array<llvm::StringLiteral, 3> OriginNames = {
    "source", "icc", "autoparbench"};
inline constexpr std::array<llvm::StringLiteral, 4> LoopKindNames = {
    "for", "while", "do", "range-for"};

inline llvm::StringRef nameOf(Origin Value) {
  return OriginNames[static_cast<size_t>(Value)];
}
inline llvm::StringRef nameOf(LoopKind Value) {
  return LoopKindNames[static_cast<size_t>(Value)];
}

/// Names a loop within its snapshot.
struct LoopID {
  /// In C++, qualified and with its parameter types.
  std::string Function;
  /// From 1, in source order.
  unsigned Ordinal = 0;

  auto operator<=>(const LoopID &) const = default;
};

/// The variables from outside a loop that it uses. A store through a pointer
/// only reads the pointer.
struct Uses {
  std::vector<std::string> ReadOnly;
  /// Includes every variable that is not known to be only read.
  std::vector<std::string> Written;
  /// The pointers through which it may store.
  std::vector<std::string> StoredThrough;
  std::vector<std::string> Calls;
  /// Written variables, its own too, that every iteration sets before it reads
  /// them.
  std::vector<std::string> SetFirst;
  /// Written variables whose values nothing reads after the loop.
  std::vector<std::string> DeadAfter;
  /// The arrays and the pointers to memory that each iteration or thread has
  /// for itself.
  std::vector<std::string> Allocated;
  /// The variables that the tests of the nest's loops read.
  std::vector<std::string> Limits;
};

/// Elements of an array that a loop with maps touches.
struct Access {
  /// As in Item.
  std::string Base;
  /// Values, outermost first. Dimensions past the last, and those with an empty
  /// subscript, may be touched anywhere.
  std::vector<std::string> Subscripts;
  /// Of the loops around the access, outermost first.
  std::vector<IndexRange> Ranges;
  /// Whether it may read a value from before the loop.
  bool Reads = false;
  bool Writes = false;
  /// Whether it overwrites a whole element at every point of Ranges.
  bool Fills = false;

  auto operator<=>(const Access &) const = default;
};

struct Loop {
  LoopID ID;
  unsigned Line = 0;
  unsigned Column = 0;
  /// 0 if unknown.
  unsigned EndLine = 0;
  LoopKind Kind = LoopKind::For;
  /// Empty if the loop's header steps no variable.
  std::string Index;
  /// Equal for loops with the same statements, whatever their layout, their
  /// directives and the headers of the nest. Empty if unknown.
  std::string Digest;
  /// The same for loops that differ only in the names of their variables.
  std::string Shape;
  /// Those names, in the order of their first uses.
  std::vector<std::string> Names;
  /// The ordinal of the loop around this one.
  std::optional<unsigned> Parent;
  /// The ordinal of the loop whose `collapse` covers this one.
  std::optional<unsigned> CollapsedInto;

  /// Set in a merged snapshot, if the directive is of another origin.
  std::optional<Origin> From;

  // Clauses belong to the loop that has the directive.
  std::optional<Directive> Annotation;
  Sharing Shares;
  std::vector<Map> Maps;
  /// The condition under which the loop runs in parallel; empty for always.
  Expression Guard;
  std::vector<Block> Blocks;
  std::vector<Protection> Protections;

  /// If every thread of a team runs the whole loop: the shared variables that
  /// they all write.
  std::vector<std::string> Replicated;
  /// The shared memory on which the rest of its parallel region races, with
  /// itself or with this loop.
  std::vector<std::string> Races;
  /// Absent if unknown.
  std::optional<Uses> Variables;
  /// For each base that has an entry, all that the loop does with it.
  std::vector<Access> Accesses;
};

/// Sorts the lists of \p Subject and removes repeats, so that the order of
/// clauses leaves no trace.
void canonicalize(Loop &Subject);
void canonicalize(Call &Subject);

} // namespace snapshot

struct Snapshot {
  /// The source that it describes.
  std::string File;
  /// Identities are unique, and a loop's Parent and CollapsedInto come before
  /// it; the latter has a directive.
  std::vector<snapshot::Loop> Loops;
  snapshot::Origin From = snapshot::Origin::Source;
  /// Absent if unknown. Those of a sequential copy or an entry are left out.
  std::optional<std::vector<snapshot::Call>> Calls;
  std::vector<snapshot::Copies> Copied;
};

} // namespace apb

#endif
