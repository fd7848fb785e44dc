#include "LoopFinder.h"
#include "Instances.h"
#include "apb/Frontend/LoopSyntax.h"
#include "apb/Frontend/Statements.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace apb {

using Why = Reason::Kind;

/// `do ... while (0)` is a way to write macros, not a loop.
static bool isLoop(const Stmt &S) {
  if (const auto *Do = dyn_cast<DoStmt>(&S)) {
    const clang::Expr *Test = Do->getCond()->IgnoreParenImpCasts();
    const auto *Number = dyn_cast<IntegerLiteral>(Test);
    const auto *Truth = dyn_cast<CXXBoolLiteralExpr>(Test);
    return !(Number && Number->getValue().isZero()) &&
           !(Truth && !Truth->getValue());
  }
  return isa<ForStmt, WhileStmt, CXXForRangeStmt>(S);
}

static StringRef unsupportedContext(const FunctionDecl &Function) {

  if (Function.isConstexpr())
    return "a constexpr function";
  if (isa<CoroutineBodyStmt>(Function.getBody()))
    return "a coroutine";
  return Function.getParentFunctionOrMethod() ? "a local class" : "";
}

/// A directive would keep a lambda from running at compile time.
static StringRef unsupportedContext(const LambdaExpr &Lambda) {
  if (Lambda.isGenericLambda() || Lambda.isMutable())
    return "a generic or mutable lambda";
  bool NeedsRunTime =
      llvm::any_of(Lambda.captures(), [](const LambdaCapture &Capture) {
        return !Capture.capturesVariable() ||
               !Capture.getCapturedVar()->getType().isConstQualified() ||
               isa<ParmVarDecl>(Capture.getCapturedVar());
      });
  return NeedsRunTime || !Lambda.getCallOperator()->isConstexpr()
             ? ""
             : "a lambda that may run at compile time";
}

/// Clang 22 wants to capture such a constant for a directive, and cannot.
static bool needsUncapturedConstant(const Stmt &Loop,
                                    const FunctionDecl &Function) {
  if (!isLambdaCallOperator(&Function) ||
      cast<CXXMethodDecl>(Function).getParent()->getLambdaCaptureDefault() !=
          LCD_None)
    return false;
  return anyStatement(&Loop, [&](const Stmt &S) {
    const auto *Name = dyn_cast<DeclRefExpr>(&S);
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    return Variable && Name->isNonOdrUse() && Variable->hasLocalStorage() &&
           !Function.Encloses(Variable->getDeclContext());
  });
}

namespace {
class Finder : public DynamicRecursiveASTVisitor {
public:
  Finder(ASTContext &Context, const SourceMarks &Marks, const ReadOptions &How,
         LoopTable &Table)
      : Context(Context), Sources(Context.getSourceManager()), Marks(Marks),
        How(How), Table(Table), Directives(Marks.Directives),
        Pragmas(Marks.AfterAnyPragma), PlaceMacros(Marks.PlaceMacros) {
    llvm::sort(Directives);
    llvm::sort(Pragmas);
    llvm::erase_if(PlaceMacros, [&](const auto &Use) {
      return isInAssertion(Use.first, Context);
    });
    llvm::sort(PlaceMacros);
    ShouldVisitTemplateInstantiations = true;
    editableFile(Sources.getMainFileID());
  }

  bool TraverseDecl(Decl *D) override {
    return (D && Sources.isInSystemHeader(D->getLocation())) ||
           DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    if (!Function->doesThisDeclarationHaveABody() || !Function->getBody())
      return true;
    if (hasDirective(Function->getBody()->getSourceRange()))
      Found.WithDirectives.push_back(Function);
    Table.FunctionNames.push_back(Function->getQualifiedNameAsString());
    Scope Top{Function};
    Top.Context = unsupportedContext(*Function);
    Top.UnderDirective =
        Marks.AfterDirective.contains(Function->getBeginLoc()) ||
        Marks.isInDeviceRegion(
            Sources.getExpansionLoc(Function->getLocation()));
    Found.Functions.emplace_back(Function, Top.UnderDirective);
    Outermost = Function;
    InstanceTest.reset();
    Written.clear();
    if (isInstantiation(*Function))
      forEachStatement(Function->getTemplateInstantiationPattern()->getBody(),
                       [&](const Stmt &S) {
                         if (isLoop(S))
                           Written[S.getBeginLoc()] = &S;
                       });
    walk(*Function->getBody(), Top);
    return true;
  }

  bool VisitVarDecl(VarDecl *Variable) override {
    Table.HasDeviceState |= Variable->hasGlobalStorage() &&
                            Marks.isInDeviceRegion(Sources.getExpansionLoc(
                                Variable->getLocation()));
    return true;
  }

  FoundLoops finish() {
    applySkipComments();
    for (size_t Next = 0; Next < UnderDirectives.size(); ++Next)
      UnderDirectives.insert_range(Callees.lookup(UnderDirectives[Next]));
    Table.HasDeviceState |=
        Marks.HasDeviceState ||
        (Marks.HasDataRegion && UnderDirectives.contains(nullptr));
    for (auto [Entry, Loop] : llvm::zip(Table.Loops, Found.Loops))
      if (Entry.Obstacles.empty() &&
          UnderDirectives.contains(Loop.Function->getCanonicalDecl()))
        Entry.Obstacles.push_back({Why::CalledUnderDirective, Entry.Function});
    for (unsigned Number = 0; Number < Table.Loops.size(); ++Number)
      Table.Loops[Number].NestedLoops = countNestedLoops(Number);
    for (auto &[Function, IsUnder] : Found.Functions)
      IsUnder |= UnderDirectives.contains(Function->getCanonicalDecl());
    chooseModelled();
    return std::move(Found);
  }

private:
  struct Scope {
    FunctionDecl *Function = nullptr;
    std::optional<unsigned> Loop;
    StringRef Context;
    bool UnderDirective = false;
    bool UnderLoopPragma = false;
    bool EndsOpenIf = false;
    /// The statement before this one in its block.
    const Stmt *Previous = nullptr;
  };

  /// Locations within one file are ordered by their numbers.
  bool anyWithin(ArrayRef<SourceLocation> Sorted, SourceRange Range) const {
    const auto *First =
        llvm::lower_bound(Sorted, Sources.getExpansionLoc(Range.getBegin()));
    return First != Sorted.end() &&
           *First <= Sources.getExpansionLoc(Range.getEnd());
  }

  bool hasDirective(SourceRange Range) const {
    return anyWithin(Directives, Range);
  }

  /// Null stands for a function that is chosen at run time.
  void noteCall(const FunctionDecl *Callee, const Scope &In) {
    const Decl *Target = Callee ? Callee->getCanonicalDecl() : nullptr;
    if (In.UnderDirective)
      UnderDirectives.insert(Target);
    Callees[In.Function->getCanonicalDecl()].push_back(Target);
  }

  void noteReferences(const Stmt &S, const Scope &In) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
      if (const auto *Function = dyn_cast<FunctionDecl>(Name->getDecl()))
        noteCall(Function, In);
    } else if (const auto *Call = dyn_cast<CallExpr>(&S)) {
      const auto *Method =
          dyn_cast_or_null<CXXMethodDecl>(Call->getDirectCallee());
      noteCall(Method && Method->isVirtual() ? nullptr
                                             : Call->getDirectCallee(),
               In);
    } else if (const auto *New = dyn_cast<CXXConstructExpr>(&S)) {
      noteCall(New->getConstructor(), In);
      if (const auto *Destructor =
              New->getConstructor()->getParent()->getDestructor())
        noteCall(Destructor, In);
    }
  }

  /// Iterative, because long expressions make deep trees.
  void walk(Stmt &Root, const Scope &Top) {
    Stmt *Body = &Root;
    SmallVector<std::pair<Stmt **, Scope>> Pending = {{&Body, Top}};
    while (!Pending.empty()) {
      auto [Slot, In] = Pending.pop_back_val();
      Stmt &S = **Slot;
      if (!isa<clang::Expr>(S) || !Marks.AfterDirective.empty())
        In.UnderDirective |= Marks.AfterDirective.contains(S.getBeginLoc());
      // A range designator makes one statement the child of several.
      if (isa<InitListExpr>(S))
        In.Context = "an initializer list";
      noteReferences(S, In);
      if (isLoop(S))
        In.Loop = add(Slot, In);
      In.UnderLoopPragma = isa<AttributedStmt>(S);
      size_t First = Pending.size();
      const auto *If = dyn_cast<IfStmt>(&S);
      bool Inherited = In.EndsOpenIf && !isa<CompoundStmt>(S);
      In.Previous = nullptr;
      for (Stmt *&Child : S.children()) {
        In.EndsOpenIf = Inherited || (If && Child == If->getThen());
        if (Child)
          Pending.emplace_back(&Child, In);
        In.Previous = isa<CompoundStmt>(S) ? Child : nullptr;
      }
      if (auto *Lambda = dyn_cast<LambdaExpr>(&S))
        enter(*Lambda, Pending.back().second);
      std::reverse(Pending.begin() + First, Pending.end());
    }
  }

  /// Makes \p In the scope of the body of \p Lambda.
  void enter(const LambdaExpr &Lambda, Scope &In) {
    noteCall(Lambda.getCallOperator(), In);
    In.Function = Lambda.getCallOperator();
    if (In.Context.empty())
      In.Context = unsupportedContext(Lambda);
    if (hasDirective(Lambda.getBody()->getSourceRange()))
      Found.WithDirectives.push_back(In.Function);
  }

  /// A position in LoopTable::Editable, if \p File may be edited.
  std::optional<unsigned> editableFile(FileID File) {
    auto [Entry, IsNew] = Files.try_emplace(File);
    if (!IsNew)
      return Entry->second;
    EditableFile Result;
    if (OptionalFileEntryRef Found = Sources.getFileEntryRefForID(File))
      Result.RealPath = Sources.getFileManager().getCanonicalName(*Found);
    bool IsMain = File == Sources.getMainFileID();
    if (!IsMain && !(How.IsEditable && How.IsEditable(Result.RealPath)))
      return std::nullopt;
    Result.IsHeader = !IsMain || Context.getLangOpts().IsHeaderFile;
    Result.Text = Sources.getBufferData(File);
    Result.TakesIfConstexpr = Context.getLangOpts().CPlusPlus17;
    for (SourceLocation At : Marks.Skipped)
      if (Sources.getFileID(At) == File)
        Result.Skipped.push_back(Sources.getFileOffset(At));
    Result.Start = Sources.getFileOffset(
        tokenAt(Sources.getLocForStartOfFile(File), Context).getLocation());
    Table.Editable.push_back(std::move(Result));
    return Entry->second = Table.Editable.size() - 1;
  }

  unsigned add(Stmt **Slot, const Scope &In) {
    unsigned Number = Table.Loops.size();
    LoopEntry &Entry = Table.Loops.emplace_back();
    Entry.Function = Table.FunctionNames.back();
    Entry.Where = locationOf((*Slot)->getBeginLoc(), Context);
    Entry.Parent = In.Loop;
    if (In.Loop)
      Table.Loops[*In.Loop].Children.push_back(Number);
    Entry.InPattern = Outermost->isTemplated();
    Entry.InInstantiation = !Entry.InPattern && isInstantiation(*Outermost);
    if (Entry.InInstantiation && !InstanceTest)
      InstanceTest = instanceTest(*Outermost);
    Entry.InstanceTest = InstanceTest.value_or("");
    if (Entry.InInstantiation) {
      llvm::raw_string_ostream Name(Entry.Instance);
      Outermost->getNameForDiagnostic(Name, Context.getPrintingPolicy(), true);
    }
    FoundLoop &Loop =
        Found.Loops.emplace_back(FoundLoop{Slot, *Slot, In.Function});
    if (std::optional<Reason> Obstacle = locate(Entry, Loop, In))
      Entry.Obstacles.push_back(std::move(*Obstacle));
    else
      examine(Entry, Loop, In);
    return Number;
  }

  /// An instantiation lacks its discarded statements, and so their text.
  const Stmt &asWritten(const Stmt &Loop) const {
    return *Written.lookup_or(Loop.getBeginLoc(), &Loop);
  }

  /// Whether \p Previous is a loop, and the next token after it is at \p At.
  bool follows(const Stmt *Previous, SourceLocation At) const {
    CharSourceRange Range = Previous && isLoop(*Previous)
                                ? statementRange(*Previous, Context)
                                : CharSourceRange();
    return Range.isValid() &&
           tokenAt(Range.getEnd(), Context).getLocation() == At;
  }

  /// Finds the loop's text, or what leaves nothing more to say about it.
  std::optional<Reason> locate(LoopEntry &Entry, const FoundLoop &Loop,
                               const Scope &In) {
    const Stmt &S = *Loop.Statement;
    std::optional<unsigned> File = editableFile(
        Sources.getFileID(Sources.getExpansionLoc(S.getBeginLoc())));
    if (!File)
      return Reason{Why::InHeader};
    CharSourceRange Range = S.getBeginLoc().isFileID()
                                ? statementRange(asWritten(S), Context)
                                : CharSourceRange();
    if (Range.isValid()) {
      Entry.File = File;
      Entry.Begin = Sources.getFileOffset(Range.getBegin());
      Entry.End = Sources.getFileOffset(Range.getEnd());
      Entry.EndsOpenIf = In.EndsOpenIf;
      Entry.FollowsLoop = File == 0U && !Entry.InInstantiation &&
                          follows(In.Previous, Range.getBegin());
      // A macro or a conditional may hide an `else`.
      Token Next = tokenAt(Range.getEnd(), Context);
      Entry.IsFollowedByElse =
          Next.is(tok::hash) ||
          (Next.is(tok::raw_identifier) &&
           (Next.getRawIdentifier() == "else" ||
            Next.getRawIdentifier() == "_Pragma" ||
            Marks.Macros.contains(Next.getRawIdentifier())));
    }
    if (In.UnderDirective)
      return Reason{Why::UnderDirective};
    if (hasDirective(S.getSourceRange()))
      return Reason{Why::HasDirective};
    if (Range.isInvalid())
      return Reason{Why::FromMacro};
    if (!In.Context.empty())
      return Reason{Why::UnsupportedContext, In.Context.str()};
    if (Entry.InPattern)
      return Reason{Why::NotInstantiated};
    return std::nullopt;
  }

  void examine(LoopEntry &Entry, FoundLoop &Loop, const Scope &In) {
    const Stmt &S = *Loop.Statement;
    std::vector<Reason> &Obstacles = Entry.Obstacles;
    if (In.UnderLoopPragma || Marks.AfterLoopPragma.contains(S.getBeginLoc()))
      Obstacles.push_back({Why::LoopPragma});
    CharSourceRange Range = statementRange(asWritten(S), Context);
    if (std::string Line = preprocessorLineIn(Range, Context); !Line.empty())
      Obstacles.push_back({Why::Preprocessor, Line});

    if (auto Macro = llvm::lower_bound(
            PlaceMacros, std::pair(Range.getBegin(), StringRef()));
        Macro != PlaceMacros.end() && Macro->first < Range.getEnd())
      Obstacles.push_back({Why::Preprocessor, Macro->second.str()});
    Loop.Header = isa<DoStmt>(S) ? LoopHeader{.Problem = "it is a 'do' loop"}
                                 : readHeader(S, Context);
    if (isa<DoStmt>(S))
      Obstacles.push_back({Why::NotFor});
    else if (!Loop.Header.Problem.empty())
      Obstacles.push_back({Why::LoopHeader, Loop.Header.Problem.str()});
    Entry.SuitsOpenACC = Loop.Header.SuitsOpenACC;
    Entry.Parts = Loop.Header.Parts;
    if (Entry.Parts)
      Entry.Parts->Body.End = Entry.End;
    llvm::append_range(Obstacles, bodyObstacles(S, Context));
    if (needsUncapturedConstant(S, *Loop.Function))
      Obstacles.push_back(
          {Why::UnsupportedContext,
           "a lambda that uses a constant without capturing it"});
    Entry.TakesPrologue = llvm::none_of(Obstacles, [](const Reason &Found) {
      return llvm::is_contained(
          {Why::LoopPragma, Why::Preprocessor, Why::Label, Why::StaticLocal},
          Found.Why);
    });
    Loop.IsModelled = true;
  }

  /// A loop that stays sequential needs a model only to explain more, or to
  /// show that an inspection within it can be done once, or that data can stay
  /// on a device.
  void chooseModelled() {
    std::vector<bool> HasCandidate(Table.Loops.size());
    for (size_t Number = Table.Loops.size(); Number-- > 0;) {
      const LoopEntry &Entry = Table.Loops[Number];
      bool Needed = Entry.Obstacles.empty() || HasCandidate[Number] ||
                    (How.Device && Entry.mayBeTimeLoop());
      if (Entry.Parent && Needed)
        HasCandidate[*Entry.Parent] = true;
      Found.Loops[Number].IsModelled &=
          (Needed || How.AllObstacles) &&
          (Entry.Obstacles.empty() ||
           Entry.Obstacles.front().Why != Why::Skipped);
    }
  }

  /// A comment applies to a loop or function that starts earlier on its line,
  /// or else to the one that follows.
  void applySkipComments() {
    auto LineOf = [&](SourceLocation At) {
      At = Sources.getExpansionLoc(At);
      return std::pair(Sources.getFileID(At),
                       Sources.getSpellingLineNumber(At));
    };
    auto StartOf = [&](const auto &Node) {
      return Sources.getExpansionLoc(Node.getBeginLoc());
    };
    llvm::DenseMap<std::pair<FileID, unsigned>, SourceLocation> FirstOnLine;
    auto NoteLine = [&](SourceLocation At, SourceLocation Owner) {
      FirstOnLine.try_emplace(LineOf(At), Owner);
    };
    for (const FoundLoop &Loop : Found.Loops)
      NoteLine((*Loop.Slot)->getBeginLoc(), StartOf(**Loop.Slot));
    for (const FoundLoop &Loop : Found.Loops) {
      NoteLine(Loop.Function->getLocation(), StartOf(*Loop.Function));
      NoteLine(Loop.Function->getBody()->getBeginLoc(),
               StartOf(*Loop.Function));
    }
    llvm::DenseSet<SourceLocation> Skipped;
    for (const SourceMarks::SkipComment &Comment : Marks.SkipComments) {
      SourceLocation Earlier = FirstOnLine.lookup(LineOf(Comment.At));
      bool Precedes = LineOf(Comment.Next) == LineOf(Comment.At);
      if (Earlier.isValid() && Earlier < Comment.At && !Precedes)
        Skipped.insert(Earlier);
      else
        Skipped.insert(Comment.Next);
    }
    for (auto [Entry, Loop] : llvm::zip(Table.Loops, Found.Loops)) {
      const std::vector<Reason> *Outer =
          Entry.Parent ? &Table.Loops[*Entry.Parent].Obstacles : nullptr;
      if (Skipped.contains(StartOf(**Loop.Slot)) ||
          Skipped.contains(StartOf(*Loop.Function)) ||
          (Outer && !Outer->empty() && Outer->front().Why == Why::Skipped))
        Entry.Obstacles = {{Why::Skipped}};
    }
  }

  unsigned countNestedLoops(unsigned Number) const {
    SmallVector<const VarDecl *> Indices;
    for (; Table.Loops[Number].Obstacles.empty();
         Number = Table.Loops[Number].Children.front()) {
      const FoundLoop &Loop = Found.Loops[Number];
      const auto *For = dyn_cast<ForStmt>(Loop.Statement);
      if (Loop.Header.Is != SourceLoop::Form::Canonical ||
          llvm::any_of(Indices, [&](const VarDecl *Outer) {
            return headerMentions(*For, *Outer);
          }))
        break;
      Indices.push_back(Loop.Header.Index);
      const Stmt *Body = For->getBody();
      while (isa<CompoundStmt>(Body) && cast<CompoundStmt>(Body)->size() == 1)
        Body = cast<CompoundStmt>(Body)->body_front();
      // GCC takes any pragma between two levels for a statement.
      if (!isa<ForStmt>(Body) ||
          anyWithin(Pragmas, {For->getRParenLoc(), Body->getBeginLoc()}) ||
          anyWithin(Pragmas, {Body->getEndLoc(), For->getEndLoc()}))
        break;
    }
    return Indices.empty() ? 0 : Indices.size() - 1;
  }

  ASTContext &Context;
  const SourceManager &Sources;
  const SourceMarks &Marks;
  const ReadOptions &How;
  LoopTable &Table;
  /// The function in work, and its InstanceTest once a loop has needed it.
  const FunctionDecl *Outermost = nullptr;
  std::optional<std::string> InstanceTest;
  /// The loops of its template.
  llvm::DenseMap<SourceLocation, const Stmt *> Written;
  llvm::DenseMap<FileID, std::optional<unsigned>> Files;
  FoundLoops Found;
  std::vector<SourceLocation> Directives, Pragmas;
  std::vector<std::pair<SourceLocation, StringRef>> PlaceMacros;
  llvm::DenseMap<const Decl *, std::vector<const Decl *>> Callees;
  llvm::SetVector<const Decl *> UnderDirectives;
};
} // namespace

FoundLoops findLoops(ASTContext &Context, const SourceMarks &Marks,
                     const ReadOptions &How, LoopTable &Table) {
  Finder Search(Context, Marks, How, Table);
  Search.TraverseAST(Context);
  return Search.finish();
}

} // namespace apb
