// What is probably wrong, the most urgent first.

#ifndef APB_LIB_REPORT_WARNINGS_H
#define APB_LIB_REPORT_WARNINGS_H

#include "apb/Report/Results.h"
#include "apb/Report/Verdicts.h"

namespace apb::report {

enum class Urgency : uint8_t {
  ShownWrong,
  FalsePositive,
  CanChangeResult,
  ToolFailure,
  Unmatched,
  SuspectReference,
  Cleared,
  Miss,
  InnerMiss
};

inline constexpr std::array<llvm::StringLiteral, 9> UrgencyNames = {
    "shown-wrong",  "false-positive", "can-change-result",
    "tool-failure", "unmatched",      "suspect-reference",
    "cleared",      "miss",           "inner-miss"};
inline constexpr std::array<llvm::StringLiteral, 9> UrgencyLabels = {
    "shown wrong by running", "false positive", "can change the result",
    "tool failure",           "unmatched loop", "suspect reference",
    "cleared on this input",  "miss",           "miss inside a parallel loop"};

inline llvm::StringRef nameOf(Urgency Value) {
  return UrgencyNames[static_cast<size_t>(Value)];
}
inline llvm::StringRef labelOf(Urgency Value) {
  return UrgencyLabels[static_cast<size_t>(Value)];
}

/// It points into the results and the verdicts that it was made from.
struct Warning {
  std::string ID;
  Urgency Rank = Urgency::ShownWrong;
  const Job *From = nullptr;
  /// Null for a step's own warning.
  const judge::Judgement *Loop = nullptr;
  /// The wrong runs that the loop can explain; or the one step.
  std::vector<const Step *> Evidence;
  /// Other loops can explain one of those runs too.
  bool SharesBlame = false;
  const RecordedVerdict *Recorded = nullptr;

  bool isOpen() const { return !Recorded || Recorded->What == Decision::Bug; }
  bool isMiss() const { return Rank >= Urgency::Miss; }
};

/// Dismissed ones too.
std::vector<Warning> rankWarnings(const Results &Found,
                                  const Verdicts &Recorded);

/// What RecordedVerdict::Runs must hold for a verdict on \p Loop to cover
/// \p Run: its kind, and the text of each line outside the loop that it names.
/// If it names none, any part of the output may be at fault, so a digest of it.
std::vector<std::string> marksOf(const Step &Run, const Job &Done,
                                 const judge::Judgement &Loop);

} // namespace apb::report

#endif
