// Turns Clang's AST of `main`, and of all that it calls, into a Program. It
// knows a fixed set of constructs; any other becomes an obstacle.

#ifndef APB_LIB_PROVE_LOWERING_H
#define APB_LIB_PROVE_LOWERING_H

#include "Annotations.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/AST/Stmt.h"

namespace apb::prove {

/// The annotations that stand right before one token.
struct Comment {
  Tokens Text;
  bool IsUsed = false;
};

struct Comments {
  std::map<clang::SourceLocation, Comment> Before;
  std::vector<Tokens> Globals;
};

/// The most statements, with all calls inlined.
inline constexpr size_t MostStatements = 20'000;
/// Where the model of mpi.h seems to be.
inline constexpr llvm::StringLiteral HeaderFolder = "/apb-prove";

Location locate(const clang::SourceManager &Sources, clang::SourceLocation At);

class Lowering final : Surroundings {
public:
  Lowering(clang::ASTContext &Context, Comments &Notes, Program &Whole)
      : Context(Context), Notes(Notes), Whole(Whole), Reader(Whole, *this) {}

  /// Gives the first mistake in an annotation.
  std::optional<Remark> lowerProgram(const clang::FunctionDecl &Main);

private:
  /// One inlined call.
  struct Frame {
    const clang::FunctionDecl *Function = nullptr;
    /// An object's address, or a pointer's value.
    std::map<const clang::VarDecl *, Term> Places;
    /// The names in scope, innermost last.
    std::vector<std::pair<llvm::StringRef, const clang::NamedDecl *>> Visible;
    std::map<std::string, std::string> Labels;
    const Variable *Result = nullptr;
    std::string ReturnLabel;
    std::string BreakLabel;
    std::string ContinueLabel;
    /// What its `assigns` clauses allow, of the first Outer variables.
    std::optional<std::vector<Term>> MayAssign;
    size_t Outer = 0;
    /// Parameters stand for their values on entry.
    bool IsInEnsures = false;
  };

  /// The arguments that describe one message.
  struct Envelope {
    Term Buffer;
    Term Count;
    Term Datatype;
    Term Peer;
    Term Tag;
  };

  // Lowering.cpp: the program, its functions and its variables.
  Location locate(clang::SourceLocation At) const;
  Statement &emit(Statement New);
  Block collect(llvm::function_ref<void()> Lower);
  Term unmodelled(const llvm::Twine &What);
  void require(const Term &Condition, const llvm::Twine &Text,
               bool Refutes = true);
  void assign(const Term &Target, const Term &Value);
  void fill(const Term &Target, const Term &Count, const Term &Value);
  void checkAssigns(const Term &Target, const Term &Count);
  Variable *addMemory(llvm::StringRef Name, Type Of);
  Term save(const Term &Value, llvm::StringRef Name);
  Term savePointer(const Term &Pointer, llvm::StringRef Name);
  Term unknown(Type Of);
  std::string mark(llvm::StringRef Name);
  std::optional<Type> scalarType(clang::QualType Of) const;
  Term createObject(const clang::VarDecl &Var);
  Term placeOf(const clang::VarDecl &Var);
  void declare(const clang::VarDecl &Var);
  void initialize(const Term &Object, const clang::Expr &Value);
  std::vector<Clause> clausesAt(clang::SourceLocation At);
  Term inlineCall(const clang::FunctionDecl &Callee,
                  const std::vector<Term> &Arguments);
  void lowerContract(const clang::FunctionDecl &Callee, bool IsEntry);
  void assume(const Clause &Precondition);

  const clang::NamedDecl *lookUp(llvm::StringRef Name) const;
  Term valueNamed(llvm::StringRef Name) override;
  std::optional<Type> typeNamed(llvm::StringRef Name) override;
  std::optional<std::string> labelNamed(llvm::StringRef Name) override;
  Term apply(llvm::StringRef Name, const std::vector<Term> &Values) override;
  std::optional<Type> messageType() override;

  // LowerStatements.cpp.
  void lower(const clang::Stmt *One);
  std::vector<Clause> lowerAssertions(clang::SourceLocation At, bool IsLoop);
  Block lowerApart(const clang::Stmt *One);
  void emitScope(const std::string &Label, Block Body);
  void emitIf(const Term &Condition, Block Then, Block Else = {});
  void lowerLoop(const clang::Stmt &Loop, const clang::Expr *Test,
                 const clang::Stmt *Body, const clang::Expr *Next,
                 const std::vector<Clause> &Clauses);
  void annotateLoop(Statement &Loop, const std::vector<Clause> &Clauses);
  void lowerSwitch(const clang::SwitchStmt &Switch);

  // LowerExpressions.cpp. Each emits the side effects, and gives the value.
  Term value(const clang::Expr *Value);
  Term condition(const clang::Expr *Test);
  void discard(const clang::Expr *Value);
  Term object(const clang::Expr *Place);
  Term load(const Term &Object);
  Term accessible(const Term &Object);
  Term offset(const Term &Pointer, const Term &Distance);
  std::vector<Term> unsequenced(llvm::ArrayRef<const clang::Expr *> Parts,
                                bool IsUpdating = false);
  bool usesHeader(const clang::Stmt *Part) const;
  Term applyFunction(const clang::FunctionDecl &Function,
                     const std::vector<Term> &Values);
  Term convertTo(const Term &Value, clang::QualType To);
  Term constant(const clang::ValueDecl &Named);
  Term lowerCast(const clang::CastExpr &Cast);
  Term lowerUnary(const clang::UnaryOperator &Unary, bool IsUsed);
  Term lowerBinary(const clang::BinaryOperator &Binary);
  Term lowerAssignment(const clang::BinaryOperator &Assignment);
  Term lowerChoice(const Term &Test, llvm::function_ref<Term()> Then,
                   llvm::function_ref<Term()> Else);
  void requireSet(const Variable &Array);
  Term isAllocated(const Term &Pointer);

  // LowerCalls.cpp: MPI and the C library.
  Term lowerCall(const clang::CallExpr &Call);
  Term lowerMPI(const clang::CallExpr &Call, llvm::StringRef Name);
  void lowerExchange(const clang::CallExpr &Call, llvm::StringRef Name);
  void requireWorld(const Term &Communicator);
  Statement prepare(Step Is, const Envelope &Message, llvm::StringRef Name);
  void emitUnlessNull(Statement Communication);
  Term lowerLibrary(const clang::CallExpr &Call, llvm::StringRef Name);
  Term lowerPrint(const clang::CallExpr &Call);
  void lowerCopy(const clang::CallExpr &Call, llvm::StringRef Name);
  Term elementsIn(const Term &Bytes, const Variable &Array);
  Term pointerArgument(const Term &Pointer);
  std::optional<unsigned> argumentIndex(const clang::Expr *Text);
  bool isArgumentVector(const clang::Expr *Value) const;
  void allocate(const Variable &Array, const clang::Expr &Value);
  static const clang::CallExpr *asAllocation(const clang::Expr &Value);
  static const clang::Expr *withoutPointerCasts(const clang::Expr *Pointer);
  Term mathematical(const clang::FunctionDecl &Callee,
                    const std::vector<Term> &Arguments) const;
  const clang::EnumConstantDecl *headerConstant(llvm::StringRef Name) const;
  bool isNull(const clang::Expr *Value) const;
  bool isFromHeader(const clang::Decl &Declared) const;
  bool isStatus(clang::QualType Of) const;

  clang::ASTContext &Context;
  Comments &Notes;
  Program &Whole;
  AnnotationReader Reader;
  /// The frame of `main` is the first. A deque keeps references valid.
  std::deque<Frame> Frames;
  std::map<const clang::VarDecl *, Term> Statics;
  /// Initializes those.
  Block Startup;
  Block *Out = nullptr;
  /// The statement or the call that is being lowered.
  Location Here;
  /// 0 before MPI_Init, 1 after it, and 2 after MPI_Finalize.
  const Variable *Phase = nullptr;
  /// Those of variable length, which `free` must not be given.
  std::vector<const Variable *> StackArrays;
  /// Those whose pointer is declared without a value.
  std::vector<const Variable *> UnsetArrays;
  /// A C function is being turned into a term, for an annotation.
  bool IsApplying = false;
  size_t Emitted = 0;
  unsigned Nesting = 0;
};

} // namespace apb::prove

#endif
