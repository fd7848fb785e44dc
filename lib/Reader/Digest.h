// Hashes of code that layout, braces, casts and directives do not change, and
// what they recognize: code that is written twice, so that a test can choose
// between a parallel and a sequential run.
//
//   if (GUARD) {
//     #pragma omp parallel for
//     for (...) ...
//   } else {
//     for (...) ...
//   }

#ifndef APB_LIB_READER_DIGEST_H
#define APB_LIB_READER_DIGEST_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace clang {
class Expr;
class IfStmt;
class SourceManager;
class Stmt;
} // namespace clang

namespace apb::reader {

bool isLoop(const clang::Stmt &Code);
/// Whether \p Name has a prefix that APB gives to what it adds.
bool isAddedName(llvm::StringRef Name);
/// Whether \p Code is a loop that APB has added, to inspect data or to merge
/// it.
bool isAddedLoop(const clang::Stmt &Code);

class Digests {
public:
  explicit Digests(const clang::SourceManager &Sources);

  /// As snapshot::Loop::Digest.
  std::string ofLoop(const clang::Stmt &Loop);

  /// As snapshot::Loop::Shape.
  std::string shapeOf(const clang::Stmt &Loop);

  /// Whether two `for` loops have the same header.
  bool haveSameHeader(const clang::Stmt &Left, const clang::Stmt &Right);

  bool areSame(const clang::Stmt &Left, const clang::Stmt &Right);

  /// If the branches of \p Choice are the same code, and one alone has
  /// directives, that one.
  const clang::Stmt *annotatedVersion(const clang::IfStmt &Choice);

  /// The loop that \p Loop is a rewritten copy of, or else itself.
  const clang::Stmt &originalOf(const clang::Stmt &Loop) const {
    return *Originals.lookup_or(&Loop, &Loop);
  }

private:
  /// 0 for code that does nothing.
  struct Digest {
    uint64_t Statements = 0;
    /// Takes in the headers of `for` loops too.
    uint64_t Whole = 0;
    /// Leaves out the names of variables.
    uint64_t Shape = 0;
    bool HasDirective = false;
  };

  Digest of(const clang::Stmt *Code);
  Digest ofStatement(const clang::Stmt &Code);
  Digest ofBlock(const clang::Stmt &Block);
  Digest ofExpression(const clang::Expr &Code);
  static Digest ofName(llvm::StringRef Name);
  static Digest join(llvm::StringRef Tag, llvm::ArrayRef<Digest> Parts);

  bool isMarkedOriginal(const clang::IfStmt &Choice) const;
  void collectLoops(const clang::Stmt *Code,
                    std::vector<const clang::Stmt *> &Loops);

  const clang::SourceManager &Sources;
  llvm::DenseMap<const clang::Stmt *, const clang::Stmt *> Originals;
  llvm::DenseMap<const clang::Stmt *, Digest> Known;
};

} // namespace apb::reader

#endif
