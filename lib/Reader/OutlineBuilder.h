// Makes an outline. OutlineStatements.cpp walks the statements,
// OutlineExpressions.cpp finds what each expression touches, and
// OutlineCalls.cpp what each call does.

#ifndef APB_LIB_READER_OUTLINEBUILDER_H
#define APB_LIB_READER_OUTLINEBUILDER_H

#include "Outline.h"

namespace clang {
class VarDecl;
} // namespace clang

namespace apb::reader {

class OutlineBuilder {
public:
  OutlineBuilder(Program &Unit, Outline &Result) : Unit(Unit), Result(Result) {}

  void build(const clang::NamedDecl &Owner);

private:
  void within(Scope::Kind Is, const clang::Stmt *Code,
              llvm::function_ref<void()> Fill);
  void branch(const clang::Stmt *Code);
  void statement(const clang::Stmt *Code);
  void directive(const clang::Stmt &Code);
  void choice(const clang::IfStmt &Code);
  void loop(const clang::Stmt &Code);
  void declare(const clang::VarDecl &Declaration);
  bool isSharedLock(const clang::Stmt &Code) const;
  void markUpdate(const clang::Stmt &Code, Time From);
  void findLastWrites();
  void findAliases();

  Variable &variable(const clang::ValueDecl *Declaration, std::string Name);
  /// Does nothing for memory that has no root.
  void add(Use Next, bool Reads, bool Writes);

  // These two add the uses that finding the memory takes, and return it.
  Use object(const clang::Expr &Code);
  Use pointee(const clang::Expr &Code);
  Use member(const clang::Expr &Base, bool IsArrow, const std::string &Name);

  /// The code only computes with the value, and follows no pointer in it.
  void value(const clang::Expr *Code);
  /// The code may keep a pointer or a reference.
  void operand(const clang::Expr *Code, const clang::CallExpr *Call = nullptr);
  void assign(const clang::Expr &Target, const clang::Expr *Value,
              bool IsPlain);
  void evaluate(const clang::Expr &Code);
  bool evaluateOperator(const clang::Expr &Code);
  void call(const clang::CallExpr &Code);
  void addCallee(const clang::CallExpr &Code);
  void addFromCallee(Use Each, const clang::CallExpr &Code);
  void addCaptures(const clang::CallExpr &Code);

  Program &Unit;
  Outline &Result;
  Scope *Current = nullptr;
  /// The body of each lambda, by its call operator.
  llvm::DenseMap<const clang::Decl *, const Scope *> Lambdas;
  /// How many locks the code holds.
  unsigned Locks = 0;
  /// Those of them that the end of the block releases.
  unsigned ScopedLocks = 0;
};

} // namespace apb::reader

#endif
