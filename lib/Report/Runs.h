// What a job's steps say about its output.

#ifndef APB_LIB_REPORT_RUNS_H
#define APB_LIB_REPORT_RUNS_H

#include "apb/Report/Results.h"

namespace apb::report {

/// The output was built and run, and misbehaved. One that only runs out of time
/// on the timing input may just be slow.
bool isWrongRun(const Step &Done);

/// What went wrong, as in "the program has a data race under ThreadSanitizer".
std::string meaningOf(const Step &Done);

/// It ran right on threads and under the sanitizer, and no step went wrong.
bool runsPassed(const Job &Done);

/// ThreadSanitizer would see a race in this loop of the output.
bool isWatched(const Job &Done, const judge::Judgement &Loop);

/// A folder of outputs has none for the program.
bool isMissingOutput(const Step &Done);

/// The tool left nothing to compare, which is why the loop is NA.
bool isHiddenByFailure(const Job &Done, const judge::Judgement &Loop);

/// A guarded and watched FP whose runs passed. Upstream's rules have no such
/// thing.
bool isClearedByRunning(const Results &Found, const Job &Done,
                        const judge::Judgement &Loop);

/// The loop's verdict in the totals.
judge::Verdict countedAs(const Results &Found, const Job &Done,
                         const judge::Judgement &Loop);

/// A whole job in one word: its first step that went wrong, if any did.
enum class JobOutcome : uint8_t {
  Right,
  WrongOutput,
  Race,
  Crashed,
  Failed,
  TimedOut,
  DoesNotCompile,
  ToolFailed,
  NotRun
};

inline constexpr std::array<llvm::StringLiteral, 9> JobOutcomeNames = {
    "right",     "wrong-output",     "race",        "crashed", "failed",
    "timed-out", "does-not-compile", "tool-failed", "not-run"};

inline llvm::StringRef nameOf(JobOutcome Value) {
  return JobOutcomeNames[static_cast<size_t>(Value)];
}

JobOutcome outcomeOf(const Job &Done);

/// Absent unless the output was timed and gave right results.
std::optional<double> speedupOf(const Job &Done);

/// Null if \p Loop, which is one of those of \p Done, has none of that kind.
const Ruling *rulingOn(const Job &Done, const judge::Judgement &Loop,
                       Ruling::Kind Is);

} // namespace apb::report

#endif
