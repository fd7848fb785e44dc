// Classifies each loop of a candidate against the same loop of a reference.

#ifndef APB_JUDGE_COMPARE_H
#define APB_JUDGE_COMPARE_H

#include "apb/Snapshot/Snapshot.h"

namespace apb::judge {

enum class Verdict : uint8_t {
  /// Parallel on both sides, with at most harmless differences.
  TP,
  /// Parallel in the candidate only.
  FP,
  /// Sequential on both sides.
  TN,
  /// Parallel in the reference only.
  FN,
  /// Parallel on both sides, with a difference that can change the result.
  DP,
  /// Absent from one side.
  NA
};

enum class DifferenceKind : uint8_t { Sharing, Reduction, Map, Guard };

// The spelling of each enumerator in reports, in the same order.
inline constexpr std::array<llvm::StringLiteral, 6> VerdictNames = {
    "TP", "FP", "TN", "FN", "DP", "NA"};
inline constexpr std::array<llvm::StringLiteral, 4> DifferenceKindNames = {
    "sharing", "reduction", "map", "guard"};

inline llvm::StringRef nameOf(Verdict Value) {
  return VerdictNames[static_cast<size_t>(Value)];
}
inline llvm::StringRef nameOf(DifferenceKind Value) {
  return DifferenceKindNames[static_cast<size_t>(Value)];
}

inline bool isFinding(Verdict Value) {
  return Value != Verdict::TP && Value != Verdict::TN;
}

struct Difference {
  DifferenceKind Kind = DifferenceKind::Sharing;
  /// Empty for a guard.
  std::string Variable;
  /// A sentence for users.
  std::string Reason;
};

struct Position {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
};

struct Judgement {
  snapshot::LoopID ID;
  Verdict Outcome = Verdict::NA;
  /// For NA, one of the two is absent.
  std::optional<Position> Reference;
  std::optional<Position> Candidate;
  /// Why the outcome is DP.
  std::vector<Difference> Differences;
};

/// The reference's loops in order, then those that only the candidate has.
std::vector<Judgement> compare(const Snapshot &Reference,
                               const Snapshot &Candidate);

} // namespace apb::judge

#endif
