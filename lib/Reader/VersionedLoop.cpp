#include "VersionedLoop.h"
#include "Construct.h"
#include "clang/AST/Expr.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace apb::reader {

static bool isLoop(const Stmt &Code) {
  return isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(Code);
}

static bool holdsDirective(const Stmt *Code) {
  return Code &&
         (isDirective(*Code) || llvm::any_of(Code->children(), holdsDirective));
}

static const Stmt *withoutBraces(const Stmt *Code) {
  const auto *Block = dyn_cast<CompoundStmt>(Code);
  return Block && Block->size() == 1 ? withoutBraces(Block->body_front())
                                     : Code;
}

static bool hasPlainCondition(const IfStmt &Choice) {
  return Choice.getCond() && !Choice.getInit() &&
         !Choice.getConditionVariable();
}

static bool declaresConstant(const Stmt *Code) {
  const auto *Declaration = dyn_cast<DeclStmt>(Code);
  const auto *Variable = Declaration && Declaration->isSingleDecl()
                             ? dyn_cast<VarDecl>(Declaration->getSingleDecl())
                             : nullptr;
  return Variable && Variable->getType().isConstQualified() &&
         Variable->hasInit() &&
         !Variable->getInit()->HasSideEffects(Variable->getASTContext());
}

/// Spaces are ignored, since one copy may have been reformatted.
static bool haveSameText(const Stmt &Left, const Stmt &Right,
                         const Speller &Spell) {
  std::string LeftText = Spell.text(Left);
  std::string RightText = Spell.text(Right);
  std::erase(LeftText, ' ');
  std::erase(RightText, ' ');
  return LeftText == RightText;
}

/// Whether \p Annotated is \p Plain with directives and guards added.
static bool isAnnotatedCopy(const Stmt *Annotated, const Stmt *Plain,
                            const Speller &Spell) {
  if (!Annotated || !Plain)
    return Annotated == Plain;
  Annotated = withoutBraces(Annotated);
  Plain = withoutBraces(Plain);
  // Constants for the directive's clauses may come first.
  if (const auto *Block = dyn_cast<CompoundStmt>(Annotated);
      Block && !Block->body_empty() && isLoop(*Plain) &&
      llvm::all_of(llvm::drop_end(Block->body()), declaresConstant))
    Annotated = Block->body_back();
  if (!holdsDirective(Annotated))
    return haveSameText(*Annotated, *Plain, Spell);
  if (isDirective(*Annotated))
    return isAnnotatedCopy(associatedStatement(*Annotated), Plain, Spell);

  const auto *Choice = dyn_cast<IfStmt>(Annotated);
  if (Choice && isLoop(*Plain)) {
    // Without an `else`, the test skips a loop that has no iterations.
    if (!Choice->getElse())
      return isAnnotatedCopy(Choice->getThen(), Plain, Spell);
    return isVersionedLoop(*Choice, Spell) &&
           isAnnotatedCopy(Choice->getElse(), Plain, Spell);
  }
  return Annotated->getStmtClass() == Plain->getStmtClass() &&
         std::equal(Annotated->child_begin(), Annotated->child_end(),
                    Plain->child_begin(), Plain->child_end(),
                    [&](const Stmt *Left, const Stmt *Right) {
                      return isAnnotatedCopy(Left, Right, Spell);
                    });
}

bool isVersionedLoop(const IfStmt &Choice, const Speller &Spell) {
  const Stmt *Copy = Choice.getElse();
  return Copy && hasPlainCondition(Choice) && isLoop(*withoutBraces(Copy)) &&
         holdsDirective(Choice.getThen()) && !holdsDirective(Copy) &&
         isAnnotatedCopy(Choice.getThen(), Copy, Spell);
}

} // namespace apb::reader
