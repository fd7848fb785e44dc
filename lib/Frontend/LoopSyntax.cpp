#include "apb/Frontend/LoopSyntax.h"
#include "apb/Frontend/Statements.h"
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

Stmt *bodyOf(const Stmt &Loop) {
  auto &Any = const_cast<Stmt &>(Loop);
  if (auto *For = dyn_cast<ForStmt>(&Any))
    return For->getBody();
  if (auto *While = dyn_cast<WhileStmt>(&Any))
    return While->getBody();
  if (auto *Range = dyn_cast<CXXForRangeStmt>(&Any))
    return Range->getBody();
  return cast<DoStmt>(Any).getBody();
}

std::vector<Reason> bodyObstacles(const Stmt &Loop, const ASTContext &Context) {
  std::vector<Reason> All;
  // Clang cannot capture one in a parallel region.
  if (anyStatement(&Loop, [&](const Stmt &S) {
        const auto *Name = dyn_cast<DeclRefExpr>(&S);
        return Name && isa<BindingDecl>(Name->getDecl()) &&
               Context.getSourceManager().isBeforeInTranslationUnit(
                   Name->getDecl()->getLocation(), bodyOf(Loop)->getBeginLoc());
      }))
    All.push_back({Why::UnsupportedCode, "a structured binding from outside"});

  struct Item {
    const Stmt *S;
    bool CanBreak;
    bool InSwitch;
  };
  SmallVector<Item> Pending = {{bodyOf(Loop), false, false}};
  for (size_t Next = 0; Next < Pending.size(); ++Next) {
    auto [S, CanBreak, InSwitch] = Pending[Next];
    if (!S || isa<LambdaExpr>(S))
      continue;
    auto Report = [&, S = S](Why Kind, StringRef Subject = "") {
      if (llvm::none_of(All, [&](const Reason &Old) {
            return Old.Why == Kind && Old.Subject == Subject;
          }))
        All.push_back({Kind,
                       Subject.str(),
                       "",
                       {{locationOf(S->getBeginLoc(), Context), "here"}}});
    };
    if (isa<LabelStmt>(S) || (isa<SwitchCase>(S) && !InSwitch))
      Report(Why::Label);
    if (const auto *Declaration = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Declaration->decls())
        if (const auto *V = dyn_cast<VarDecl>(D);
            V && V->isStaticLocal() && !V->getType().isConstant(Context))
          Report(Why::StaticLocal, V->getName());
    if (const auto *Place = dyn_cast<SourceLocExpr>(S);
        Place && Place->isIntType() &&
        !isInAssertion(S->getBeginLoc(), Context))
      Report(Why::Preprocessor, Place->getBuiltinStr());
    if (isa<CXXTryStmt>(S))
      Report(Why::UnsupportedCode, "a try block");
    if (isa<CXXThrowExpr>(S))
      Report(Why::MayStop, "throw");
    if (isa<ReturnStmt, GotoStmt, IndirectGotoStmt>(S) ||
        (isa<BreakStmt>(S) && !CanBreak))
      Report(Why::EarlyExit);
    bool Breakable =
        isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt, SwitchStmt>(S);
    for (const Stmt *Child : S->children())
      Pending.push_back(
          {Child, CanBreak || Breakable, InSwitch || isa<SwitchStmt>(S)});
  }
  return All;
}

bool isInAssertion(SourceLocation At, const ASTContext &Context) {
  Token Macro =
      tokenAt(Context.getSourceManager().getExpansionLoc(At), Context);
  return Macro.is(tok::raw_identifier) && Macro.getRawIdentifier() == "assert";
}

std::optional<TextRange> textRange(SourceRange Range,
                                   const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  CharSourceRange Bytes = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Range), Sources, Context.getLangOpts());
  if (Bytes.isInvalid())
    return std::nullopt;
  return TextRange{Sources.getFileOffset(Bytes.getBegin()),
                   Sources.getFileOffset(Bytes.getEnd())};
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

CharSourceRange statementRange(const Stmt &Loop, const ASTContext &Context) {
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
