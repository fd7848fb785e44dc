// Writes the invariant-preserving projection of a program: the holes of
// Projection.c, filled. It also says what each line's goals mean to the user.

#ifndef APB_LIB_PROVE_PROJECTION_H
#define APB_LIB_PROVE_PROJECTION_H

#include "Pattern.h"

namespace apb::prove {

struct Line {
  std::string Text;
  /// For code, only its place in the source; for a call of a step, also
  /// the words for that place.
  std::optional<Goal> Origin;
};
using Lines = std::vector<Line>;

struct Projection {
  Lines Source;
  /// The meaning of each named precondition of the steps. One without a
  /// place takes that of the call.
  std::map<std::string, Goal> Preconditions;
  size_t Recursions = 0;
  Location Start;

  std::string text() const;
};

/// The names of the lemmas that recursions end, and of the check that must fail
/// if the process can end.
inline constexpr llvm::StringLiteral RecursionName = "apb_ends";
inline constexpr llvm::StringLiteral SmokeName = "apb_smoke";

Projection project(const Program &Whole, const Pattern &Found, unsigned Buffer);

/// What ProjectProcess.cpp makes of the statements.
struct ProcessText {
  Lines Helpers;
  Lines Body;
};
ProcessText projectProcess(const Program &Whole, const Pattern &Found);

/// The sites where a process waits. The first has the place 1.
std::vector<const Site *> stationsOf(const Pattern &Found);
std::string actionOf(const Site &Station);
/// The definitions that global invariants use. In them a shared variable is
/// replaced by its value.
llvm::SetVector<const Definition *> globalDefinitions(const Program &Whole);
/// \p Condition, and that the shared variables in such definitions that it uses
/// do have their values.
Term withSharedValues(const Program &Whole, const Pattern &Found,
                      const Term &Condition);
Line lineOf(std::string Text, const Claim &Meaning);

} // namespace apb::prove

#endif
