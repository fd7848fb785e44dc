// A snapshot as AutoParBench sees it: flat records that hold, as text, only
// what clauses state. Its JSON stores these, and its rules compare them.

#ifndef APB_FORMATS_AUTOPARBENCHRECORDS_H
#define APB_FORMATS_AUTOPARBENCHRECORDS_H

#include "apb/Snapshot/Snapshot.h"

namespace apb::autoparbench {

/// An `atomic` or `ordered` statement.
struct Statement {
  snapshot::Block Where;
  /// The innermost loop around it.
  unsigned LoopNumber = 0;
};

struct ReductionItem {
  /// Empty if unknown.
  std::string Operator;
  std::string Target;
};

struct Record {
  const snapshot::Loop *Subject = nullptr;
  /// Without scopes and parameters.
  std::string Function;
  /// From 1, by line. Of the loops on one line, all but the last have 0.
  unsigned Number = 0;
  /// Absent if the loop is sequential.
  std::optional<std::string> Pragma;
  bool IsInsideParallelLoop = false;
  bool Ordered = false;
  bool Offload = false;
  bool Multiversioned = false;
  std::string Index;
  std::vector<std::string> Shared;
  std::vector<std::string> Private;
  std::vector<std::string> FirstPrivate;
  std::vector<std::string> LastPrivate;
  std::vector<std::string> Linear;
  std::vector<ReductionItem> Reductions;
  std::vector<std::string> MapTo;
  std::vector<std::string> MapFrom;
  std::vector<std::string> MapToFrom;
  std::vector<Statement> Statements;
};

/// One for each loop but a range-based `for`. They point into \p Subject.
std::vector<Record> recordsOf(const Snapshot &Subject);

/// The item that a record spells as \p Text.
snapshot::Item itemOf(llvm::StringRef Text);

/// Whether \p First has the number 0 because \p Second comes next.
inline bool sharesLine(const snapshot::Loop &First,
                       const snapshot::Loop &Second) {
  return First.Line == Second.Line && First.Column < Second.Column;
}

} // namespace apb::autoparbench

#endif
