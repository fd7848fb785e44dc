#include "LoopHeader.h"
#include "apb/Frontend/LoopSyntax.h"
#include "apb/Frontend/Statements.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace apb {

using Form = SourceLoop::Form;

/// GCC takes no parentheses or casts around the index.
static const VarDecl *variableOf(const Expr *E) {
  const auto *Name = dyn_cast<DeclRefExpr>(E->IgnoreImpCasts());
  return Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
}

static bool mentions(const Stmt *Root, const VarDecl &Variable) {
  return anyStatement(Root, [&](const Stmt &S) {
    const auto *Name = dyn_cast<DeclRefExpr>(&S);
    return Name &&
           Name->getDecl()->getCanonicalDecl() == Variable.getCanonicalDecl();
  });
}

bool headerMentions(const Stmt &Loop, const VarDecl &Variable) {
  return llvm::any_of(Loop.children(), [&](const Stmt *Part) {
    return Part != bodyOf(Loop) && mentions(Part, Variable);
  });
}

/// Whether \p E may be evaluated any number of times, as far as syntax shows.
static bool isPlainOperand(const Expr *E, const VarDecl &Index) {
  return !mentions(E, Index) && !anyStatement(E, [](const Stmt &S) {
    const auto *Binary = dyn_cast<BinaryOperator>(&S);
    const auto *Unary = dyn_cast<UnaryOperator>(&S);
    return isa<StmtExpr, LambdaExpr, CompoundLiteralExpr>(S) ||
           (Binary && Binary->isAssignmentOp()) ||
           (Unary && Unary->isIncrementDecrementOp());
  });
}

namespace {
struct Start {
  const VarDecl *Index = nullptr;
  const Expr *Value = nullptr;
};
struct Step {
  /// Null for `++` and `--`.
  const Expr *Amount = nullptr;
  bool Subtracts = false;
};
} // namespace

static Start readStart(const Stmt *Init) {
  if (const auto *Assign = dyn_cast_or_null<BinaryOperator>(Init);
      Assign && Assign->getOpcode() == BO_Assign)
    return {variableOf(Assign->getLHS()), Assign->getRHS()};
  const auto *Declaration = dyn_cast_or_null<DeclStmt>(Init);
  const auto *Variable = Declaration && Declaration->isSingleDecl()
                             ? dyn_cast<VarDecl>(Declaration->getSingleDecl())
                             : nullptr;
  if (Variable && Variable->hasInit() && Variable->hasLocalStorage() &&
      Variable->getInitStyle() == VarDecl::CInit &&
      !isa<InitListExpr>(Variable->getInit()))
    return {Variable, Variable->getInit()};
  return {};
}

static std::optional<Step> readStep(const Expr *E, const VarDecl &Index) {
  if (const auto *Unary = dyn_cast_or_null<UnaryOperator>(E))
    if (Unary->isIncrementDecrementOp() &&
        variableOf(Unary->getSubExpr()) == &Index)
      return Step{nullptr, Unary->isDecrementOp()};
  const auto *Assign = dyn_cast_or_null<BinaryOperator>(E);
  if (!Assign || variableOf(Assign->getLHS()) != &Index)
    return std::nullopt;
  if (Assign->getOpcode() == BO_AddAssign ||
      Assign->getOpcode() == BO_SubAssign)
    return Step{Assign->getRHS(), Assign->getOpcode() == BO_SubAssign};
  const auto *Sum =
      dyn_cast<BinaryOperator>(Assign->getRHS()->IgnoreImpCasts());
  if (Assign->getOpcode() != BO_Assign || !Sum || !Sum->isAdditiveOp())
    return std::nullopt;
  if (variableOf(Sum->getLHS()) == &Index)
    return Step{Sum->getRHS(), Sum->getOpcode() == BO_Sub};
  if (Sum->getOpcode() == BO_Add && variableOf(Sum->getRHS()) == &Index)
    return Step{Sum->getLHS(), false};
  return std::nullopt;
}

static bool isIndexType(QualType Type, const ASTContext &Context) {
  if (Type->isPointerType())
    return Type->getPointeeType()->isObjectType() &&
           !Type->getPointeeType()->isIncompleteType() &&
           !Type->isVariablyModifiedType();
  return Type->isBuiltinType() && Type->isIntegerType() &&
         !Type->isBooleanType() && Context.getTypeSize(Type) <= 64;
}

/// The limit that \p E compares \p Index with, if that is all it does; or null.
static const Expr *readLimit(const Expr *E, const VarDecl &Index,
                             const ASTContext &Context) {
  const auto *Test = dyn_cast_or_null<BinaryOperator>(E);
  if (!Test || !(Test->isRelationalOp() || Test->getOpcode() == BO_NE) ||
      !isIndexType(Test->getLHS()->getType(), Context))
    return nullptr;
  const Expr *Limit = variableOf(Test->getLHS()) == &Index   ? Test->getRHS()
                      : variableOf(Test->getRHS()) == &Index ? Test->getLHS()
                                                             : nullptr;
  return Limit && isPlainOperand(Limit, Index) ? Limit : nullptr;
}

/// Whether directives take \p Move together with \p Test, which has a limit.
static bool movesToLimit(const Step &Move, const BinaryOperator &Test,
                         const VarDecl &Index, const ASTContext &Context) {
  if (Move.Amount && (!isPlainOperand(Move.Amount, Index) ||
                      !Move.Amount->getType()->isIntegerType()))
    return false;
  if (Test.getOpcode() == BO_NE)
    return !Move.Amount ||
           Move.Amount->getIntegerConstantExpr(Context).value_or(
               llvm::APSInt::get(0)) == 1;
  bool Rises = (variableOf(Test.getLHS()) == &Index) ==
               (Test.getOpcode() == BO_LT || Test.getOpcode() == BO_LE);
  return Rises != Move.Subtracts ||
         (Move.Amount && !Move.Amount->getType()->isUnsignedIntegerType() &&
          !Index.getType()->isUnsignedIntegerType());
}

static bool isOrdinaryIndex(const VarDecl &Index, const ASTContext &Context) {
  return isIndexType(Index.getType(), Context) && !Index.isStaticDataMember() &&
         !Index.hasAttr<CleanupAttr>();
}

static std::optional<LoopHeader> readCanonical(const ForStmt &Loop,
                                               const ASTContext &Context) {
  auto [Index, First] = readStart(Loop.getInit());
  if (!Index || !isPlainOperand(First, *Index) ||
      !isOrdinaryIndex(*Index, Context) ||
      !readLimit(Loop.getCond(), *Index, Context))
    return std::nullopt;
  const auto &Test = *cast<BinaryOperator>(Loop.getCond());
  std::optional<Step> Move = readStep(Loop.getInc(), *Index);
  if (!Move || !movesToLimit(*Move, Test, *Index, Context))
    return std::nullopt;
  const auto *Assign = dyn_cast<BinaryOperator>(Loop.getInc());
  bool Converts = Assign && Assign->getOpcode() == BO_Assign &&
                  isa<CastExpr>(Assign->getRHS());
  return LoopHeader{.Index = Index,
                    .Stepped = {Index},
                    .SuitsOpenACC = Test.getOpcode() != BO_NE && !Converts};
}

/// The standard library's wrappers of a pointer. Compilers would trust any
/// class to subtract and add as it increments.
static bool isPointerIterator(QualType Type, const ASTContext &Context) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && Class->getIdentifier() &&
         Context.getSourceManager().isInSystemHeader(Class->getLocation()) &&
         llvm::is_contained({"__normal_iterator", "__wrap_iter"},
                            Class->getName());
}

static bool isIteratorLoop(const ForStmt &Loop, const ASTContext &Context) {
  auto [Index, First] = readStart(Loop.getInit());
  if (!Index || !isa<DeclStmt>(Loop.getInit()) || !Loop.getCond() ||
      !Loop.getInc() || !isPointerIterator(Index->getType(), Context))
    return false;
  const Expr *Test = Loop.getCond()->IgnoreImplicit();
  std::array<const Expr *, 2> Sides{};
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(Test);
      Rewritten && llvm::is_contained({BO_NE, BO_LT}, Rewritten->getOpcode()))
    Sides = {Rewritten->getLHS(), Rewritten->getRHS()};
  else if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(Test);
           Call &&
           llvm::is_contained({OO_ExclaimEqual, OO_Less}, Call->getOperator()))
    Sides = {Call->getArg(0), Call->getArg(1)};
  const auto *Move =
      dyn_cast<CXXOperatorCallExpr>(Loop.getInc()->IgnoreImplicit());
  return Sides[0] && variableOf(Sides[0]) == Index &&
         Context.hasSameUnqualifiedType(Sides[0]->getType(),
                                        Sides[1]->getType()) &&
         isPlainOperand(First, *Index) && isPlainOperand(Sides[1], *Index) &&
         Move && Move->getOperator() == OO_PlusPlus &&
         variableOf(Move->getArg(0)) == Index &&
         // The body's uses must be copies or constant views of it.
         !isModifiedIn(*Loop.getBody(), *Index);
}

static LoopHeader readRange(const CXXForRangeStmt &Loop,
                            const ASTContext &Context) {
  const auto *Begin = cast<VarDecl>(Loop.getBeginStmt()->getSingleDecl());
  const auto *End = cast<VarDecl>(Loop.getEndStmt()->getSingleDecl());
  const Expr *Range = Loop.getRangeInit();
  if (Loop.getInit() || isa<DecompositionDecl>(Loop.getLoopVariable()) ||
      !Range->isLValue() || !isPlainOperand(Range, *Begin) ||
      anyStatement(Range, llvm::IsaPred<MaterializeTemporaryExpr>))
    return {.Problem = "it must bind one name to the elements of a container "
                       "that exists before it"};
  if (!Context.hasSameType(Begin->getType(), End->getType()) ||
      !(isIndexType(Begin->getType(), Context) ||
        isPointerIterator(Begin->getType(), Context)))
    return {.Problem = "the container's elements must be contiguous"};
  return {.Is = Form::Iterator};
}

/// Adds the variables that the step \p E assigns. Fails if it does more.
static bool readStepped(const Expr *E,
                        SmallVectorImpl<const VarDecl *> &Found) {
  E = E->IgnoreParenCasts();
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  if (Binary && Binary->isCommaOp())
    return readStepped(Binary->getLHS(), Found) &&
           readStepped(Binary->getRHS(), Found);
  const Expr *Target = assignedBy(*E);
  const VarDecl *Variable = Target ? variableOf(Target) : nullptr;
  Found.push_back(Variable);
  return Variable && !Variable->getType()->isReferenceType() &&
         !cast<DeclRefExpr>(Target)->refersToEnclosingVariableOrCapture() &&
         !(Binary && anyStatement(Binary->getRHS(), [](const Stmt &S) {
             return assignedBy(S) || isa<CallExpr, StmtExpr>(S);
           }));
}

/// Whether \p Init can be a statement before the loop, and makes only scalars.
static bool canBeMoved(const Stmt *Init) {
  const auto *Declaration = dyn_cast_or_null<DeclStmt>(Init);
  return !anyStatement(Init, llvm::IsaPred<CompoundLiteralExpr>) &&
         (!Declaration || llvm::all_of(Declaration->decls(), [](const Decl *D) {
           const auto *Variable = dyn_cast<VarDecl>(D);
           return Variable && Variable->hasLocalStorage() &&
                  Variable->getType()->isScalarType() &&
                  !Variable->hasAttr<CleanupAttr>();
         }));
}

/// Whether \p Init declares a name that it also uses for something else.
/// Moved in front of added code, the declaration would hide that.
static bool hidesName(const Stmt *Init) {
  const auto *Declaration = dyn_cast_or_null<DeclStmt>(Init);
  return Declaration && anyStatement(Init, [&](const Stmt &S) {
           const auto *Name = dyn_cast<DeclRefExpr>(&S);
           return Name &&
                  llvm::any_of(Declaration->decls(), [&](const Decl *D) {
                    return D != Name->getDecl() &&
                           cast<VarDecl>(D)->getDeclName() ==
                               Name->getDecl()->getDeclName();
                  });
         });
}

/// Whether \p E has one value wherever in \p Loop it stands, by its variables.
static bool isSettled(const Expr *E, const Stmt &Loop) {
  return E && !anyStatement(E, [&](const Stmt &S) {
           const auto *Name = dyn_cast<DeclRefExpr>(&S);
           const auto *Variable =
               Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
           return Variable && Variable->getType()->isScalarType() &&
                  isModifiedIn(Loop, *Variable);
         });
}

static std::optional<LoopParts> findParts(const Stmt &Loop, const Stmt *Init,
                                          const Expr *Test, const Expr *Move,
                                          const ASTContext &Context) {
  const auto *For = dyn_cast<ForStmt>(&Loop);
  SourceLocation Close =
      For ? For->getRParenLoc() : cast<WhileStmt>(Loop).getRParenLoc();
  bool Complete = Close.isFileID();
  auto RangeOf = [&](SourceRange Range) {
    std::optional<TextRange> Found = textRange(Range, Context);
    Complete &= Found.has_value();
    return Found.value_or(TextRange());
  };
  auto PartOf = [&](const Stmt *S) {
    return S ? RangeOf(S->getSourceRange()) : TextRange();
  };
  LoopParts Parts{RangeOf({Loop.getBeginLoc(), Close}), PartOf(Init),
                  PartOf(Test), PartOf(Move)};
  if (!Complete)
    return std::nullopt;
  const SourceManager &Sources = Context.getSourceManager();
  Parts.Body.Begin = Sources.getFileOffset(
      Sources.getExpansionLoc(bodyOf(Loop)->getBeginLoc()));
  Parts.Declares = isa_and_nonnull<DeclStmt>(Init);
  // A declaration's range has its semicolon.
  Parts.Initializer.End -= Parts.Declares;
  return Parts;
}

LoopHeader readHeader(const Stmt &Loop, const ASTContext &Context) {
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(&Loop))
    return readRange(*Range, Context);
  const auto *For = dyn_cast<ForStmt>(&Loop);
  const auto *While = dyn_cast<WhileStmt>(&Loop);
  const Stmt *Init = For ? For->getInit() : nullptr;
  const Expr *Test = For ? For->getCond() : While->getCond();
  const Expr *Move = For ? For->getInc() : nullptr;
  if (!Test ||
      (For ? For->getConditionVariable() : While->getConditionVariable()))
    return {.Problem = "it must test a counter, and declare nothing there"};
  if (For && isIteratorLoop(*For, Context))
    return {.Is = Form::Iterator};
  std::optional<LoopParts> Parts = findParts(Loop, Init, Test, Move, Context);
  if (std::optional<LoopHeader> Plain =
          For ? readCanonical(*For, Context) : std::nullopt) {
    Plain->Parts = Parts;
    return *Plain;
  }

  LoopHeader Result{.Is = Form::Irregular, .SuitsOpenACC = true};
  if (Move && !readStepped(Move, Result.Stepped))
    return {.Problem = "the step must add to counters, and do nothing else"};
  if (!canBeMoved(Init) || hidesName(Init))
    return {.Problem =
                "it must declare only numbers and pointers, with new names"};
  if (!Parts || anyStatement(Test, llvm::IsaPred<StmtExpr, LambdaExpr>) ||
      anyStatement(Init, llvm::IsaPred<StmtExpr, LambdaExpr>))
    return {.Problem = "a macro or a statement is part of it"};
  for (const VarDecl *Variable : llvm::reverse(Result.Stepped))
    if (mentions(Test, *Variable) && isOrdinaryIndex(*Variable, Context))
      Result.Index = Variable;
  if (const VarDecl *Index = Result.Index) {
    auto [Started, First] = readStart(Init);
    Parts->PlainInitializer = Started == Index &&
                              isPlainOperand(First, *Index) &&
                              isSettled(First, Loop);
    // With `!=`, the step would have to suit the test.
    Parts->PlainTest = isSettled(readLimit(Test, *Index, Context), Loop) &&
                       cast<BinaryOperator>(Test)->isRelationalOp();
    std::optional<Step> Single = readStep(Move, *Index);
    Parts->PlainStep = Single && !Single->Amount;
  }
  Result.Parts = Parts;
  return Result;
}

} // namespace apb
