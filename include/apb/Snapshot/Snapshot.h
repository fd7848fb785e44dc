// A snapshot: the loops of one source file, and what its directives say about
// each. It holds only text and numbers, so it can be stored and compared
// without the source.

#ifndef APB_SNAPSHOT_SNAPSHOT_H
#define APB_SNAPSHOT_SNAPSHOT_H

#include "llvm/ADT/StringRef.h"
#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace apb {
namespace snapshot {

enum class LoopKind : uint8_t { For, While, Do, RangeFor };
enum class Language : uint8_t { OpenMP, OpenACC };
enum class Direction : uint8_t { To, From, ToFrom, Alloc };

// The spelling of each enumerator in every format, in the same order.
inline constexpr std::array<llvm::StringLiteral, 4> LoopKindNames = {
    "for", "while", "do", "range-for"};
inline constexpr std::array<llvm::StringLiteral, 2> LanguageNames = {"omp",
                                                                     "acc"};
inline constexpr std::array<llvm::StringLiteral, 4> DirectionNames = {
    "to", "from", "tofrom", "alloc"};

inline llvm::StringRef nameOf(LoopKind Value) {
  return LoopKindNames[static_cast<size_t>(Value)];
}
inline llvm::StringRef nameOf(Language Value) {
  return LanguageNames[static_cast<size_t>(Value)];
}
inline llvm::StringRef nameOf(Direction Value) {
  return DirectionNames[static_cast<size_t>(Value)];
}

/// Names a loop in a way that annotating the source does not change.
struct LoopID {
  /// In C++, qualified and with its parameter types.
  std::string Function;
  /// From 1, in source order.
  unsigned Ordinal = 0;

  auto operator<=>(const LoopID &) const = default;
};

struct Directive {
  Language Lang = Language::OpenMP;
  /// Without clauses: "parallel for simd".
  std::string Name;
  /// False if the iterations stay in order, as under `tile` or `loop seq`.
  bool Parallel = true;
  /// True for the outermost annotated loop of a region that runs on a device.
  bool Offloads = false;
  unsigned Collapse = 1;
  /// As in "dynamic, 8"; empty without the clause.
  std::string Schedule;
};

struct Linear {
  std::string Variable;
  std::string Step;

  auto operator<=>(const Linear &) const = default;
};

struct Reduction {
  std::string Variable;
  std::string Operator;

  auto operator<=>(const Reduction &) const = default;
};

/// The explicit data-sharing clauses.
struct Sharing {
  std::vector<std::string> Private;
  std::vector<std::string> FirstPrivate;
  std::vector<std::string> LastPrivate;
  std::vector<Linear> Linears;
  std::vector<Reduction> Reductions;
};

/// One dimension of an array section.
struct Section {
  std::string Lower;
  /// Empty if the section runs to the end of the dimension.
  std::string Length;

  auto operator<=>(const Section &) const = default;
};

struct Map {
  /// What the sections apply to: "f->now" in `f->now[0:n]`.
  std::string Base;
  /// Outermost first; empty if the whole of Base is mapped.
  std::vector<Section> Sections;
  Direction Transfer = Direction::ToFrom;

  auto operator<=>(const Map &) const = default;
};

/// The variables from outside a loop that it uses. A store through a pointer
/// only reads the pointer.
struct Uses {
  std::vector<std::string> ReadOnly;
  /// Includes every variable that is not known to be only read.
  std::vector<std::string> Written;
};

struct Loop {
  LoopID ID;
  unsigned Line = 0;
  unsigned Column = 0;
  LoopKind Kind = LoopKind::For;
  /// Empty if the loop's header steps no variable.
  std::string Index;
  /// The ordinal of the loop around this one.
  std::optional<unsigned> Parent;
  /// The ordinal of the loop whose `collapse` covers this one.
  std::optional<unsigned> CollapsedInto;

  // Clauses belong to the loop that has the directive.
  std::optional<Directive> Annotation;
  Sharing Shares;
  std::vector<Map> Maps;
  /// The condition under which the loop runs in parallel; empty for always.
  std::string Guard;

  /// Recorded for annotated and collapsed loops.
  Uses Variables;
};

/// Sorts the lists of \p Subject and removes repeats, so that the order of
/// clauses leaves no trace.
void canonicalize(Loop &Subject);

/// The list item that \p Item came from: "A[0:n][0:100]".
std::string itemText(const Map &Item);

} // namespace snapshot

struct Snapshot {
  std::string File;
  /// In source order. Identities are unique, and a loop's Parent and
  /// CollapsedInto come before it; the latter has a directive.
  std::vector<snapshot::Loop> Loops;
};

} // namespace apb

#endif
