#include "Unit.h"
#include "Walker.h"
#include "apb/Frontend/LoopSyntax.h"
#include "apb/Frontend/Statements.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace apb::tasks {

using Why = Reason::Kind;

Unit::Unit(ASTContext &Context, const Definitions &Functions,
           const LoopTable &Table, const Options &Wanted)
    : Context(Context), Functions(Functions), Table(Table),
      Text(Table.Editable.front().Text), Wanted(Wanted) {
  auto IsUsed = [&](StringRef Name) {
    auto Known = Context.Idents.find(Name);
    return Known != Context.Idents.end() &&
           llvm::any_of(Context.getTranslationUnitDecl()->lookup(Known->second),
                        [](const NamedDecl *D) { return D->isReferenced(); });
  };
  ReadsErrno =
      llvm::any_of(ArrayRef<StringRef>{"__errno_location", "errno", "perror",
                                       "err", "verr", "warn", "vwarn"},
                   IsUsed);
  for (StringRef Name : {"fesetround", "fetestexcept", "fegetexceptflag",
                         "fegetenv", "fesetenv", "feholdexcept", "feupdateenv",
                         "feenableexcept", "_mm_setcsr", "_mm_getcsr"})
    if (IsUsed(Name))
      FloatEnvironmentUser = Name;
}

const VarDecl *variableNamedBy(const Stmt &S) {
  const auto *Name = dyn_cast<DeclRefExpr>(&S);
  const auto *Found = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Found ? Found->getCanonicalDecl() : nullptr;
}

const VarDecl *variableOf(const Syntax *E) {
  return E ? variableNamedBy(*E->IgnoreParenImpCasts()) : nullptr;
}

const CallExpr *finalCall(const Stmt &S) {
  const auto *Block = dyn_cast<CompoundStmt>(&S);
  const auto *Last =
      dyn_cast_or_null<CallExpr>(Block ? Block->body_back() : &S);
  return Last && builtinOf(*Last) == Builtin::Stop &&
                 (!Block ||
                  llvm::all_of(Block->body(), llvm::IsaPred<CallExpr>))
             ? Last
             : nullptr;
}

QualType vectorElementOf(QualType Type) {
  auto InstanceOf = [](QualType Given, StringRef Name) {
    const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
        Given->getAsCXXRecordDecl());
    return Class && Class->isInStdNamespace() && Class->getName() == Name &&
                   !Class->isExplicitSpecialization()
               ? Class
               : nullptr;
  };
  const ClassTemplateSpecializationDecl *Vector = InstanceOf(Type, "vector");
  if (!Vector || Vector->getTemplateArgs().size() != 2 ||
      !InstanceOf(Vector->getTemplateArgs()[1].getAsType(), "allocator"))
    return {};
  QualType Element = Vector->getTemplateArgs()[0].getAsType();
  return Element->isBooleanType() ||
                 !Element.isTriviallyCopyableType(Vector->getASTContext())
             ? QualType()
             : Element;
}

tasks::Builtin builtinOf(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
      Method && Method->isInstance() &&
      !vectorElementOf(Method->getFunctionObjectParameterType()).isNull()) {
    StringRef Name = Method->getIdentifier() ? Method->getName() : "";
    bool IsIndexing = Method->getOverloadedOperator() == OO_Subscript &&
                      isa<CXXOperatorCallExpr>(Call);
    return IsIndexing || Name == "data" ? Builtin::VectorElement
           : Name == "push_back"        ? Builtin::VectorAppend
           : Name == "size"             ? Builtin::VectorSize
                                        : Builtin::None;
  }
  if (!Callee || !Callee->getIdentifier() || isa<CXXMethodDecl>(Callee))
    return Builtin::None;
  StringRef Name = Callee->getName();
  unsigned ID = Callee->getBuiltinID();
  if (Callee->isInStdNamespace() && Call.getNumArgs() == 2 &&
      Call.getType()->isArithmeticType() && (Name == "min" || Name == "max"))
    return Name == "min" ? Builtin::Minimum : Builtin::Maximum;
  if (ID == clang::Builtin::BImove || ID == clang::Builtin::BIforward ||
      Name == "__builtin_expect")
    return Builtin::Identity;
  const ASTContext &Context = Callee->getASTContext();
  if (Callee->hasBody() ||
      (ID == 0 && !Context.getSourceManager().isInSystemHeader(
                      Callee->getCanonicalDecl()->getLocation())))
    return Builtin::None;
  Name.consume_front("__builtin_");
  static const llvm::StringMap<Builtin> Known = {
      {"memcpy", Builtin::Copy},     {"memmove", Builtin::Copy},
      {"memset", Builtin::Fill},     {"memcmp", Builtin::Compare},
      {"strlen", Builtin::Length},   {"strcmp", Builtin::Length},
      {"malloc", Builtin::Allocate}, {"calloc", Builtin::Allocate},
      {"free", Builtin::Free},       {"abort", Builtin::Stop},
      {"exit", Builtin::Stop}};
  if (Known.contains(Name))
    return Known.at(Name);
  const clang::Builtin::Context &Table = Context.BuiltinInfo;
  auto IsNumber = [](const Syntax *E) {
    return E->getType()->isArithmeticType();
  };
  return ID != 0 &&
                 (Table.isConst(ID) ||
                  Table.isConstWithoutErrnoAndExceptions(ID) ||
                  Table.isConstWithoutExceptions(ID)) &&
                 IsNumber(&Call) && llvm::all_of(Call.arguments(), IsNumber)
             ? Builtin::Arithmetic
             : Builtin::None;
}

bool namesLiteral(const Stmt &S) {
  llvm::DenseSet<const Stmt *> ByValue;
  return anyStatement(&S, [&](const Stmt &Part) {
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&Part);
        Cast && Cast->getCastKind() == CK_LValueToRValue)
      ByValue.insert(Cast->getSubExpr()->IgnoreParens());
    return isa<CompoundLiteralExpr>(Part) && cast<Syntax>(Part).isLValue() &&
           !ByValue.contains(&Part);
  });
}

const FunctionDecl *definitionCalledBy(const Stmt &S) {
  const auto *Call = dyn_cast<CallExpr>(&S);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && builtinOf(*Call) == Builtin::None &&
                 !isa<CXXMethodDecl>(Callee)
             ? Callee->getDefinition()
             : nullptr;
}

Reason Unit::reasonAt(Reason Found, const Stmt &S) const {
  if (Found.Notes.empty())
    Found.Notes.push_back({locationOf(S.getBeginLoc(), Context), "here"});
  return Found;
}

std::optional<TextRange> Unit::rangeOf(const Stmt &S, bool AsStatement) const {
  const SourceManager &Sources = Context.getSourceManager();
  if (!Sources.isWrittenInMainFile(Sources.getExpansionLoc(S.getBeginLoc())))
    return std::nullopt;
  if (!AsStatement)
    return textRange(S.getSourceRange(), Context);
  CharSourceRange Range = statementRange(S, Context);
  if (Range.isInvalid())
    return std::nullopt;
  return TextRange{Sources.getFileOffset(Range.getBegin()),
                   Sources.getFileOffset(Range.getEnd())};
}

unsigned Unit::offsetOf(SourceLocation At) const {
  const SourceManager &Sources = Context.getSourceManager();
  return Sources.getFileOffset(Sources.getExpansionLoc(At));
}

bool Unit::isDeclaredIn(const VarDecl &Variable, const Stmt &S) const {
  return anyStatement(&S, [&](const Stmt &Part) {
    const auto *List = dyn_cast<DeclStmt>(&Part);
    return List && llvm::is_contained(List->decls(), &Variable);
  });
}

bool Unit::takesPragma(const Stmt &S) const {
  std::optional<TextRange> Range = rangeOf(S, /*AsStatement=*/true);
  return Range && !Functions.Reserved.contains(Range->Begin) &&
         !Context.getSourceManager().isMacroArgExpansion(S.getBeginLoc());
}

static bool isAssignable(QualType Type, const ASTContext &Context) {
  const auto *Record = Type->getAsCanonical<RecordType>();
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return !Type.hasQualifiers() && !Type->getContainedDeducedType() &&
         !Type->isVariablyModifiedType() &&
         (Type->isScalarType() ||
          (Record && Type.isTrivialType(Context) && !Record->hasConstFields() &&
           (!Class ||
            (Class->isAggregate() && Class->hasSimpleCopyAssignment()))));
}

std::optional<std::string> Unit::declare(QualType Type, StringRef Name,
                                         const FunctionDecl &Function) const {
  Type = Type.getUnqualifiedType();
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  std::string Result;
  llvm::raw_string_ostream Out(Result);
  Type.print(Out, Policy, Name);
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(StringRef(Result).drop_back(
                        StringRef(Result).ends_with(Name) ? Name.size() : 0),
                    Words, " *&()[]<>,:");
  auto Hides = [&](const Decl *D) {
    const auto *Word = isa<VarDecl>(D)
                           ? llvm::find(Words, cast<VarDecl>(D)->getName())
                           : Words.end();
    return Word != Words.end() &&
           (Word == Words.begin() ||
            !llvm::is_contained({"struct", "union", "enum"}, *std::prev(Word)));
  };
  if (!isAssignable(Type, Context) || StringRef(Result).contains("(unnamed") ||
      llvm::any_of(Function.decls(), Hides) ||
      llvm::any_of(Function.parameters(), Hides))
    return std::nullopt;
  return Result;
}

std::optional<TextRange>
Unit::nameToSplitAt(const DeclStmt &Declaration) const {
  const auto *Variable = Declaration.isSingleDecl()
                             ? dyn_cast<VarDecl>(Declaration.getSingleDecl())
                             : nullptr;
  if (!mixesDeclarations() || !Variable || !Variable->hasInit() ||
      Variable->hasAttrs() || Variable->getStorageClass() != SC_None ||
      Variable->getLocation().isMacroID() ||
      !isAssignable(Variable->getType(), Context) ||
      isa<InitListExpr>(Variable->getInit()->IgnoreUnlessSpelledInSource()))
    return std::nullopt;
  unsigned Begin = offsetOf(Variable->getLocation());
  TextRange Name{Begin,
                 Begin + static_cast<unsigned>(Variable->getName().size())};
  bool IsOneLine = Text.slice(offsetOf(Declaration.getBeginLoc()), Begin)
                       .find_first_of("\r\n") == StringRef::npos;
  return IsOneLine && Text.substr(Name.End).ltrim().starts_with("=")
             ? std::optional(Name)
             : std::nullopt;
}

/// Whether another definition may run in the place of \p Function.
static bool isReplaceable(const FunctionDecl &Function) {
  const LangOptions &Language = Function.getASTContext().getLangOpts();
  return Function.isWeak() ||
         (!Language.CPlusPlus && Function.isInlined() &&
          Function.isExternallyVisible() &&
          !Function.isInlineDefinitionExternallyVisible()) ||
         (Language.PICLevel != 0 && !Language.PIE &&
          Function.isExternallyVisible() && !Function.isInlined() &&
          Function.getVisibility() == DefaultVisibility);
}

std::optional<Reason> Unit::obstacleOf(const CallExpr &Call,
                                       const FunctionDecl &Caller,
                                       Outline &Result) {
  const FunctionDecl *Named = Call.getDirectCallee();
  if (!Named)
    return Reason{Why::UnsupportedCode, "a call through a pointer"};
  std::string Name = Named->getNameAsString();
  if (Builtin Kind = builtinOf(Call); Kind != Builtin::None) {
    bool SetsErrno =
        Kind == Builtin::Arithmetic && !Named->hasAttr<ConstAttr>();
    return SetsErrno && ReadsErrno ? std::optional(Reason{Why::Errno, Name})
                                   : std::nullopt;
  }
  // The walker admits the assignment of a plain struct, and no other method.
  if (isa<CXXMethodDecl>(Named))
    return Named->isTrivial() ? std::nullopt
                              : std::optional(Reason{Why::UnsupportedCode,
                                                     "a call of a method"});
  const FunctionDecl *Callee = Named->getDefinition();
  if (!Callee)
    return Reason{
        Named->isNoReturn() ? Why::MayStop
        : Context.getSourceManager().isInSystemHeader(Named->getLocation())
            ? Why::LibraryCall
            : Why::UnknownCall,
        Name};
  if (isReplaceable(*Callee))
    return Reason{Why::Replaceable, Name};
  if (Callee == &Caller) {
    Result.OwnCalls.push_back(&Call);
    return std::nullopt;
  }
  constexpr size_t DepthLimit = 32;
  if (Open.contains(Callee) || Open.size() > DepthLimit ||
      Callee->isVariadic() || Call.getNumArgs() != Callee->getNumParams())
    return Reason{Why::ComplexCall, Name};
  if (Functions.WithDirectives.contains(Callee))
    return Reason{Why::UnsupportedCode, "a call of a function with directives"};
  const Outline &Inner = outline(*Callee);
  Result.Size = llvm::SaturatingAdd(Result.Size, Inner.Size);
  Result.Callees.insert(Callee);
  Result.Callees.insert_range(Inner.Callees);
  Result.Globals.insert_range(Inner.Globals);
  Result.WrittenGlobals.insert_range(Inner.WrittenGlobals);
  return Inner.Obstacle;
}

/// The variable that \p E is a part of, or null.
static const VarDecl *baseOf(const Syntax *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return Element->getBase()->IgnoreParenImpCasts()->getType()->isArrayType()
               ? baseOf(Element->getBase())
               : nullptr;
  const auto *Member = dyn_cast<MemberExpr>(E);
  return Member && !Member->isArrow() ? baseOf(Member->getBase())
                                      : variableOf(E);
}

const Unit::Outline &Unit::outline(const FunctionDecl &Function) {
  if (auto Known = Outlines.find(&Function); Known != Outlines.end())
    return Known->second;
  return Outlines[&Function] = outline(Function, Function.getBody());
}

std::optional<Reason> Unit::obstacleIn(const FunctionDecl &Function,
                                       const Stmt &Part) {
  Outline Own = outline(Function, &Part);
  std::string Line = preprocessorLineIn(statementRange(Part, Context), Context);
  if (!Line.empty())
    return Reason{Why::Preprocessor, Line};
  if (anyStatement(&Part, [](const Stmt &S) {
        return isa<DeclStmt>(S) &&
               llvm::any_of(cast<DeclStmt>(S).decls(), [](const Decl *D) {
                 return !isa<VarDecl>(D) ||
                        !cast<VarDecl>(D)->hasLocalStorage();
               });
      }))
    return Reason{Why::UnsupportedCode,
                  "a declaration that cannot be repeated"};
  return Own.OwnCalls.empty()
             ? Own.Obstacle
             : Reason{Why::ComplexCall, Function.getNameAsString()};
}

std::vector<unsigned> Unit::usesOf(const FunctionDecl &Function) {
  if (Uses.empty())
    for (const Definition &User : Functions.All)
      forEachStatement(User.Function->getBody(), [&](const Stmt &S) {
        if (const auto *Name = dyn_cast<DeclRefExpr>(&S);
            Name && isa<FunctionDecl>(Name->getDecl()))
          Uses[Name->getDecl()->getCanonicalDecl()].push_back(
              offsetOf(S.getBeginLoc()));
      });
  return Uses.lookup(Function.getCanonicalDecl());
}

bool Unit::writesNothing(const FunctionDecl &Function) {
  if (auto Known = Readers.find(&Function); Known != Readers.end())
    return Known->second;
  Walker Code(*this, Function, /*IsWhole=*/true);
  return Readers[&Function] =
             Code.run(Function.getBody(), {}) &&
             llvm::none_of(Code.Accesses, [](const Access &Next) {
               return Next.Writes && Next.In->Is != Root::Kind::Local &&
                      Next.In->Is != Root::Kind::Register;
             });
}

Unit::Outline Unit::outline(const FunctionDecl &Function, const Stmt *Part) {
  Open.insert(&Function);
  Outline Result;
  llvm::DenseSet<const Stmt *> ByValue;
  llvm::DenseMap<const Stmt *, unsigned> Depths;
  llvm::DenseSet<const Stmt *> Farewells;
  forEachStatement(Part, [&](const Stmt &S) {
    // The walker shows that only a failed allocation leads there.
    if (finalCall(S))
      forEachStatement(&S, [&](const Stmt &Last) { Farewells.insert(&Last); });
    unsigned Depth = Depths.lookup(&S) + (isLoop(S) ? 1 : 0);
    for (const Stmt *Child : S.children())
      if (Child && Depth > 0)
        Depths[Child] = Depth;
    std::optional<Reason> Found;
    if (const auto *Cast = dyn_cast<CastExpr>(&S);
        Cast && (Cast->getCastKind() == CK_LValueToRValue ||
                 Cast->getCastKind() == CK_ToVoid)) {
      ByValue.insert(Cast->getSubExpr()->IgnoreParens());
    } else if (const Syntax *Target = assignedBy(S)) {
      ByValue.insert(Target);
      if (const VarDecl *Base = baseOf(Target);
          Base && Base->hasGlobalStorage())
        Result.WrittenGlobals.insert(Base);
    } else if (const auto *Call = dyn_cast<CallExpr>(&S)) {
      if (builtinOf(*Call) == Builtin::Minimum ||
          builtinOf(*Call) == Builtin::Maximum)
        for (const Syntax *Operand : Call->arguments())
          ByValue.insert(Operand->IgnoreParenImpCasts());
      Found = obstacleOf(*Call, Function, Result);
      if (const FunctionDecl *Callee = definitionCalledBy(S);
          Callee && Outlines.contains(Callee))
        Depth += Outlines[Callee].LoopDepth;
    } else if (const VarDecl *Named = variableNamedBy(S)) {
      if (Named->getTLSKind() != VarDecl::TLS_None)
        Found = {Why::ThreadLocal, Named->getNameAsString()};
      if (const VarDecl *Last = Named->getMostRecentDecl();
          Last->hasAttr<AliasAttr>() || Last->hasAttr<WeakRefAttr>() ||
          Last->hasAttr<AsmLabelAttr>())
        Found = {Why::UnsupportedCode, "a second name for a variable"};
      if (Named->hasGlobalStorage())
        Result.Globals.insert(Named);
      else if (!ByValue.contains(&S))
        Result.InMemory.insert(Named);
    }
    if (const auto *E = dyn_cast<Syntax>(&S);
        E && !FloatEnvironmentUser.empty() && E->getType()->isFloatingType())
      Found = {Why::FloatEnvironment, FloatEnvironmentUser.str()};
    Result.LoopDepth = std::max(Result.LoopDepth, Depth);
    constexpr uint64_t SizeLimit = 40'000;
    if (Result.Size = llvm::SaturatingAdd(Result.Size, uint64_t{1});
        Result.Size > SizeLimit && !Found)
      Found = {Why::TooComplex};
    if (Found && !Result.Obstacle && !Farewells.contains(&S))
      Result.Obstacle = reasonAt(std::move(*Found), S);
  });
  Open.erase(&Function);
  return Result;
}

} // namespace apb::tasks
