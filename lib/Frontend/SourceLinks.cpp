#include "SourceLinks.h"
#include "apb/Frontend/Statements.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"

using namespace clang;

namespace apb {

/// In bits: what `malloc` promises.
static constexpr unsigned HeapAlignment = 128;

static const Decl *declarationIn(const llvm::Metadata *Pointer) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): Clang stores it as a number.
  return reinterpret_cast<const Decl *>(
             llvm::mdconst::extract<llvm::ConstantInt>(Pointer)->getZExtValue())
      ->getCanonicalDecl();
}

SourceLinks::SourceLinks(ASTContext &Context, const FoundLoops &Found,
                         const VariableUses &Uses, LoopTable &Table)
    : Context(Context), Found(Found), Uses(Uses), Table(Table),
      Types(Context, Storage, Table.Types) {}

/// The lambda that \p Variable is initialized with, or null.
static const LambdaExpr *lambdaIn(const VarDecl &Variable) {
  return Variable.hasLocalStorage() && Variable.hasInit() &&
                 !isa<ParmVarDecl>(Variable) &&
                 Variable.getType()->isRecordType()
             ? dyn_cast<LambdaExpr>(
                   Variable.getInit()->IgnoreUnlessSpelledInSource())
             : nullptr;
}

SourceVariable SourceLinks::describe(const VarDecl &Variable,
                                     const LoopScope::Use &Use,
                                     const FoundLoop &Loop) const {
  QualType Type = Variable.getType();
  QualType Element = Type->isPointerType() ? Type->getPointeeType()
                                           : Context.getBaseElementType(Type);
  SourceVariable Result{
      .Name = Use.Name,
      .Listable = !Type->isReferenceType() && !Variable.isStaticDataMember(),
      .InRegister = Variable.getStorageClass() == SC_Register,
      .Redeclared = Variable.getMostRecentDecl() != Variable.getCanonicalDecl(),
      .InHeader = headerMentions(*Loop.Statement, Variable),
      .FromInitializer = Use.FromInitializer,
      .InStep = llvm::any_of(Loop.Header.Stepped,
                             [&](const VarDecl *Stepped) {
                               return declaresSameEntity(Stepped, &Variable);
                             }),
      .OnlyInLoop = Uses.isConfinedTo(Variable, *Loop.Statement),
      .Replaceable = Use.AsPointer &&
                     (Type->isPointerType() || Type->isArrayType()) &&
                     !Variable.getMostRecentDecl()->hasAttr<AlignedAttr>() &&
                     !Element->isIncompleteType() && Element->isObjectType() &&
                     Context.getTypeAlign(Element) <= HeapAlignment};
  if (Type->isScalarType() && Use.IsAssigned)
    Result.Assignments = findAssignments(
        *Loop.Statement,
        [&](const Expr &E) {
          const auto *Name = dyn_cast<DeclRefExpr>(&E);
          return Name && declaresSameEntity(Name->getDecl(), &Variable);
        },
        Context);
  return Result;
}

void SourceLinks::read(const FunctionDecl &Function, ArrayRef<unsigned> Numbers,
                       Places &Marker) {
  ScopeReader Scopes(Function);
  FunctionSyntax &Out = Functions[&Function];
  Out.Names = Scopes.declarations();
  for (unsigned Number : Numbers) {
    const FoundLoop &Loop = Found.Loops[Number];
    LoopScope Scope = Scopes.read(
        *Loop.Statement, Loop.Header.Problem.empty() &&
                             Loop.Header.Is != SourceLoop::Form::Iterator);
    Syntax Next{Number,
                {},
                Scope.Inner,
                Marker.find(*Loop.Statement, Function, Scope.Inner),
                Scope.UsesThis || isLambdaCallOperator(&Function)};
    // Clang 22 would try to map the temporary.
    if (Scope.HidesGlobals || Scope.SelectsFromTemporary)
      Next.HostOnly = Scope.HidesGlobals
                          ? "code that reaches a global under another name"
                          : "code that takes a member of a temporary";
    for (const auto &[Variable, Use] : Scope.Visible) {
      Next.Variables.emplace_back(Use.Seen, describe(*Use.Seen, Use, Loop));
      // Clang 22 takes a static variable in a lambda's clause for a capture.
      Next.Variables.back().second.Listable &=
          !(Scope.HidesGlobals && Variable->hasGlobalStorage()) &&
          !(isLambdaCallOperator(&Function) && Variable->isStaticLocal());
      // The pointer is declared at the top of the body.
      Next.Variables.back().second.Replaceable &=
          llvm::none_of(Scope.Inner, [&, Variable = Variable](const Decl *D) {
            const auto *Named = dyn_cast<NamedDecl>(D);
            return Named && Named->getDeclName() == Variable->getDeclName();
          });
      if (Variable->isNRVOVariable() && !Scope.Inner.contains(Variable) &&
          Variable->getParentFunctionOrMethod() == &Function)
        Out.Returned.push_back(Variable);
      const LambdaExpr *Lambda = lambdaIn(*Variable);
      if (!Lambda || Variable->getParentFunctionOrMethod() != &Function)
        continue;
      // A copy is the variable's value only if that never changes.
      for (const LambdaCapture &Capture : Lambda->captures()) {
        const auto *Held = dyn_cast_or_null<VarDecl>(
            Capture.capturesVariable() ? Capture.getCapturedVar() : nullptr);
        if (Capture.capturesThis() ||
            (Held && !Held->isInitCapture() &&
             Out.Names.lookup(Held->getName()) == 1 &&
             Held->getParentFunctionOrMethod() == &Function &&
             (Capture.getCaptureKind() == LCK_ByRef ||
              (Held->getType()->isScalarType() &&
               !isModifiedIn(*Function.getBody(), *Held)))))
          Out.Captures.insert({Variable, Held});
      }
    }
    Out.Loops.push_back(std::move(Next));
  }
}

bool SourceLinks::readStatements(unsigned Number, const SourceMarks &Marks) {
  std::optional<SourceBody> Body =
      Table.Loops[Number].mayBeTimeLoop()
          ? readBody(Found.Loops[Number], Marks, Context)
          : std::nullopt;
  return Body && Bodies.try_emplace(Number, std::move(*Body)).second;
}

void SourceLinks::addGlobals(const DeclContext &Scope, unsigned &Position) {
  for (const Decl *D : Scope.decls()) {
    Positions[D] = ++Position;
    if (isa<NamespaceDecl, LinkageSpecDecl>(D) &&
        !Context.getSourceManager().isInSystemHeader(D->getLocation()))
      addGlobals(*cast<DeclContext>(D), Position);
    const auto *Variable = dyn_cast<VarDecl>(D);
    llvm::Value *Where =
        Variable ? Storage.lookup(Variable->getCanonicalDecl()) : nullptr;
    if (!Where || !Variable->getIdentifier() ||
        Variable->isStaticDataMember() ||
        isa<VarTemplateSpecializationDecl>(Variable))
      continue;
    std::string Name = Variable->getName().str();
    bool IsCXX = Context.getLangOpts().CPlusPlus;
    for (const DeclContext *Outer = Variable->getDeclContext(); Outer;
         Outer = Outer->getParent())
      if (const auto *Space = dyn_cast<NamespaceDecl>(Outer);
          Space && !Space->isAnonymousNamespace())
        Name.insert(0, Space->getName().str() + "::");
    // Another variable of that name may hide one without a namespace name.
    if (Variable->isInAnonymousNamespace() &&
        Variable->getDeclContext()
            ->getParent()
            ->lookup(Variable->getDeclName())
            .find_first<ValueDecl>())
      continue;
    Table.Unit.Globals.try_emplace(
        Where, SourceUnit::Global{{.Name = IsCXX ? "::" + Name : Name,
                                   .Type = &Types.describe(Variable->getType()),
                                   .Storage = Where,
                                   .Listable = false},
                                  Position});
  }
}

void SourceLinks::linkGlobals(const SourceMarks &Marks) {
  if (const auto *Globals =
          Table.IR->getNamedMetadata("clang.global.decl.ptrs"))
    for (const llvm::MDNode *Pair : Globals->operands())
      if (auto *Global =
              llvm::mdconst::dyn_extract_or_null<llvm::GlobalVariable>(
                  Pair->getOperand(0))) {
        const auto *Variable =
            dyn_cast<VarDecl>(declarationIn(Pair->getOperand(1)));
        Storage[Variable] = Global;
        if (Variable && Variable->getIdentifier() &&
            Marks.ThreadPrivate.contains(Variable->getName()))
          Global->setThreadLocal(true);
      }
  unsigned Position = 0;
  if (!Functions.empty())
    addGlobals(*Context.getTranslationUnitDecl(), Position);
}

/// Returns the storage of `this`, or null.
llvm::Value *SourceLinks::findLocals(const FunctionDecl &Function,
                                     SourceFunction &Source) {
  llvm::Value *This = nullptr;
  unsigned Kind = Source.IR->getContext().getMDKindID("clang.decl.ptr");
  for (llvm::Instruction &I : llvm::instructions(*Source.IR))
    if (const llvm::MDNode *Node = I.getMetadata(Kind)) {
      const Decl *Variable = declarationIn(Node->getOperand(0));
      Storage[Variable] = &I;
      // A suffix that keeps names apart follows the dot.
      if (const auto *Named = dyn_cast<NamedDecl>(Variable);
          Named && Named->getIdentifier())
        I.setName(Named->getName() + ".");
      Source.Declared.insert(&I);
      if (const auto *Hidden = dyn_cast<ImplicitParamDecl>(Variable);
          Hidden && Hidden->getParameterKind() == ImplicitParamKind::CXXThis)
        This = &I;
    }
  for (const ParmVarDecl *Parameter : Function.parameters())
    for (llvm::Argument &Passed : Source.IR->args())
      if (Parameter->getType()->isRecordType() &&
          Passed.getType()->isPointerTy() &&
          Passed.getName() == Parameter->getName() &&
          Storage.try_emplace(Parameter, &Passed).second)
        Source.Declared.insert(&Passed);
  // A variable that is returned is made in the caller's memory.
  for (llvm::Argument &Passed : Source.IR->args())
    if (Passed.hasStructRetAttr())
      for (const VarDecl *Returned : Functions.at(&Function).Returned)
        if (Storage.try_emplace(Returned, &Passed).second)
          Source.Declared.insert(&Passed);
  return This;
}

/// Null for a variable of another function, such as one that a lambda captures.
llvm::Value *SourceLinks::storageIn(const Decl &Variable,
                                    const SourceFunction &Source) const {
  llvm::Value *Where = Storage.lookup(Variable.getCanonicalDecl());
  return Where && (isa<llvm::GlobalValue>(Where) ||
                   Source.Declared.contains(Where))
             ? Where
             : nullptr;
}

const SourceType &SourceLinks::typeOf(const VarDecl &Variable,
                                      const FunctionSyntax &In) {
  const CXXRecordDecl *Class = Variable.getType()->getAsCXXRecordDecl();
  if (!Class || !Class->isLambda())
    return Types.describe(Variable.getType());
  return Types.describeClosure(*Class, [&](const ValueDecl *Held) {
    return In.Captures.contains({&Variable, Held});
  });
}

void SourceLinks::linkStatements(unsigned Number, SourceLoop &Loop,
                                 llvm::Function &IR) {
  auto Read = Bodies.find(Number);
  if (Read == Bodies.end())
    return;
  SourceBody &Body = Read->second;
  for (auto [Position, Next] : llvm::enumerate(Body.Statements)) {
    Next.Start = dyn_cast_or_null<llvm::BasicBlock>(
        IR.getValueSymbolTable()->lookup(statementLabel(Number, Position)));
    if (!Next.Start)
      return;
    for (unsigned Child : Table.Loops[Number].Children)
      if (Table.Loops[Child].File &&
          Table.Loops[Child].Begin == Next.Text.Begin)
        Next.Loop = Table.Loops[Child].Model;
  }
  Loop.Statements = std::make_shared<SourceBody>(std::move(Body));
}

void SourceLinks::link(const FunctionDecl &Function, llvm::Function &IR) {
  const FunctionSyntax &In = Functions.at(&Function);
  SourceFunction &Source = Table.Functions.emplace_back();
  Source.IR = &IR;
  Source.Unit = &Table.Unit;
  Source.LocalNames.insert_range(In.Names.keys());
  Source.Privy = privyClasses(Function);
  // A template may be instantiated after variables that its text cannot name.
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  for (const Decl *D = Pattern ? Pattern : &Function;
       Source.Position == 0 &&
       !isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl>(D);
       D = cast<Decl>(D->getLexicalDeclContext()))
    Source.Position = Positions.lookup(
        D->getDescribedTemplate() ? D->getDescribedTemplate() : D);
  llvm::Value *This = findLocals(Function, Source);
  const SourceType *ThisType =
      This ? &Types.describeThis(cast<CXXMethodDecl>(Function)) : nullptr;

  std::vector<unsigned> Linked;
  Source.Loops.reserve(In.Loops.size());
  for (const Syntax &Own : In.Loops) {
    auto Block = [&](StringRef Prefix) {
      return dyn_cast_or_null<llvm::BasicBlock>(
          IR.getValueSymbolTable()->lookup((Prefix + Twine(Own.Number)).str()));
    };
    const LoopHeader &Header = Found.Loops[Own.Number].Header;
    SourceLoop Loop{Header.Problem.empty() ? Header.Is
                                           : SourceLoop::Form::Irregular,
                    Block(StartLabel), Block(BodyLabel),
                    Header.Index ? storageIn(*Header.Index, Source) : nullptr};
    if (!Loop.Start || !Loop.Body ||
        (Loop.Is == SourceLoop::Form::Canonical && !Loop.Index))
      continue;
    for (auto [Variable, Described] : Own.Variables) {
      if (Variable->getType()->isIncompleteType())
        Loop.Incomplete = Described.Name;
      Described.Storage = storageIn(*Variable, Source);
      if (!Described.Storage)
        continue;
      Described.Type = &typeOf(*Variable, In);
      if (const ArrayType *Promised = promisedArray(*Variable))
        Described.Promised = &Types.describe(QualType(Promised, 0));
      Loop.Visible.push_back(std::move(Described));
    }
    Loop.HostOnly = Own.HostOnly;
    if (This && Own.UsesThis)
      Loop.Visible.push_back({.Name = "this",
                              .Type = ThisType,
                              .Storage = This,
                              .Listable = false});
    for (const Decl *Variable : Own.Inner)
      if (llvm::Value *Where = storageIn(*Variable, Source))
        Loop.Inner.insert(Where);
    for (const Places::Found &Assigned : Own.Assigned)
      Loop.Places.emplace_back(Assigned.Place).Temporary.Type =
          &Types.describe(Assigned.Type);
    Table.Loops[Own.Number].Owner = &Source;
    Table.Loops[Own.Number].Model = &Source.Loops.emplace_back(std::move(Loop));
    Linked.push_back(Own.Number);
  }
  for (auto [Number, Loop] : llvm::zip(Linked, Source.Loops))
    linkStatements(Number, Loop, IR);
}

} // namespace apb
