// What an evaluation found, as plain values. Every report is made from these.

#ifndef APB_REPORT_RESULTS_H
#define APB_REPORT_RESULTS_H

#include "apb/Judge/Judgement.h"

namespace apb::report {

enum class Status : uint8_t {
  Passed,
  /// It does not apply, was turned off, or lacks what it needs; see Detail.
  Skipped,
  /// The tool ended with an error or made no output, or the program ended with
  /// another status than the sequential one.
  Failed,
  Crashed,
  TimedOut,
  DoesNotCompile,
  WrongOutput,
  Race
};

enum class Stage : uint8_t {
  /// Making the output.
  Tool,
  /// Reading its snapshot.
  Snapshot,
  /// Running it on the small input against the sequential result.
  Threads,
  Sanitizer,
  Device,
  /// The same on the timing input.
  Timing
};

// The spelling of each enumerator in reports, in the same order.
inline constexpr std::array<llvm::StringLiteral, 8> StatusNames = {
    "passed",    "skipped",          "failed",       "crashed",
    "timed-out", "does-not-compile", "wrong-output", "race"};
inline constexpr std::array<llvm::StringLiteral, 6> StageNames = {
    "tool", "snapshot", "threads", "sanitizer", "device", "timing"};

inline llvm::StringRef nameOf(Status Value) {
  return StatusNames[static_cast<size_t>(Value)];
}
inline llvm::StringRef nameOf(Stage Value) {
  return StageNames[static_cast<size_t>(Value)];
}

struct Step {
  Stage What = Stage::Tool;
  Status Outcome = Status::Skipped;
  /// The cause for users, such as the first line that differs; at most a few
  /// thousand bytes.
  std::string Detail;
  /// The lines of the tool's output that a race report or a crash names.
  std::vector<unsigned> Lines;
};

inline bool wentWrong(const Step &Done) {
  return Done.Outcome != Status::Passed && Done.Outcome != Status::Skipped;
}

/// Begins the Detail of a step that the machine or the reference kept from
/// being checked. A job with such a step is tried again by the next run.
inline constexpr llvm::StringLiteral ObstaclePrefix = "cannot be checked: ";

inline bool isObstructed(const Step &Done) {
  return Done.Outcome == Status::Skipped &&
         Done.Detail.starts_with(ObstaclePrefix);
}

/// What `apb check` says of one loop, on the small input.
struct Ruling {
  enum class Kind : uint8_t {
    /// What the loop carries when it runs sequentially.
    Observed,
    /// The checker finds an error in the output's loop.
    Confirmed,
    /// It finds none, although the loop ran in parallel.
    Cleared,
    /// It finds an error in the reference's loop.
    ReferenceWrong
  };
  static constexpr std::array<llvm::StringLiteral, 4> Names = {
      "observed", "confirmed", "cleared", "reference-wrong"};

  /// The position in Job::Loops.
  unsigned Loop = 0;
  Kind Is = Kind::Observed;
  std::string Detail;
};

/// One tool on one source file.
struct Job {
  std::string Tool;
  /// The first folder of Program; empty if it has none.
  std::string Suite;
  /// The source's path within the collection.
  std::string Program;
  std::vector<Step> Steps;
  /// As the comparison gave them. Empty for a tool that leaves no snapshot.
  /// If the tool failed, every loop of the reference is NA.
  std::vector<judge::Judgement> Loops;
  /// The lines of the output's parallel loops in which ThreadSanitizer can miss
  /// any race, such as those that use only SIMD lanes.
  std::vector<unsigned> UnwatchedLoops;
  std::vector<Ruling> Rulings;
  /// Medians; absent if not timed.
  std::optional<double> SequentialSeconds;
  std::optional<double> Seconds;
  /// The texts that the loops' positions refer to; empty if there is none.
  std::string ReferenceText;
  std::string CandidateText;
};

struct Results {
  /// The collection's name for people.
  std::string Collection;
  /// "cpu", "simd" or "gpu".
  std::string Target;
  /// "apb" or "autoparbench".
  std::string Rules;
  unsigned Threads = 0;
  /// How many jobs the whole evaluation has; more than Jobs for a shard or an
  /// interrupted run.
  unsigned PlannedJobs = 0;
  std::vector<Job> Jobs;
};

} // namespace apb::report

#endif
