#include "PrivateIR.h"
#include "LoopScope.h"
#include "LoopSyntax.h"
#include "SourceTypes.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"

using namespace clang;
using llvm::BasicBlock;

namespace apb {

static constexpr llvm::StringLiteral StartLabel = "apb.start.";
static constexpr llvm::StringLiteral BodyLabel = "apb.body.";

static Stmt *labelled(Stmt *S, const Twine &Name, FunctionDecl &Function) {
  ASTContext &Context = Function.getASTContext();
  LabelDecl *Label = LabelDecl::Create(Context, &Function, S->getBeginLoc(),
                                       &Context.Idents.get(Name.str()));
  auto *Result = new (Context) LabelStmt(S->getBeginLoc(), Label, S);
  Label->setStmt(Result);
  return Result;
}

static GlobalDecl globalDecl(const FunctionDecl &Function) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    return {Constructor, Ctor_Base};
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Function))
    return {Destructor, Dtor_Base};
  return &Function;
}

static CodeGenOptions privateOptions(const CodeGenOptions &User) {
  CodeGenOptions Options;
  // Inline definitions are emitted only for an optimizer.
  Options.OptimizationLevel = 1;
  Options.setInlining(CodeGenOptions::NormalInlining);
  Options.DisableLifetimeMarkers = true;
  Options.RelaxedAliasing = true;
  Options.EmitDeclMetadata = true;
  Options.setDebugInfo(llvm::codegenoptions::LocTrackingOnly);
  Options.DebugColumnInfo = true;
  // With a folder of its own, a file keeps the name that diagnostics give it.
  Options.DebugCompilationDir = ".";
  Options.MainFileName = User.MainFileName;
  Options.RelocationModel = User.RelocationModel;
  Options.NullPointerIsValid = User.NullPointerIsValid;
  return Options;
}

static const Decl *declarationIn(const llvm::Metadata *Pointer) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): Clang stores it as a number.
  return reinterpret_cast<const Decl *>(
             llvm::mdconst::extract<llvm::ConstantInt>(Pointer)->getZExtValue())
      ->getCanonicalDecl();
}

namespace {
class Linker {
public:
  Linker(const ASTContext &Context, const SourceMarks &Marks, LoopTable &Table)
      : Table(Table), Types(Context, Storage, Table.Types) {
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
  }

  /// \p Numbers are the candidates in \p Function, whose IR is \p IR.
  void link(const FunctionDecl &Function, llvm::Function &IR,
            ArrayRef<unsigned> Numbers, const FoundLoops &Found) {
    SourceFunction &Source = Table.Functions.emplace_back();
    Source.IR = &IR;
    llvm::Value *This = findLocals(Function, Source);
    const SourceType *ThisType =
        This ? &Types.describeThis(cast<CXXMethodDecl>(Function)) : nullptr;
    ScopeReader Scopes(Function);
    Source.Loops.reserve(Numbers.size());
    for (unsigned Number : Numbers) {
      auto Block = [&](StringRef Prefix) {
        return dyn_cast_or_null<BasicBlock>(
            IR.getValueSymbolTable()->lookup((Prefix + Twine(Number)).str()));
      };
      const FoundLoop &Syntax = Found.Loops[Number];
      SourceLoop Loop{Block(StartLabel), Block(BodyLabel),
                      Storage.lookup(Syntax.Index->getCanonicalDecl())};
      if (!Loop.Start || !Loop.Body || !Loop.Index)
        continue;
      LoopScope Scope = Scopes.read(*Syntax.For);
      for (const auto &[Variable, Use] : Scope.Visible) {
        if (Use.Seen->getType()->isIncompleteType())
          Loop.Incomplete = Use.Name;
        if (llvm::Value *Where = Storage.lookup(Variable))
          Loop.Visible.push_back(
              describe(*Use.Seen, Use.Name, *Where, *Syntax.For));
      }
      if (This && Scope.UsesThis)
        Loop.Visible.push_back({.Name = "this",
                                .Type = ThisType,
                                .Storage = This,
                                .Listable = false});
      for (const Decl *Variable : Scope.Inner)
        if (llvm::Value *Where = Storage.lookup(Variable))
          Loop.Inner.insert(Where);
      Table.Loops[Number].Owner = &Source;
      Table.Loops[Number].Model = &Source.Loops.emplace_back(std::move(Loop));
    }
  }

private:
  SourceVariable describe(const VarDecl &Variable, const std::string &Name,
                          llvm::Value &Where, const ForStmt &Loop) {
    const ArrayType *Promised = promisedArray(Variable);
    return {.Name = Name,
            .Type = &Types.describe(Variable.getType()),
            .Storage = &Where,
            .Listable = !Variable.getType()->isReferenceType() &&
                        !Variable.isStaticDataMember(),
            .InRegister = Variable.getStorageClass() == SC_Register,
            .Redeclared =
                Variable.getMostRecentDecl() != Variable.getCanonicalDecl(),
            .InHeader = headerMentions(Loop, Variable),
            .Promised =
                Promised ? &Types.describe(QualType(Promised, 0)) : nullptr};
  }

  /// Returns the storage of `this`, or null.
  llvm::Value *findLocals(const FunctionDecl &Function,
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
        if (Passed.hasByValAttr() && Passed.getName() == Parameter->getName() &&
            Storage.try_emplace(Parameter, &Passed).second)
          Source.Declared.insert(&Passed);
    return This;
  }

  LoopTable &Table;
  StorageMap Storage;
  SourceTypes Types;
};
} // namespace

void generateIR(CompilerInstance &Compiler, const SourceMarks &Marks,
                const FoundLoops &Found,
                llvm::function_ref<void(ASTConsumer &)> Replay,
                LoopTable &Table) {
  llvm::MapVector<const FunctionDecl *, std::vector<unsigned>> Candidates;
  for (unsigned Number = 0; Number < Table.Loops.size(); ++Number)
    if (Table.Loops[Number].Obstacles.empty())
      Candidates[Found.Loops[Number].Function].push_back(Number);
  if (Candidates.empty())
    return;
  // Inner loops go first, because a loop's slot may be its parent's body.
  for (const auto &[Function, Numbers] : Candidates)
    for (unsigned Number : llvm::reverse(Numbers)) {
      const FoundLoop &Loop = Found.Loops[Number];
      Loop.For->setBody(labelled(Loop.For->getBody(), BodyLabel + Twine(Number),
                                 *Loop.Function));
      *Loop.Slot =
          labelled(Loop.For, StartLabel + Twine(Number), *Loop.Function);
    }

  ASTContext &Context = Compiler.getASTContext();
  CodeGenOptions Options = privateOptions(Compiler.getCodeGenOpts());
  std::unique_ptr<CodeGenerator> Generator = CreateLLVMCodeGen(
      Compiler.getDiagnostics(), "apb", &Compiler.getVirtualFileSystem(),
      Compiler.getHeaderSearchOpts(), Compiler.getPreprocessorOpts(), Options,
      *Table.Context);
  Generator->Initialize(Context);
  Replay(*Generator);
  // A function that nothing calls is emitted only on request.
  for (const auto &[Function, Numbers] : Candidates)
    Generator->GetAddrOfGlobal(globalDecl(*Function), false);
  llvm::DenseMap<const FunctionDecl *, std::string> Names;
  for (const auto &[Function, Numbers] : Candidates)
    Names[Function] = Generator->GetMangledName(globalDecl(*Function));
  Generator->HandleTranslationUnit(Context);
  Table.IR = Generator->ReleaseModule();
  if (!Table.IR)
    return;

  llvm::DenseSet<const FunctionDecl *> WithDirectives(llvm::from_range,
                                                      Found.WithDirectives);
  llvm::FunctionCallee Marker = Table.IR->getOrInsertFunction(
      DirectiveMarker, llvm::Type::getVoidTy(*Table.Context));
  for (llvm::Function &IR : *Table.IR) {
    const auto *Function = dyn_cast_or_null<FunctionDecl>(
        IR.isDeclaration() ? nullptr
                           : Generator->GetDeclForMangledName(IR.getName()));
    if (Function && Function->getTemplateInstantiationPattern())
      Function = Function->getTemplateInstantiationPattern();
    if (Function && WithDirectives.contains(Function->getDefinition()))
      llvm::CallInst::Create(Marker, "",
                             IR.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  }
  Linker Links(Context, Marks, Table);
  for (const auto &[Function, Numbers] : Candidates)
    if (llvm::Function *IR = Table.IR->getFunction(Names[Function]);
        IR && !IR->isDeclaration())
      Links.link(*Function, *IR, Numbers, Found);
}

} // namespace apb
