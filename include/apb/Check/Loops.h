// The loop oracle: which dependences each loop carried in one sequential run.

#ifndef APB_CHECK_LOOPS_H
#define APB_CHECK_LOOPS_H

#include "apb/Check/Check.h"

namespace apb::check {

struct CarriedValue {
  /// From the least hindrance to the greatest.
  enum class Kind : uint8_t {
    /// Each iteration adds the same amount.
    Linear,
    Reduction,
    /// Each iteration writes it before it reads it.
    Reused,
    /// An iteration overwrites what an earlier one read.
    Anti,
    /// An iteration reads what an earlier one wrote.
    Flow
  };
  Kind Is = Kind::Flow;
  std::string Variable;
  /// For a reduction.
  std::string Operator;
  Place Source, Sink;

  llvm::StringRef name() const;
  bool forbidsThreads() const { return Is >= Kind::Anti; }
  std::string describe() const;
};

struct WatchedLoop {
  enum class Verdict : uint8_t {
    Untried,
    Independent,
    NeedsClauses,
    Dependent
  };

  Place Where;
  uint64_t Runs = 0;
  /// The most iterations of any run.
  uint64_t Longest = 0;
  bool LeftEarly = false;
  /// One for each variable, the worst first.
  std::vector<CarriedValue> Carries;

  Verdict verdict() const;
  llvm::StringRef verdictName() const;
  std::string describe() const;
};

struct LoopOutcome {
  /// In the order of their places.
  std::vector<WatchedLoop> Loops;
  /// Set if the program crashed.
  std::optional<Problem> Crash;
  std::optional<Note> Obstacle;
};

/// Directives are ignored.
llvm::Expected<LoopOutcome> watchLoops(llvm::ArrayRef<SourceInput> Sources,
                                       const Settings &Wanted);

std::string printText(const LoopOutcome &Found);
std::string printJSON(const LoopOutcome &Found);

} // namespace apb::check

#endif
