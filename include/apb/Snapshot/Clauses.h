// What directives say about a loop, in a form that is the same for OpenMP and
// OpenACC, and for all ways of writing one meaning.

#ifndef APB_SNAPSHOT_CLAUSES_H
#define APB_SNAPSHOT_CLAUSES_H

#include "llvm/ADT/StringRef.h"
#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace apb::snapshot {

enum class Language : uint8_t { OpenMP, OpenACC };
enum class Direction : uint8_t { To, From, ToFrom, Alloc };
enum class BlockKind : uint8_t { Atomic, Critical, Ordered };

// The spelling of each enumerator in every format, in the same order.
inline constexpr std::array<llvm::StringLiteral, 2> LanguageNames = {"omp",
                                                                     "acc"};
inline constexpr std::array<llvm::StringLiteral, 4> DirectionNames = {
    "to", "from", "tofrom", "alloc"};
inline constexpr std::array<llvm::StringLiteral, 3> BlockKindNames = {
    "atomic", "critical", "ordered"};

inline llvm::StringRef nameOf(Language Value) {
  return LanguageNames[static_cast<size_t>(Value)];
}
inline llvm::StringRef nameOf(Direction Value) {
  return DirectionNames[static_cast<size_t>(Value)];
}
inline llvm::StringRef nameOf(BlockKind Value) {
  return BlockKindNames[static_cast<size_t>(Value)];
}

inline bool copiesIn(Direction Value) {
  return Value == Direction::To || Value == Direction::ToFrom;
}
inline bool copiesOut(Direction Value) {
  return Value == Direction::From || Value == Direction::ToFrom;
}
inline Direction directionOf(bool In, bool Out) {
  if (In)
    return Out ? Direction::ToFrom : Direction::To;
  return Out ? Direction::From : Direction::Alloc;
}

struct Expression {
  /// As written.
  std::string Text;
  /// With macros, constants and the variables whose definitions are known
  /// replaced. Empty if that changes nothing.
  std::string Value;

  const std::string &value() const { return Value.empty() ? Text : Value; }
  bool empty() const { return Text.empty(); }
  auto operator<=>(const Expression &) const = default;
};

/// The guard of a loop that has one, where a format does not give its text.
inline constexpr llvm::StringLiteral UnknownGuard = "<run-time test>";

/// One dimension of an array section.
struct Section {
  Expression Lower;
  /// Empty if the section runs to the end of the dimension.
  Expression Length;

  auto operator<=>(const Section &) const = default;
};

/// The values of a loop's index.
struct IndexRange {
  std::string Index;
  /// Inclusive limits, as values in the sense of Expression.
  std::string Least;
  std::string Most;
  /// Whether the index takes every value between them.
  bool IsDense = false;

  auto operator<=>(const IndexRange &) const = default;
};

/// An item of a clause's list.
struct Item {
  /// What the sections apply to: "f->now" in `f->now[0:n]`.
  std::string Base;
  /// Outermost first; empty for the whole of Base.
  std::vector<Section> Sections;
  /// The declared sizes of Base's dimensions; empty where there is none.
  std::vector<std::string> Extents;

  auto operator<=>(const Item &) const = default;
};

/// Whether its base is an array whose size is declared.
inline bool hasSize(const Item &Subject) {
  return !Subject.Extents.empty() && !Subject.Extents.front().empty();
}

/// As in "A[0:n][0:100]".
std::string itemText(const Item &Subject);
/// The reverse. An element `a[i]` is the section `a[i:1]`.
Item parseItem(llvm::StringRef Text);
/// The variable of a base or an item: `f` for `f->now[0:n]`.
llvm::StringRef variableOf(llvm::StringRef Text);

/// Whether \p Path is \p Base, or a member or a member's member of it.
bool isPartOf(llvm::StringRef Path, llvm::StringRef Base);

struct Directive {
  Language Lang = Language::OpenMP;
  /// Without clauses, and as if the constructs that it is split into were
  /// combined: "parallel for simd".
  std::string Name;
  /// False if the iterations stay in order, as under `tile` or `loop seq`.
  bool Parallel = true;
  /// True for the outermost annotated loop of a region that runs on a device.
  bool Offloads = false;
  unsigned Collapse = 1;
  /// As in "dynamic, 8"; empty without the clause.
  std::string Schedule;
  /// The compiler has to prove the loop parallel, as under `acc kernels loop`.
  bool Automatic = false;
  /// It shares the loop among a team that nothing in the file starts.
  bool Orphaned = false;
  /// It has an `ordered` clause.
  bool Ordered = false;
  /// The `safelen`; 0 for no limit.
  unsigned SafeLength = 0;
  /// What an iteration waits for or posts: "sink: i-1,j", "inout: a[i]".
  std::vector<std::string> Waits;
  /// No barrier follows, as under `nowait`, `nogroup` or `async`.
  bool NoWait = false;
  /// Then, the variables that the loop and the code before the next barrier
  /// both use, one of them writing.
  std::vector<std::string> Overlaps;
  /// It makes tasks, and the snapshot describes each of them at a call.
  bool HasTaskCalls = false;
};

struct Linear {
  std::string Variable;
  Expression Step;

  auto operator<=>(const Linear &) const = default;
};

struct Reduction {
  Item Target;
  /// Empty if unknown.
  std::string Operator;
  /// "inclusive" or "exclusive" for a scan.
  std::string Scan;
  /// Set if it is written as updates that such blocks protect.
  std::optional<BlockKind> Through;
  /// The expression of its `declare reduction`.
  std::string Combiner;

  auto operator<=>(const Reduction &) const = default;
};

/// How the iterations of a loop see each variable, whether a clause says so or
/// the language's rules do.
struct Sharing {
  std::vector<std::string> Private;
  std::vector<std::string> FirstPrivate;
  std::vector<std::string> LastPrivate;
  std::vector<Linear> Linears;
  std::vector<Reduction> Reductions;
  std::vector<std::string> Shared;
  /// Those of LastPrivate that have the modifier `conditional`.
  std::vector<std::string> Conditional;
  /// The variables above whose roles no clause states.
  std::vector<std::string> Implicit;
};

/// The value that a caller passes for a parameter.
struct Argument {
  std::string Parameter;
  std::string Value;

  auto operator<=>(const Argument &) const = default;
};

struct Map {
  Item Target;
  /// Of the clause that puts the data on the device.
  Direction Transfer = Direction::ToFrom;
  /// Set if the code around the loop makes it another: whether the loop sees
  /// the current values, and whether the host gets what the loop writes.
  std::optional<Direction> Effect;
  /// The line at which the host uses the data without an update; else 0.
  unsigned HostLine = 0;
  /// No clause states it.
  bool Implicit = false;
  /// It copies what another map holds, as an `update` does.
  bool OnlyCopies = false;
  /// The `if` of its data region.
  Expression Condition;
  /// If a caller maps the data: the number of that chain of calls, from 1. The
  /// caller's own variables then have names such as `main::n`.
  unsigned Caller = 0;
  std::vector<Argument> Arguments;

  Direction effect() const { return Effect.value_or(Transfer); }
  auto operator<=>(const Map &) const = default;
};

/// A statement of the body that iterations run one at a time.
struct Block {
  unsigned Line = 0;
  unsigned Column = 0;
  BlockKind Kind = BlockKind::Atomic;

  auto operator<=>(const Block &) const = default;
};

/// Shared memory that a loop writes in blocks, or a function ("f()") that it
/// calls there.
struct Protection {
  std::string Variable;
  BlockKind Kind = BlockKind::Atomic;
  /// How many of its uses lie outside those blocks.
  unsigned BareUses = 0;
  /// How many blocks use it. Other iterations may come between two.
  unsigned Blocks = 1;

  auto operator<=>(const Protection &) const = default;
};

} // namespace apb::snapshot

#endif
