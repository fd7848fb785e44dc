// One OpenMP or OpenACC directive and its explicit clauses, in terms that are
// the same for both languages.

#ifndef APB_LIB_READER_CONSTRUCT_H
#define APB_LIB_READER_CONSTRUCT_H

#include "Spelling.h"
#include "apb/Snapshot/Snapshot.h"

namespace apb::reader {

/// The clauses that a region hands down to the annotated loops inside it.
struct Clauses {
  snapshot::Sharing Shares;
  std::vector<snapshot::Map> Maps;
  std::vector<Condition> Guards;
  bool Offloads = false;
};

struct Construct {
  /// Set if the directive applies to a loop, and not to a region.
  std::optional<snapshot::Directive> OnLoop;
  /// Its own clauses, added to those of the regions around it.
  Clauses InForce;
};

bool isDirective(const clang::Stmt &Code);

/// The statement that \p Code applies to, if it is a directive that has one.
const clang::Stmt *associatedStatement(const clang::Stmt &Code);

/// Reads the directive \p Code, which lies in regions that give \p Enclosing.
Construct readConstruct(const clang::Stmt &Code, const Clauses &Enclosing,
                        const clang::ASTContext &Context);

} // namespace apb::reader

#endif
