#include "PrivateIR.h"
#include "DeviceFunctions.h"
#include "Imports.h"
#include "SourceLinks.h"
#include "apb/Frontend/LoopSyntax.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/AST/StmtCXX.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace clang;

namespace apb {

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

static void label(const FoundLoop &Loop, unsigned Number, bool WithStatements) {
  Stmt *Body = bodyOf(*Loop.Statement);
  Stmt *Marked = Body;
  if (auto *Block = dyn_cast<CompoundStmt>(Body); Block && WithStatements)
    for (auto [Position, Part] : llvm::enumerate(Block->body()))
      Part = labelled(Part, statementLabel(Number, Position), *Loop.Function);
  else if (WithStatements)
    Marked = labelled(Body, statementLabel(Number, 0), *Loop.Function);
  for (Stmt *&Part : Loop.Statement->children())
    if (Part == Body)
      Part = labelled(Marked, BodyLabel + Twine(Number), *Loop.Function);
  *Loop.Slot = labelled(*Loop.Slot, StartLabel + Twine(Number), *Loop.Function);
}

/// Says in the IR what only the AST knows of each function.
static void describeFunctions(
    CodeGenerator &Generator, const FoundLoops &Found, LoopTable &Table,
    llvm::function_ref<void(const llvm::Function &, const FunctionDecl &)>
        Defined) {
  llvm::DenseSet<const FunctionDecl *> WithDirectives(llvm::from_range,
                                                      Found.WithDirectives);
  llvm::FunctionCallee Marker = Table.IR->getOrInsertFunction(
      DirectiveMarker, llvm::Type::getVoidTy(*Table.Context));
  for (llvm::Function &IR : *Table.IR) {
    const auto *Function = dyn_cast_or_null<FunctionDecl>(
        Generator.GetDeclForMangledName(IR.getName()));
    if (!Function)
      continue;
    const SourceManager &Sources = Function->getASTContext().getSourceManager();
    if (Function->getBuiltinID() != 0 ||
        Function->isReplaceableGlobalAllocationFunction() ||
        Sources.isInSystemHeader(Function->getCanonicalDecl()->getLocation()))
      IR.addFnAttr(LibraryAttribute);
    const FunctionDecl *Definition = Function->getDefinition();
    if (IR.isDeclaration() || !Definition)
      continue;
    Defined(IR, *Definition);
    const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern();
    if (WithDirectives.contains(Definition) || WithDirectives.contains(Pattern))
      llvm::CallInst::Create(Marker, "",
                             IR.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  }
}

void generateIR(CompilerInstance &Compiler, const SourceMarks &Marks,
                const FoundLoops &Found, const ReadOptions &How, bool Always,
                llvm::function_ref<void(ASTConsumer &)> Replay,
                LoopTable &Table) {
  llvm::MapVector<const FunctionDecl *, std::vector<unsigned>> Candidates;
  for (unsigned Number = 0; Number < Table.Loops.size(); ++Number)
    if (Found.Loops[Number].IsModelled && !Always)
      Candidates[Found.Loops[Number].Function].push_back(Number);
  if (Candidates.empty() && !Always)
    return;

  ASTContext &Context = Compiler.getASTContext();
  VariableUses Uses(Context);
  Places Marker(Context, Table.Wide.Prefix);
  SourceLinks Links(Context, Found, Uses, Table);
  for (const auto &[Function, Numbers] : Candidates)
    Links.read(*Function, Numbers, Marker);
  llvm::DenseSet<unsigned> WithStatements;
  for (const auto &[Function, Numbers] : Candidates)
    for (unsigned Number : Numbers)
      if ((How.Statements ||
           (How.TimeLoops && !Table.Loops[Number].Children.empty())) &&
          Links.readStatements(Number, Marks))
        WithStatements.insert(Number);
  Marker.mark();
  // Inner loops go first, because a loop's slot may be its parent's body.
  for (const auto &[Function, Numbers] : Candidates)
    for (unsigned Number : llvm::reverse(Numbers))
      label(Found.Loops[Number], Number, WithStatements.contains(Number));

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

  Table.Unit.StrictAliasing = !Compiler.getCodeGenOpts().RelaxedAliasing;
  Places::unmark(*Table.IR);
  describeFunctions(
      *Generator, Found, Table,
      [&](const llvm::Function &IR, const FunctionDecl &Function) {
        if (How.Device)
          Table.DeviceFunctions[&IR] = describeForDevice(Function, Marks, Uses);
      });
  Links.linkGlobals(Marks);
  for (const auto &[Function, Numbers] : Candidates)
    if (llvm::Function *IR = Table.IR->getFunction(Names[Function]);
        IR && !IR->isDeclaration())
      Links.link(*Function, *IR);
  if (How.Others)
    importCallees(Table, *How.Others);
  resolveOldStyleCalls(*Table.IR);
}

} // namespace apb
