// What a comparison says about one loop, or about one call that is a task.

#ifndef APB_JUDGE_JUDGEMENT_H
#define APB_JUDGE_JUDGEMENT_H

#include "apb/Snapshot/Snapshot.h"

namespace apb::judge {

enum class Verdict : uint8_t {
  /// Parallel on both sides, with at most harmless differences.
  TP,
  /// Parallel in the candidate only. For a call, also a task with a difference
  /// that can change the result.
  FP,
  /// Sequential on both sides.
  TN,
  /// Parallel in the reference only.
  FN,
  /// Parallel on both sides, with a difference that matters.
  DP,
  /// Absent from one side.
  NA
};

enum class DifferenceKind : uint8_t {
  Sharing,
  Reduction,
  Map,
  Guard,
  Directive,
  Synchronization,
  Structure
};

enum class Effect : uint8_t {
  Harmless,
  /// The result is the same, but a kind of parallelism is missing.
  LosesParallelism,
  CanChangeResult
};

// The spelling of each enumerator in reports, in the same order.
inline constexpr std::array<llvm::StringLiteral, 6> VerdictNames = {
    "TP", "FP", "TN", "FN", "DP", "NA"};
inline constexpr std::array<llvm::StringLiteral, 7> DifferenceKindNames = {
    "sharing",   "reduction",       "map",      "guard",
    "directive", "synchronization", "structure"};
inline constexpr std::array<llvm::StringLiteral, 3> EffectNames = {
    "harmless", "loses-parallelism", "can-change-result"};

inline llvm::StringRef nameOf(Verdict Value) {
  return VerdictNames[static_cast<size_t>(Value)];
}
inline llvm::StringRef nameOf(DifferenceKind Value) {
  return DifferenceKindNames[static_cast<size_t>(Value)];
}
inline llvm::StringRef nameOf(Effect Value) {
  return EffectNames[static_cast<size_t>(Value)];
}

inline bool isFinding(Verdict Value) {
  return Value != Verdict::TP && Value != Verdict::TN;
}

struct Difference {
  DifferenceKind Kind = DifferenceKind::Sharing;
  /// Empty if it concerns no one variable.
  std::string Variable;
  /// A sentence for users.
  std::string Reason;
  Effect Harm = Effect::CanChangeResult;
};

struct Position {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  /// 0 if unknown.
  unsigned EndLine = 0;
};

struct Judgement {
  /// The reference's loop, if there is one.
  snapshot::LoopID ID;
  /// Empty for a loop. For a call, ID counts the calls of this function.
  std::string Callee;
  Verdict Outcome = Verdict::NA;
  /// For NA, one of the two is absent.
  std::optional<Position> Reference;
  std::optional<Position> Candidate;
  /// The most harmful first.
  std::vector<Difference> Differences;
  /// For an FP: the run-time test, if any, that may keep the loop sequential.
  std::string Guard;
  /// For an FN: the candidate runs a loop around this one in parallel.
  bool IsInsideParallelLoop = false;
  /// Stays the same while the two loops and their directives do, wherever in
  /// their files they move.
  std::string Fingerprint;
};

/// How urgent a finding is, the most urgent first.
enum class Rank : uint8_t {
  FalsePositive,
  CanChangeResult,
  Unmatched,
  Miss,
  /// A miss inside a loop that does run in parallel.
  InnerMiss,
  NoFinding
};

Rank rankOf(const Judgement &Loop);

bool canChangeResult(const Judgement &Loop);

/// As in "loop 2 of sort" or "call 1 of merge in sort".
std::string nameOf(const Judgement &Loop);

/// What the verdict means, as in "is sequential, but parallel in the
/// reference".
std::string meaningOf(const Judgement &Loop);

} // namespace apb::judge

#endif
