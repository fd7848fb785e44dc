// The rules that compare two parallel loops, taking the reference to be right.

#ifndef APB_LIB_JUDGE_RULES_H
#define APB_LIB_JUDGE_RULES_H

#include "Side.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

namespace apb::judge {

/// Two loops, and the differences found so far.
class Comparison {
public:
  Comparison(const Node &Reference, const Node &Candidate,
             llvm::ArrayRef<const Node *> Partners)
      : Reference(Reference), Candidate(Candidate), Partners(Partners) {}

  const Node &Reference;
  const Node &Candidate;
  /// All the candidate's loops for the reference's, Candidate among them.
  llvm::ArrayRef<const Node *> Partners;
  std::vector<Difference> Found;
  /// False if the reference's dependences order no two of its iterations.
  bool NeedsWaits = true;

  void add(DifferenceKind Kind, llvm::StringRef Variable,
           const llvm::Twine &Reason, Effect Harm = Effect::CanChangeResult) {
    Found.push_back({Kind, Variable.str(), Reason.str(), Harm});
  }

  /// If not, expressions can only be compared as they are written.
  bool hasAllFacts() const {
    return Reference.hasImplicitFacts() && Candidate.hasImplicitFacts();
  }

  using UseList = std::vector<std::string> snapshot::Uses::*;

  /// Whether \p Loop's \p List has \p Name. A loop whose uses are unknown has
  /// those of the other; if both are unknown, the answer is \p Otherwise.
  bool lists(const Node &Loop, UseList List, llvm::StringRef Name,
             bool Otherwise = false) const {
    for (const Node *Known : {&Loop, &Reference, &Candidate})
      if (Known->Self.Variables)
        return llvm::is_contained(*Known->Self.Variables.*List, Name);
    return Otherwise;
  }

  /// These two ask about the variable of a base: `f` for `f->now`.
  bool writes(const Node &Loop, llvm::StringRef Base) const {
    return lists(Loop, &snapshot::Uses::Written, snapshot::variableOf(Base),
                 /*Otherwise=*/true);
  }
  bool uses(const Node &Loop, llvm::StringRef Base) const {
    return writes(Loop, Base) ||
           lists(Loop, &snapshot::Uses::ReadOnly, snapshot::variableOf(Base));
  }
};

void compareDirectives(Comparison &Pair);
void compareGuards(Comparison &Pair);
void compareSharing(Comparison &Pair);
void compareSynchronization(Comparison &Pair);
void compareMaps(Comparison &Pair);

/// Whether \p Wanted is shown to hold whenever \p Tested does.
bool implies(const snapshot::Expression &Tested, llvm::StringRef Wanted);

/// The guard of \p Loop or of one around it that may test for a dependence;
/// empty if there is none.
std::string protectiveGuard(const Node &Loop);

inline std::string inQuotes(const llvm::Twine &Text) {
  return ("'" + Text + "'").str();
}

} // namespace apb::judge

#endif
