// The code around and within a loop that clauses alone cannot make parallel: a
// new header, counters set from the iteration's number, temporaries for places,
// arrays on the heap, and the merging of threads' results.

#ifndef APB_LIB_PLAN_REWRITER_H
#define APB_LIB_PLAN_REWRITER_H

#include "Directives.h"
#include "apb/Symbolic/Print.h"

namespace apb {

class Rewriter {
public:
  Rewriter(const LoopEntry &Loop, const LoopFacts &Facts, const Choice &How);

  /// Why the target, or the loop's text, rules that out.
  std::optional<Reason> obstacle() const;
  /// What the guard must make safe to evaluate.
  std::vector<Expr> inputs() const;

  /// Adds the code and the data-sharing clauses. \p Source is the loop's file.
  void write(Printer &Text, llvm::StringRef Source, Directive &Out) const;

private:
  bool isRecomputed(const Scalar &S) const;
  std::string nameFor(llvm::StringRef Role, llvm::StringRef Variable) const;
  void writeHeader(Printer &Text, llvm::StringRef Source, Directive &Out) const;
  void writeCounter(const Scalar &S, Printer &Text, Directive &Out) const;
  void writeSelection(const Scalar &Leader, Printer &Text,
                      Directive &Out) const;
  void writeCopy(const ThreadCopy &Copy, Printer &Text, Directive &Out) const;
  void writeClause(const Scalar &S, Printer &Text, Directive &Out) const;

  const LoopEntry &Loop;
  const LoopFacts &Facts;
  const Choice &How;
  const WideSpelling &Wide;
  const bool IsIrregular;
  /// Whether added code needs the iteration's number, and a new index for it.
  bool Numbers = false, Renumbers = false;
  /// That number, and how many there are.
  Expr Number, Total;
};

} // namespace apb

#endif
