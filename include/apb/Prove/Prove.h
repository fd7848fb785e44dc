// Proves an MPI program correct, free of deadlock and terminating for any
// number of processes, or finds a small run in which it is not.

#ifndef APB_PROVE_PROVE_H
#define APB_PROVE_PROVE_H

#include "apb/Frontend/SourceInput.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace apb::prove {

struct Settings {
  /// How many messages of one sender, receiver and tag MPI is taken to buffer.
  unsigned Buffer = 0;
  /// The most processes with which a counterexample is sought.
  unsigned SearchLimit = 6;
  /// Multiplies the steps that a prover may take for a goal.
  unsigned Effort = 1;
};

struct Location {
  std::string File;
  unsigned Line = 0;

  auto operator<=>(const Location &) const = default;
};

/// A sentence about a line of the source.
struct Remark {
  Location Where;
  std::string Text;
};

/// What a goal is part of.
enum class Property : uint8_t {
  /// The user's annotations.
  Correctness,
  /// No undefined behaviour, and no misuse of MPI.
  Safety,
  Termination,
  /// The generated invariants about channels and counters.
  Bookkeeping,
  DeadlockFreedom,
  /// A smoke test: no contradiction follows from what is assumed.
  Consistency
};

struct Goal {
  Location Where;
  Property Part = Property::Correctness;
  std::string Text;
  bool IsProved = false;
};

/// Something that a process does, or waits to do.
struct Event {
  unsigned Rank = 0;
  Location Where;
  std::string Text;
};

struct Counterexample {
  bool IsDeadlock = false;
  unsigned Processes = 0;
  /// The command line, without the program's name.
  std::vector<std::string> Arguments;
  std::vector<Event> Trace;
  /// Each process's state in a deadlock, or else the one failure.
  std::vector<Event> Ending;
};

enum class Verdict : uint8_t { Proved, Refuted, NotProved };

struct Report {
  std::string Path;
  Settings Used;
  Verdict Answer = Verdict::NotProved;
  /// What a proof is conditional on.
  std::vector<Remark> Assumptions;
  /// What is not modelled, or is missing. Each rules out a proof.
  std::vector<Remark> Obstacles;
  std::vector<Goal> Goals;
  std::optional<Counterexample> Refutation;
  /// The runs that the search began, and those that it followed to their end.
  unsigned RunsBegun = 0;
  unsigned RunsEnded = 0;
};

llvm::Expected<Report> proveProgram(const SourceInput &Input,
                                    const Settings &Wanted);

/// The sequential program that stands for any one process, as C with ACSL.
/// It is empty if there are obstacles.
struct ProjectedSource {
  std::string Text;
  std::vector<Remark> Obstacles;
};
llvm::Expected<ProjectedSource> projectProgram(const SourceInput &Input,
                                               const Settings &Wanted);

/// Lists the proved goals too if \p ListsAll.
std::string printText(const Report &Found, bool ListsAll);
std::string printJSON(const Report &Found);

} // namespace apb::prove

#endif
