#include "LoopSyntax.h"
#include "Statements.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace apb {

using Why = Reason::Kind;

Location locationOf(SourceLocation At, const ASTContext &Context) {
  PresumedLoc Place = Context.getSourceManager().getPresumedLoc(At);
  if (Place.isInvalid())
    return {};
  return {Place.getFilename(), Place.getLine(), Place.getColumn()};
}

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

bool headerMentions(const ForStmt &Loop, const VarDecl &Variable) {
  return mentions(Loop.getInit(), Variable) ||
         mentions(Loop.getCond(), Variable) ||
         mentions(Loop.getInc(), Variable);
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

LoopHeader readHeader(const ForStmt &Loop, const ASTContext &Context) {
  auto [Index, First] = readStart(Loop.getInit());
  if (!Index || !isPlainOperand(First, *Index))
    return {nullptr, "it must start by setting one index, and nothing else"};
  if (!isIndexType(Index->getType(), Context))
    return {nullptr, "the index must be an integer or a pointer"};
  if (Index->isStaticDataMember() || Index->hasAttr<CleanupAttr>())
    return {nullptr, "the index must be an ordinary variable"};

  const auto *Test = dyn_cast_or_null<BinaryOperator>(Loop.getCond());
  bool IndexFirst = Test && variableOf(Test->getLHS()) == Index;
  if (!Test || Loop.getConditionVariable() ||
      !(Test->isRelationalOp() || Test->getOpcode() == BO_NE) ||
      !(IndexFirst || variableOf(Test->getRHS()) == Index) ||
      !isPlainOperand(IndexFirst ? Test->getRHS() : Test->getLHS(), *Index) ||
      !isIndexType(Test->getLHS()->getType(), Context))
    return {nullptr, "the test must compare the index alone with a limit"};

  std::optional<Step> Move = readStep(Loop.getInc(), *Index);
  if (!Move || (Move->Amount && (!isPlainOperand(Move->Amount, *Index) ||
                                 !Move->Amount->getType()->isIntegerType())))
    return {nullptr, "the step must add to the index, and do nothing else"};
  bool Inequality = Test->getOpcode() == BO_NE;
  if (Inequality && Move->Amount &&
      Move->Amount->getIntegerConstantExpr(Context).value_or(
          llvm::APSInt::get(0)) != 1)
    return {nullptr, "with '!=', the step must be 1"};
  bool Rises =
      IndexFirst == (Test->getOpcode() == BO_LT || Test->getOpcode() == BO_LE);
  if (!Inequality && Rises == Move->Subtracts &&
      (!Move->Amount || Move->Amount->getType()->isUnsignedIntegerType() ||
       Index->getType()->isUnsignedIntegerType()))
    return {nullptr, "the step must move toward the limit"};
  const auto *Assign = dyn_cast<BinaryOperator>(Loop.getInc());
  bool Converts = Assign && Assign->getOpcode() == BO_Assign &&
                  isa<CastExpr>(Assign->getRHS());
  return {Index, "", !Inequality && !Converts};
}

std::optional<Reason> bodyObstacle(const ForStmt &Loop,
                                   const ASTContext &Context) {
  // Clang cannot capture one in a parallel region.
  if (anyStatement(&Loop, [&](const Stmt &S) {
        const auto *Name = dyn_cast<DeclRefExpr>(&S);
        return Name && isa<BindingDecl>(Name->getDecl()) &&
               Context.getSourceManager().isBeforeInTranslationUnit(
                   Name->getDecl()->getLocation(), Loop.getBeginLoc());
      }))
    return Reason{Why::UnsupportedCode, "a structured binding from outside"};
  struct Item {
    const Stmt *S;
    bool CanBreak;
    bool InSwitch;
  };
  SmallVector<Item> Pending = {{Loop.getBody(), false, false}};
  for (size_t Next = 0; Next < Pending.size(); ++Next) {
    auto [S, CanBreak, InSwitch] = Pending[Next];
    if (!S)
      continue;
    auto Found = [&, S = S](Why Kind, StringRef Subject = "") {
      return Reason{Kind,
                    Subject.str(),
                    "",
                    {{locationOf(S->getBeginLoc(), Context), "here"}}};
    };
    if (isa<LabelStmt>(S) || (isa<SwitchCase>(S) && !InSwitch))
      return Found(Why::Label);
    if (const auto *Declaration = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Declaration->decls())
        if (const auto *V = dyn_cast<VarDecl>(D);
            V && V->isStaticLocal() && !V->getType().isConstant(Context))
          return Found(Why::StaticLocal, V->getName());
    if (const auto *Place = dyn_cast<SourceLocExpr>(S);
        Place && Place->isIntType())
      return Found(Why::Preprocessor, Place->getBuiltinStr());
    if (isa<CXXTryStmt>(S))
      return Found(Why::UnsupportedCode, "a try block");
    if (isa<LambdaExpr>(S))
      continue;
    if (isa<ReturnStmt, GotoStmt, IndirectGotoStmt, CXXThrowExpr>(S) ||
        (isa<BreakStmt>(S) && !CanBreak))
      return Found(Why::EarlyExit);
    bool Breakable =
        isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt, SwitchStmt>(S);
    for (const Stmt *Child : S->children())
      Pending.push_back(
          {Child, CanBreak || Breakable, InSwitch || isa<SwitchStmt>(S)});
  }
  return std::nullopt;
}

/// Whether the AST's range of \p S stops short of a semicolon.
static bool lacksSemicolon(const Stmt &S) {
  if (isa<CompoundStmt, NullStmt, DeclStmt, CXXTryStmt>(S))
    return false;
  if (!isa<IfStmt, ForStmt, WhileStmt, CXXForRangeStmt, SwitchStmt, SwitchCase,
           LabelStmt, AttributedStmt>(S))
    return true;
  const Stmt *Last = nullptr;
  for (const Stmt *Child : S.children())
    Last = Child ? Child : Last;
  if (const auto *Case = dyn_cast<SwitchCase>(&S))
    Last = Case->getSubStmt();
  return lacksSemicolon(*Last);
}

static Lexer rawLexerAt(SourceLocation At, const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  auto [File, Offset] = Sources.getDecomposedLoc(At);
  StringRef Text = Sources.getBufferData(File);
  return {Sources.getLocForStartOfFile(File), Context.getLangOpts(),
          Text.begin(), Text.begin() + Offset, Text.end()};
}

Token tokenAt(SourceLocation At, const ASTContext &Context) {
  Token Result;
  rawLexerAt(At, Context).LexFromRawLexer(Result);
  return Result;
}

CharSourceRange statementRange(const ForStmt &Loop, const ASTContext &Context) {
  if (!Loop.getForLoc().isFileID())
    return {};
  CharSourceRange Range = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Loop.getSourceRange()),
      Context.getSourceManager(), Context.getLangOpts());
  if (Range.isInvalid() || !lacksSemicolon(Loop))
    return Range;
  Token Next = tokenAt(Range.getEnd(), Context);
  return Next.is(tok::semi)
             ? CharSourceRange::getCharRange(Range.getBegin(), Next.getEndLoc())
             : CharSourceRange();
}

std::string preprocessorLineIn(CharSourceRange Range,
                               const ASTContext &Context) {
  Lexer Raw = rawLexerAt(Range.getBegin(), Context);
  auto NextWord = [&] {
    Token T;
    Raw.LexFromRawLexer(T);
    return T.is(tok::raw_identifier) ? T.getRawIdentifier() : StringRef();
  };
  for (Token T; !Raw.LexFromRawLexer(T) && T.getLocation() < Range.getEnd();) {
    if (!T.is(tok::hash) || !T.isAtStartOfLine())
      continue;
    StringRef Name = NextWord();
    if (Name != "pragma" || NextWord().ends_with("_macro"))
      return ("#" + Name).str();
  }
  return "";
}

} // namespace apb
