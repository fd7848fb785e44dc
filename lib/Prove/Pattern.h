// A program's pattern of communication: for each call, under what condition and
// with whom it communicates, as terms of the rank, the number of processes, the
// arguments and the rounds of the loops around it. From that follows how many
// messages a process has sent and received wherever it waits.
//
// None of this is trusted. It becomes invariants, which the provers check.

#ifndef APB_LIB_PROVE_PATTERN_H
#define APB_LIB_PROVE_PATTERN_H

#include "Program.h"

namespace apb::prove {

/// How many messages a process has exchanged with Program::Other under
/// Program::AnyTag.
struct Counts {
  Term Sent;
  Term Received;
};

/// A loop that communicates.
struct Cycle {
  const Statement *Loop;
  /// The variable that counts its iterations.
  const Variable *Round;
  Term Trips;
  /// The values of the variables with a stride, at an iteration's start.
  std::vector<std::pair<const Variable *, Term>> Counters;
  /// The index of its first site.
  size_t FirstSite;
  /// Itself and those around it, outermost first.
  std::vector<const Cycle *> Nest;
  Counts AtStart;
};

/// A Post, a Complete or a Receive.
struct Site {
  const Statement *Call;
  std::vector<Term> Guard;
  std::vector<const Cycle *> Nest;
  Term Peer;
  Term Tag;
  /// Null if it depends on data.
  Term Count;
  Counts Before;
};

struct Pattern {
  /// In the order of the program.
  std::vector<Site> Sites;
  std::deque<Cycle> Cycles;
  Counts AtEnd;
  /// What is known of `apb_count` and `apb_type`, the count and the datatype of
  /// the message Program::Ordinal.
  Term Shape;
  /// The variables that global invariants read, and their one value in all
  /// processes.
  Substitution Shared;
  /// The first sum of a rank and the number of processes, which overflows if
  /// there are too many.
  std::optional<Location> LargeSum;
};

/// Adds an obstacle to \p Whole for each call without such a description.
Pattern findPattern(Program &Whole);
/// Sets the counts and the shape.
void countMessages(Program &Whole, Pattern &Found);

/// The factor of \p Var, if \p Value is linear in it.
std::optional<Wide> coefficient(const Term &Value, const Variable *Var);

} // namespace apb::prove

#endif
