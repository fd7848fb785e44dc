#include "BodyStatements.h"
#include "LoopNames.h"
#include "apb/Frontend/LoopSyntax.h"
#include "apb/Frontend/Statements.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace apb {

static NumberType numberType(QualType Type, const ASTContext &Context) {
  const auto *Builtin = Type->getAs<BuiltinType>();
  if (!Builtin || Type.isVolatileQualified() || Type->isBooleanType() ||
      !(Builtin->isInteger() || Builtin->isFloatingPoint()))
    return {};
  return {Builtin->getName(Context.getPrintingPolicy()).str(),
          Context.getTypeSizeInChars(Type).getQuantity(),
          Builtin->isFloatingPoint()};
}

using clang::Expr;

static const VarDecl *variableIn(const Stmt *S) {
  const auto *Value = dyn_cast_or_null<Expr>(S);
  const auto *Name =
      Value ? dyn_cast<DeclRefExpr>(Value->IgnoreParens()) : nullptr;
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Variable ? Variable->getCanonicalDecl() : nullptr;
}

static bool mentions(const Stmt *Root, const VarDecl &Variable) {
  return anyStatement(
      Root, [&](const Stmt &S) { return variableIn(&S) == &Variable; });
}

/// Whether \p S may go on with the next iteration of the loop around it, or
/// leave that.
static bool jumps(const Stmt *S) {
  if (!S || isa<Expr, ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S))
    return false;
  return isa<ContinueStmt, BreakStmt>(S) || llvm::any_of(S->children(), jumps);
}

/// Whether \p S is `if (...) break;`.
static bool isPlainBreak(const Stmt *S) {
  const auto *If = dyn_cast<IfStmt>(S);
  if (!If || If->getElse() || If->getInit() || If->getConditionVariable())
    return false;
  const auto *Block = dyn_cast<CompoundStmt>(If->getThen());
  return isa<BreakStmt>(Block && Block->size() == 1 ? Block->body_front()
                                                    : If->getThen());
}

static bool assigns(const Stmt *S, const VarDecl &Variable) {
  if (const auto *Value = dyn_cast_or_null<Expr>(S)) {
    const auto *Binary = dyn_cast<BinaryOperator>(Value->IgnoreParenImpCasts());
    if (Binary && Binary->getOpcode() == BO_Assign)
      return variableIn(Binary->getLHS()) == &Variable ||
             assigns(Binary->getRHS(), Variable);
    return Binary && Binary->isCommaOp() &&
           (assigns(Binary->getRHS(), Variable) ||
            assigns(Binary->getLHS(), Variable));
  }
  if (const auto *For = dyn_cast_or_null<ForStmt>(S))
    return assigns(For->getInit(), Variable);
  if (const auto *If = dyn_cast_or_null<IfStmt>(S))
    return assigns(If->getThen(), Variable) && assigns(If->getElse(), Variable);
  return isa_and_nonnull<CompoundStmt>(S) && !jumps(S) &&
         llvm::any_of(S->children(), [&](const Stmt *Part) {
           return assigns(Part, Variable);
         });
}

static bool readsOld(const Stmt *S, const VarDecl &Variable) {
  auto InOrder = [&](auto &&Parts) {
    for (const Stmt *Part : Parts) {
      if (readsOld(Part, Variable))
        return true;
      if (assigns(Part, Variable))
        break;
    }
    return false;
  };
  if (!S)
    return false;
  if (const auto *Value = dyn_cast<Expr>(S)) {
    const auto *Binary = dyn_cast<BinaryOperator>(Value->IgnoreParenImpCasts());
    if (Binary && Binary->getOpcode() == BO_Assign &&
        variableIn(Binary->getLHS()))
      return readsOld(Binary->getRHS(), Variable);
    if (Binary && Binary->isCommaOp())
      return InOrder(Binary->children());
  }
  if (const auto *For = dyn_cast<ForStmt>(S))
    return readsOld(For->getInit(), Variable) ||
           (!assigns(For->getInit(), Variable) &&
            llvm::any_of(llvm::drop_begin(For->children()),
                         [&](const Stmt *P) { return readsOld(P, Variable); }));
  if (isa<IfStmt>(S))
    return llvm::any_of(S->children(),
                        [&](const Stmt *P) { return readsOld(P, Variable); });
  return isa<CompoundStmt>(S) ? InOrder(S->children()) : mentions(S, Variable);
}

namespace {
struct BodyReader {
  const ASTContext &Context;
  const Stmt &Body;
  /// Of the whole file.
  StringRef Text;
  bool TrustsMacros;

  /// Not set if a macro's definition has only a part of the text.
  std::optional<TextRange> placeOf(const Expr &E) const {
    return TrustsMacros ||
                   (E.getBeginLoc().isFileID() && E.getEndLoc().isFileID())
               ? textRange(E.getSourceRange(), Context)
               : std::nullopt;
  }

  void readUses(const Stmt &Root, BodyStatement &Out) const {
    llvm::DenseSet<const Decl *> Nested;
    llvm::DenseSet<const Stmt *> Plain;
    llvm::MapVector<const VarDecl *, VariableUse> Uses;
    forEachStatement(&Root, [&](const Stmt &S) {
      if (const auto *List = dyn_cast<DeclStmt>(&S); List && &S != &Root)
        Nested.insert(List->decl_begin(), List->decl_end());
      if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&S);
          Cast && Cast->getCastKind() == CK_LValueToRValue)
        Plain.insert(Cast->getSubExpr()->IgnoreParens());
      const Expr *Assigned = assignedBy(S);
      Plain.insert(Assigned);
      const VarDecl *Variable =
          isa<DeclRefExpr>(S) ? variableIn(&S) : variableIn(Assigned);
      if (!Variable || !Variable->getIdentifier() ||
          !Variable->hasLocalStorage() || Nested.contains(Variable))
        return;
      VariableUse &Use = Uses[Variable];
      Use.Writes |= Assigned || (!Plain.contains(&S) &&
                                 !Variable->getType().isConstQualified());
      if (Assigned)
        return;
      std::optional<TextRange> Place = placeOf(cast<Expr>(S));
      Use.IsFixed |= !Place || !Plain.contains(&S);
      Use.IsHidden |=
          !Place || Text.slice(Place->Begin, Place->End) != Variable->getName();
      if (Place)
        Use.Places.push_back(*Place);
    });
    for (auto &[Variable, Use] : Uses) {
      Use.Name = Variable->getName();
      Use.Type = numberType(Variable->getType(), Context);
      if (Use.Type.Name.empty()) {
        Use.ReadsOld = Use.IsFixed = true;
      } else {
        Use.ReadsOld = readsOld(&Root, *Variable);
        Use.Assigns = assigns(&Root, *Variable);
      }
      Out.Uses.push_back(std::move(Use));
    }
  }

  void readDeclaration(const DeclStmt &List, BodyStatement &Out) const {
    Out.DeclaresConstants = true;
    for (const Decl *D : List.decls()) {
      const auto *Variable = cast<VarDecl>(D);
      Out.BindsRest |= !Variable->hasLocalStorage() || Variable->hasAttrs() ||
                       Variable->getInitStyle() != VarDecl::CInit ||
                       !Variable->getLocation().isFileID() ||
                       Variable->getType().isVolatileQualified();
      Declarator Next{Variable->getNameAsString(),
                      numberType(Variable->getType(), Context)};
      const Expr *Value = Variable->getInit();
      if (Value && !isa<InitListExpr>(Value))
        Next.Value = textRange(Value->getSourceRange(), Context);
      Out.BindsRest |=
          (Value && !Next.Value) ||
          (Next.Type.Name.empty() && !Variable->getType()->isPointerType()) ||
          anyStatement(
              Value, [](const Stmt &S) { return isa<CompoundLiteralExpr>(S); });
      // An array's element could not take its place in a constant expression.
      if (Context.getLangOpts().CPlusPlus &&
          Variable->isUsableInConstantExpressions(Context))
        Next.Type = {};
      Out.DeclaresConstants &=
          Value && !isModifiedIn(Body, *Variable) &&
          !anyStatement(Value, [](const Stmt &S) { return assignedBy(S); });
      Out.Declares.push_back(std::move(Next));
    }
  }

  std::optional<ElementUse> elementOf(const Expr &E) const {
    std::optional<TextRange> Place = placeOf(E);
    ElementUse Found{Place.value_or(TextRange()),
                     numberType(E.getType(), Context)};
    if (!Place || Found.Type.Name.empty() || E.refersToBitField() ||
        anyStatement(&E, [](const Stmt &S) { return assignedBy(S); }))
      return std::nullopt;
    forEachStatement(&E, [&](const Stmt &S) {
      if (const VarDecl *Variable = variableIn(&S))
        Found.Names.push_back(Variable->getNameAsString());
    });
    return Found;
  }

  std::optional<Update> readUpdate(const Stmt &Root) const {
    const auto *Assignment = dyn_cast<BinaryOperator>(&Root);
    if (!Assignment || !Assignment->isAssignmentOp())
      return std::nullopt;
    const Expr &Left = *Assignment->getLHS()->IgnoreParens();
    std::optional<ElementUse> Target = elementOf(Left);
    if (!Target)
      return std::nullopt;
    Update Result{*Target, variableIn(&Left) != nullptr};
    Result.Reads = Assignment->isCompoundAssignmentOp();
    auto Identity = [&](const Expr &E) {
      llvm::FoldingSetNodeID Id;
      E.Profile(Id, Context, /*Canonical=*/true);
      return Id;
    };
    for (SmallVector<const Expr *> Pending = {Assignment->getRHS()};
         !Pending.empty();) {
      const Expr &Part = *Pending.pop_back_val()->IgnoreParens();
      const auto *Cast = dyn_cast<CastExpr>(&Part);
      const auto *Binary = dyn_cast<BinaryOperator>(&Part);
      const auto *Unary = dyn_cast<UnaryOperator>(&Part);
      if (Cast && Cast->getCastKind() == CK_LValueToRValue) {
        const Expr &Read = *Cast->getSubExpr()->IgnoreParens();
        bool IsTarget = Identity(Read) == Identity(Left);
        if (!IsTarget && variableIn(&Read))
          continue;
        std::optional<ElementUse> Element = elementOf(Read);
        if (!Element)
          return std::nullopt;
        Result.Reads += IsTarget;
        if (IsTarget)
          Result.Repeats.push_back(Element->Text);
        else
          Result.Operands.push_back(std::move(*Element));
      } else if (Cast) {
        Pending.push_back(Cast->getSubExpr());
      } else if (Binary && (Binary->isAdditiveOp() || Binary->isBitwiseOp() ||
                            Binary->isMultiplicativeOp())) {
        Pending.append({Binary->getRHS(), Binary->getLHS()});
      } else if (Unary && Unary->isArithmeticOp()) {
        Pending.push_back(Unary->getSubExpr());
      } else if (!isa<IntegerLiteral, FloatingLiteral>(Part)) {
        return std::nullopt;
      }
    }
    return Result.Reads > 0 ? std::optional(Result) : std::nullopt;
  }

  std::optional<BodyStatement> read(const Stmt &S) const {
    CharSourceRange Range = statementRange(S, Context);
    if (Range.isInvalid())
      return std::nullopt;
    const SourceManager &Sources = Context.getSourceManager();
    BodyStatement Result{{Sources.getFileOffset(Range.getBegin()),
                          Sources.getFileOffset(Range.getEnd())}};
    readUses(S, Result);
    if (const auto *List = dyn_cast<DeclStmt>(&S))
      readDeclaration(*List, Result);
    Result.Arithmetic = readUpdate(S);
    Result.Breaks = isPlainBreak(&S);
    return Result;
  }
};
} // namespace

SmallVector<Stmt *> statementsOf(const Stmt &Loop) {
  Stmt *Body = bodyOf(Loop);
  if (auto *Block = dyn_cast<CompoundStmt>(Body))
    return SmallVector<Stmt *>(Block->body());
  return {Body};
}

static std::optional<SourceBody> readCounting(const ForStmt &For,
                                              const LoopHeader &Header,
                                              const ASTContext &Context) {
  const VarDecl *Index = Header.Index;
  auto AssignsOther = [&](const Stmt &S) {
    return assignedBy(S) &&
           variableIn(assignedBy(S)) != Index->getCanonicalDecl();
  };
  // In the IR, the code of a call in the step would pass for the last
  // statement's.
  if (!Index || Header.Is != SourceLoop::Form::Canonical ||
      anyStatement(For.getInc(), llvm::IsaPred<CallExpr, CXXConstructExpr>) ||
      llvm::any_of(For.children(), [&](const Stmt *Part) {
        return Part != For.getBody() && anyStatement(Part, AssignsOther);
      }))
    return std::nullopt;
  SourceBody Result{.Index = Index->getNameAsString(),
                    .IndexType = numberType(Index->getType(), Context),
                    .DeclaresIndex = isa_and_nonnull<DeclStmt>(For.getInit())};
  if (llvm::any_of(statementsOf(For), isPlainBreak))
    Result.Ends = SourceBody::Ending::Break;
  return Result.IndexType.Name.empty() ? std::nullopt : std::optional(Result);
}

/// A guard must be able to repeat the test, on one line.
static std::optional<SourceBody> readWaiting(const Stmt &Loop,
                                             const LoopHeader &Header,
                                             StringRef Text,
                                             const ASTContext &Context) {
  if (const auto *Do = dyn_cast<DoStmt>(&Loop))
    return Do->getCond()->HasSideEffects(Context)
               ? std::nullopt
               : std::optional(SourceBody{SourceBody::Ending::While});
  if (!Header.Parts || cast<WhileStmt>(Loop).getCond()->HasSideEffects(Context))
    return std::nullopt;
  StringRef Test = Text.slice(Header.Parts->Test.Begin, Header.Parts->Test.End);
  if (Test.find_first_of("\"'\r\n") != StringRef::npos)
    return std::nullopt;
  return SourceBody{SourceBody::Ending::While, Test.str()};
}

std::optional<SourceBody> readBody(const FoundLoop &Loop,
                                   const SourceMarks &Marks,
                                   const ASTContext &Context) {
  const Stmt &Whole = *Loop.Statement;
  const LangOptions &Language = Context.getLangOpts();
  const SourceManager &Sources = Context.getSourceManager();
  auto IsWithin = [&](SourceLocation At) {
    return Whole.getBeginLoc() < At &&
           At <= Sources.getExpansionLoc(Whole.getEndLoc());
  };
  if (isa<CXXForRangeStmt>(Whole) ||
      !(Loop.Header.Problem.empty() || isa<DoStmt>(Whole)) ||
      !(Language.C99 || Language.CPlusPlus) ||
      llvm::any_of(
          statementsOf(Whole),
          [](const Stmt *S) { return jumps(S) && !isPlainBreak(S); }) ||
      anyStatement(&Whole,
                   llvm::IsaPred<ReturnStmt, GotoStmt, IndirectGotoStmt>) ||
      llvm::any_of(Marks.AfterAnyPragma, IsWithin) ||
      llvm::any_of(Marks.SkipComments,
                   [&](const auto &Comment) { return IsWithin(Comment.At); }))
    return std::nullopt;
  StringRef Text =
      Sources.getBufferData(Sources.getFileID(Whole.getBeginLoc()));
  std::optional<SourceBody> Found =
      isa<ForStmt>(Whole)
          ? readCounting(cast<ForStmt>(Whole), Loop.Header, Context)
          : readWaiting(Whole, Loop.Header, Text, Context);
  if (!Found)
    return std::nullopt;
  LoopNames Names = readNames(Whole, Loop.Header.Index, Context);
  if (Names.AreAmbiguous || Names.HideVariables)
    return std::nullopt;

  SourceBody &Result = *Found;
  BodyReader Reader{Context, *bodyOf(Whole), Text, !Names.AreRespelled};
  for (const Stmt *S : statementsOf(Whole)) {
    std::optional<BodyStatement> Next = Reader.read(*S);
    if (!Next || (!Result.Statements.empty() &&
                  Next->Text.Begin < Result.Statements.back().Text.End))
      return std::nullopt;
    Result.Statements.push_back(std::move(*Next));
  }
  return Found;
}

} // namespace apb
