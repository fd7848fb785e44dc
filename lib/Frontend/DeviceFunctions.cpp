#include "DeviceFunctions.h"
#include "apb/Frontend/LoopSyntax.h"
#include "apb/Frontend/Statements.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace apb {

static std::string problemOf(const FunctionDecl &Function) {
  if (isLambdaCallOperator(&Function))
    return "a lambda";
  std::string Problem;
  SmallVector<const Stmt *> Parts = {Function.getBody()};
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      Parts.push_back(Initializer->getInit());
  for (const Stmt *Part : Parts)
    if (const VarDecl *Global = findGlobalUse(Part))
      Problem = "uses the variable '" + Global->getNameAsString() + "'";
    else if (anyStatement(Part, llvm::IsaPred<CXXTryStmt, CXXThrowExpr>))
      Problem = "uses exceptions";
  if (Function.isInlined() &&
      !Function.getASTContext().getLangOpts().CPlusPlus &&
      Function.isExternallyVisible() &&
      !Function.isInlineDefinitionExternallyVisible())
    Problem = "has its external definition in another file";
  return Problem.empty()
             ? ""
             : "'" + Function.getNameAsString() + "', which " + Problem;
}

/// Whether a directive in front of \p Declared would be in the main file, and
/// apply to that function alone.
static bool takesDirective(const FunctionDecl &Declared) {
  const ASTContext &Context = Declared.getASTContext();
  const SourceManager &Sources = Context.getSourceManager();
  SourceLocation Begin = Declared.getBeginLoc();
  const DeclContext &Scope = *Declared.getLexicalDeclContext();
  const auto *Linkage = dyn_cast<LinkageSpecDecl>(&Scope);
  return Sources.isWrittenInMainFile(Sources.getExpansionLoc(Begin)) &&
         textRange(Declared.getSourceRange(), Context) &&
         Declared.getTemplatedKind() == FunctionDecl::TK_NonTemplate &&
         !isa<CXXMethodDecl>(Declared) &&
         (Linkage ? Linkage->hasBraces() : Scope.isFileContext()) &&
         llvm::none_of(Declared.attrs(), [&](const Attr *A) {
           return !A->isInherited() && A->getLocation().isValid() &&
                  Sources.isBeforeInTranslationUnit(A->getLocation(), Begin);
         });
}

/// Whether \p Declared is not one of several, as in `void f(), g();`.
static bool standsAlone(const FunctionDecl &Declared) {
  return Declared.doesThisDeclarationHaveABody() ||
         llvm::count_if(Declared.getLexicalDeclContext()->decls(),
                        [&](const Decl *D) {
                          return D->getBeginLoc() == Declared.getBeginLoc();
                        }) == 1;
}

/// Whether the return type of \p Function is defined where it is named.
static bool definesType(const FunctionDecl &Function) {
  const SourceManager &Sources = Function.getASTContext().getSourceManager();
  return llvm::any_of(
      Function.getLexicalDeclContext()->decls(), [&](const Decl *D) {
        const auto *Tag = dyn_cast<TagDecl>(D);
        return Tag && Tag->isThisDeclarationADefinition() &&
               Tag->isEmbeddedInDeclarator() &&
               Sources.isPointWithin(
                   Sources.getExpansionLoc(Tag->getEndLoc()),
                   Sources.getExpansionLoc(Function.getBeginLoc()),
                   Sources.getExpansionLoc(Function.getEndLoc()));
      });
}

/// Whether a `static` copy under another name, right after \p Function, would
/// do the same.
static bool canBeCopied(const FunctionDecl &Function, TextRange Definition) {
  const ASTContext &Context = Function.getASTContext();
  const SourceManager &Sources = Context.getSourceManager();
  StringRef Text = Sources.getBufferData(Sources.getMainFileID());
  // The copy must define no type again, and part no directive from the next
  // function.
  StringRef Next = Text.substr(Definition.End, 1);
  if (definesType(Function) || !StringRef(" \t\r\n;/").contains(Next))
    return false;
  auto IsOwn = [](const Stmt &S) {
    const auto *List = dyn_cast<DeclStmt>(&S);
    return isa<PredefinedExpr, SourceLocExpr, AsmStmt>(S) ||
           (List && llvm::any_of(List->decls(), [](const Decl *D) {
              return !isa<VarDecl>(D) || !cast<VarDecl>(D)->hasLocalStorage();
            }));
  };
  StorageClass Written = Function.getStorageClass();
  return Function.getLexicalDeclContext()->isFileContext() &&
         Function.getDeclContext()->Equals(Function.getLexicalDeclContext()) &&
         !Function.getQualifier() && Function.getIdentifier() &&
         Function.getLocation().isFileID() && !Function.isMain() &&
         (Written == SC_Static || Written == SC_None) &&
         Function.hasWrittenPrototype() && !Function.isVariadic() &&
         llvm::all_of(
             Function.attrs(),
             llvm::IsaPred<NoInlineAttr, AlwaysInlineAttr, UnusedAttr>) &&
         llvm::none_of(
             Function.getMostRecentDecl()->parameters(),
             [](const ParmVarDecl *P) { return P->hasDefaultArg(); }) &&
         llvm::none_of(Function.redecls(),
                       [](const FunctionDecl *D) {
                         return D->getFriendObjectKind() != Decl::FOK_None;
                       }) &&
         !anyStatement(Function.getBody(), IsOwn) &&
         preprocessorLineIn(
             Sources.getExpansionRange(Function.getSourceRange()), Context)
             .empty();
}

std::optional<TextRange> copyableText(const FunctionDecl &Function) {
  std::optional<TextRange> Text =
      takesDirective(Function)
          ? textRange(Function.getSourceRange(), Function.getASTContext())
          : std::nullopt;
  return Text && canBeCopied(Function, *Text) ? Text : std::nullopt;
}

static std::vector<DeviceFunction::Call> callsIn(const FunctionDecl &Function) {
  std::vector<DeviceFunction::Call> Calls;
  llvm::DenseSet<const Stmt *> Called;
  forEachStatement(Function.getBody(), [&](const Stmt &S) {
    if (const auto *Call = dyn_cast<CallExpr>(&S))
      Called.insert(Call->getCallee()->IgnoreImpCasts());
    const auto *Name = dyn_cast<DeclRefExpr>(&S);
    if (Name && isa<FunctionDecl>(Name->getDecl()))
      Calls.push_back(
          {Name->getDecl()->getCanonicalDecl(),
           Called.contains(Name) && Name->getLocation().isFileID() &&
                   !Name->hasQualifier()
               ? textRange(Name->getLocation(), Function.getASTContext())
               : std::nullopt});
  });
  return Calls;
}

DeviceFunction describeForDevice(const FunctionDecl &Function,
                                 const SourceMarks &Marks,
                                 const VariableUses &Uses) {
  const ASTContext &Context = Function.getASTContext();
  const SourceManager &Sources = Context.getSourceManager();
  DeviceFunction Result{problemOf(Function), Function.getNameAsString()};
  if (takesDirective(Function))
    Result.Definition = textRange(Function.getSourceRange(), Context);
  Result.Identity = Function.getCanonicalDecl();
  Result.IsStatic = Function.getStorageClass() == SC_Static;
  if (Sources.isWrittenInMainFile(Function.getLocation()))
    Result.Calls = callsIn(Function);
  auto IsInDefinition = [&](const auto &Use) {
    return Sources.isPointWithin(Use.first, Function.getBeginLoc(),
                                 Function.getEndLoc());
  };
  if (copyableText(Function) &&
      llvm::none_of(Marks.PlaceMacros, IsInDefinition))
    Result.Renamable = textRange(Function.getLocation(), Context);
  for (const FunctionDecl *Declared : Function.redecls()) {
    SourceLocation Begin = Sources.getExpansionLoc(Declared->getBeginLoc());
    Result.IsDeclared |=
        Marks.AfterDirective.contains(Declared->getBeginLoc()) ||
        Marks.isInDeviceRegion(Begin);
    if (Begin.isValid() && takesDirective(*Declared) &&
        !Uses.isUsedBefore(Function, Begin) &&
        !Sources.isBeforeInTranslationUnit(Function.getBeginLoc(), Begin) &&
        (Declared == &Function || !Result.FirstDeclaration) &&
        standsAlone(*Declared))
      Result.FirstDeclaration = Sources.getFileOffset(Begin);
  }
  return Result;
}

} // namespace apb
