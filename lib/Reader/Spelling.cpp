#include "Spelling.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclOpenMP.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace apb::reader {

const Expr &asWritten(const Expr &Value) {
  const Expr *Bare = Value.IgnoreImplicit();
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Bare))
    if (const auto *Hidden =
            dyn_cast<OMPCapturedExprDecl>(Reference->getDecl()))
      if (Hidden->hasInit())
        return asWritten(*Hidden->getInit());
  return *Bare;
}

static PrintingPolicy policyOf(const ASTContext &Context) {
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  Policy.SuppressImplicitBase = true;
  return Policy;
}

static std::string joinTokens(CharSourceRange Range,
                              const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
  StringRef Buffer = Sources.getBufferData(File);
  Lexer Tokens(Sources.getLocForStartOfFile(File), Context.getLangOpts(),
               Buffer.begin(), Buffer.begin() + Begin, Buffer.end());
  std::string Text;
  while (true) {
    Token Next;
    Tokens.LexFromRawLexer(Next);
    if (Next.is(tok::eof) || Next.getLocation() >= Range.getEnd())
      return Text;
    if (!Text.empty() && (Next.hasLeadingSpace() || Next.isAtStartOfLine()))
      Text += ' ';
    Text += Lexer::getSpelling(Next, Sources, Context.getLangOpts());
  }
}

std::string Speller::text(const Stmt &Code) const {
  const auto *Value = dyn_cast<Expr>(&Code);
  const Stmt &Written = Value ? asWritten(*Value) : Code;
  CharSourceRange Range = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Written.getSourceRange()),
      Context.getSourceManager(), Context.getLangOpts());
  if (Range.isValid() && !InMacro)
    return joinTokens(Range, Context);
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  Written.printPretty(Out, nullptr, policyOf(Context));
  return Text;
}

std::string variableName(const Expr &Use) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(&Use))
    if (isa<VarDecl, BindingDecl>(Reference->getDecl()))
      return Reference->getDecl()->getNameAsString();
  if (const auto *Member = dyn_cast<MemberExpr>(&Use))
    if (isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()) &&
        isa<FieldDecl, VarDecl>(Member->getMemberDecl()))
      return Member->getMemberDecl()->getNameAsString();
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(&Use))
    if (Member->isImplicitAccess() || isa<CXXThisExpr>(Member->getBase()))
      return Member->getMember().getAsString();
  return "";
}

const ValueDecl *declarationOf(const Expr &Use) {
  const ValueDecl *Found = nullptr;
  if (const auto *Reference = dyn_cast<DeclRefExpr>(&Use))
    Found = Reference->getDecl();
  else if (const auto *Member = dyn_cast<MemberExpr>(&Use))
    Found = Member->getMemberDecl();
  return Found && !variableName(Use).empty()
             ? cast<ValueDecl>(Found->getCanonicalDecl())
             : nullptr;
}

std::string Speller::item(const Expr &Item) const {
  const Expr *Bare = Item.IgnoreParenImpCasts();
  if (std::string Name = variableName(*Bare); !Name.empty())
    return Name;
  if (const auto *Member = dyn_cast<MemberExpr>(Bare))
    return item(*Member->getBase()) + (Member->isArrow() ? "->" : ".") +
           Member->getMemberDecl()->getNameAsString();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Bare))
    return item(*Element->getLHS()) + "[" + text(*Element->getRHS()) + "]";
  if (const auto *Part = dyn_cast<ArraySectionExpr>(Bare))
    return item(*Part->getBase()) + "[" +
           (Part->getLowerBound() ? text(*Part->getLowerBound()) : "0") + ":" +
           (Part->getLength() ? text(*Part->getLength()) : "") + "]";
  return text(Item);
}

std::string Speller::owner(const NamedDecl &Owner) const {
  PrintingPolicy Policy = policyOf(Context);
  std::string Name;
  llvm::raw_string_ostream Out(Name);
  Owner.getNameForDiagnostic(Out, Policy, /*Qualified=*/true);
  const auto *Function = dyn_cast<FunctionDecl>(&Owner);
  if (!Function || !Context.getLangOpts().CPlusPlus || Function->isExternC() ||
      Function->isMain())
    return Name;

  llvm::ListSeparator Comma;
  Out << '(';
  for (const ParmVarDecl *Parameter : Function->parameters())
    Out << Comma
        << Parameter->getType().getUnqualifiedType().getAsString(Policy);
  if (Function->isVariadic())
    Out << Comma << "...";
  Out << ')';
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Function)) {
    if (Method->isConst())
      Out << " const";
    if (Method->getRefQualifier() != RQ_None)
      Out << (Method->getRefQualifier() == RQ_LValue ? " &" : " &&");
  }
  return Name;
}

} // namespace apb::reader
