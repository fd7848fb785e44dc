// `apb check`: builds a program with a runtime of APB's own, runs it, and says
// what it did wrong. Nothing here uses the parallelizer's analysis.

#ifndef APB_CHECK_CHECK_H
#define APB_CHECK_CHECK_H

#include "apb/Frontend/SourceInput.h"
#include <optional>
#include <vector>

namespace apb::check {

struct Place {
  std::string File;
  unsigned Line = 0, Column = 0;

  auto operator<=>(const Place &) const = default;
};

struct Settings {
  /// The folder with `include/apb/ndseq.h` and `lib/apb/`.
  std::string Prefix;
  /// Those that concern the linker are used for it.
  std::vector<std::string> Flags;
  std::vector<std::string> Arguments;
  std::string Input = "/dev/null";
  /// The number of the first schedule.
  unsigned Seed = 0;
  /// If 0: one, and more if the program's behaviour depends on the schedule.
  unsigned Runs = 0;
  /// For each run.
  unsigned Seconds = 60, Megabytes = 8192;
  /// Whether to look for an equivalent sequential run although the program has
  /// no NDSeq annotation, and whether that must have the source's order.
  bool NDSeq = false, InOrder = false;
};

struct Note {
  Place Where;
  std::string Text;
  /// The logical thread that it is about, as in "iteration i = 3"; or nothing.
  std::string Thread;
};

struct Problem {
  /// A stable name, such as "race".
  std::string Kind;
  std::string Variable;
  Place Where;
  std::string Message;
  std::vector<Note> Notes;
  /// The clause that would mend it, if there is one; and advice in words.
  std::string Clause, Hint;
  /// The schedule that showed it.
  unsigned Seed = 0;
};

struct Outcome {
  std::vector<Problem> Problems;
  /// Why the check could not be finished, if it could not.
  std::optional<Note> Obstacle;
  unsigned Runs = 0;
  /// What the runs took, without the build.
  double Seconds = 0;
  /// Whether each run was compared with the sequential ones.
  bool Ordered = false;
  /// For each loop, an order of its iterations that equals the last run.
  std::vector<Note> Orders;
  /// The directives that could have had several logical threads, and did not.
  std::vector<Note> Idle;
  unsigned Exercised = 0;
};

/// Fails on sources that do not compile or link.
llvm::Expected<Outcome> checkProgram(llvm::ArrayRef<SourceInput> Sources,
                                     const Settings &Wanted);

std::string printText(const Outcome &Found);
std::string printJSON(const Outcome &Found);

} // namespace apb::check

#endif
