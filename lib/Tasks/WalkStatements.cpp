#include "Walker.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace apb::tasks {

using Why = Reason::Kind;

/// In statements and expressions: in all, and nested.
static constexpr unsigned StepLimit = 200'000, DepthLimit = 300;

bool Walker::run(ArrayRef<const Stmt *> Statements, const Cond &Assumed) {
  Obstacle.reset();
  Accesses.clear();
  Spans.clear();
  Steady.clear();
  Stack.clear();
  StoresLocal = StoresPointer = PassesLocal = false;
  Steps = 0;
  Now = {Assumed};
  Targets Outside;
  Jumps = &Outside;
  if (IsWhole)
    for (const VarDecl *Parameter : Function.parameters())
      if (!isRegister(*Parameter))
        bind(*Parameter, input(*Parameter), *Function.getBody());
  for (const Stmt *Next : Statements)
    walk(Next);
  Jumps = nullptr;
  // A call's ranges say nothing of the sizes that it reads.
  if (Appends && PassesLocal)
    unsupported(*Appends);
  if (Proofs.exhausted())
    Obstacle = {Why::TooComplex};
  return !Obstacle;
}

void Walker::fail(Reason Found, const Stmt &Site) {
  if (!Obstacle)
    Obstacle = Code.reasonAt(std::move(Found), Site);
  Now = {};
}

Value Walker::unsupported(const Stmt &Site) {
  fail({Why::UnsupportedCode,
        isa<GotoStmt, LabelStmt>(Site) ? "a 'goto' or a label"
        : isa<AsmStmt>(Site)           ? "inline assembly"
                                       : "code that is not analyzed for tasks"},
       Site);
  return {};
}

/// The part of \p Path that \p Other lacks.
static Cond beyond(const Cond &Path, const Cond &Other) {
  Cond Rest;
  for (const Cond &Part : Path.conjuncts())
    if (!llvm::is_contained(Other.conjuncts(), Part))
      Rest &= Part;
  return Rest;
}

void Walker::merge(State &Into, State Other) {
  if (!Into.isLive() || !Other.isLive()) {
    if (Other.isLive())
      Into = std::move(Other);
    return;
  }
  Proofs.charge(static_cast<int64_t>(4 * Into.Path.conjuncts().size() *
                                     Other.Path.conjuncts().size()));
  Cond Mine = beyond(Into.Path, Other.Path),
       Theirs = beyond(Other.Path, Into.Path);
  Cond Common = beyond(Into.Path, Mine);
  // A variable that only one has is either out of scope, or an input.
  for (auto [From, To] : {std::pair(&Into, &Other), std::pair(&Other, &Into)})
    for (const auto &[Variable, Own] : From->Variables)
      if (!To->Variables.contains(Variable) && Inputs.contains(Variable))
        To->Variables[Variable] = Inputs[Variable];
  Into.Variables.remove_if([&](const auto &Entry) {
    return !Other.Variables.contains(Entry.first);
  });
  bool Differs = false;
  for (auto &[Variable, Own] : Into.Variables) {
    const Value &Second = Other.Variables[Variable];
    if (Own.From != Second.From) {
      escape(Own);
      escape(Second);
      Own = {fresh(), &Wild};
    } else if (!Own.Number.isValid() || !Second.Number.isValid()) {
      Own.Number = Own.From ? fresh() : Expr::invalid();
    } else if (Own.Number != Second.Number) {
      Expr Either = fresh();
      Mine &= eq(Either, Own.Number);
      Theirs &= eq(Either, Second.Number);
      Own.Number = Either;
      Differs = true;
    }
  }
  // Each choice doubles the work of later proofs, so only those stay that say
  // something of a variable, or are short.
  constexpr ptrdiff_t ChoiceLimit = 6;
  bool IsShort = Mine.conjuncts().size() + Theirs.conjuncts().size() <= 4 &&
                 !(Mine == !Theirs);
  bool HasRoom = llvm::count_if(Common.conjuncts(), [](const Cond &Part) {
                   return !Part.isComparison();
                 }) < ChoiceLimit;
  Into.Path =
      HasRoom && (Differs || IsShort) ? Common & (Mine | Theirs) : Common;
}

Value Walker::choose(State Other, const Value &Mine, const Value &Theirs) {
  // Null is the name of a temporary.
  Now.Variables[nullptr] = Mine;
  Other.Variables[nullptr] = Theirs;
  merge(Now, std::move(Other));
  Value Result = Now.Variables[nullptr];
  Now.Variables.erase(static_cast<const VarDecl *>(nullptr));
  return Result;
}

Walker::State Walker::branch(const Syntax *Test) {
  if (!Test)
    return {};
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (Depth > DepthLimit || Proofs.exhausted())
    fail({Why::TooComplex}, *Test);
  if (Obstacle)
    return {};
  size_t Begin = Accesses.size();
  State Fails = branchKind(*Test->IgnoreParens());
  if (isRecording())
    Spans[Test] = {Begin, Accesses.size()};
  return Fails;
}

Walker::State Walker::branchKind(const Syntax &Whole) {
  const Syntax *Test = &Whole;
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Test);
      Cast && (Cast->getCastKind() == CK_IntegralToBoolean ||
               Cast->getCastKind() == CK_PointerToBoolean))
    return branch(Cast->getSubExpr());
  if (const auto *Not = dyn_cast<UnaryOperator>(Test);
      Not && Not->getOpcode() == UO_LNot) {
    State Fails = branch(Not->getSubExpr());
    return std::exchange(Now, std::move(Fails));
  }
  const auto *Binary = dyn_cast<BinaryOperator>(Test);
  if (Binary && Binary->isLogicalOp()) {
    State Decided = branch(Binary->getLHS());
    if (Binary->getOpcode() == BO_LOr)
      std::swap(Decided, Now);
    State Fails = branch(Binary->getRHS());
    merge(Binary->getOpcode() == BO_LOr ? Now : Fails, std::move(Decided));
    return Fails;
  }
  bool Compares =
      Binary && (Binary->isRelationalOp() || Binary->isEqualityOp());
  Value Left = evaluate(Compares ? Binary->getLHS() : Test);
  Value Right = Compares ? evaluate(Binary->getRHS()) : Value{0};
  if (Left.From && Left.From->IsHeap && Left.Number.isZero() &&
      (!Compares ||
       (Binary->isEqualityOp() &&
        Binary->getRHS()->IgnoreParenCasts()->isNullPointerConstant(
            Code.Context, Syntax::NPC_ValueDependentIsNotNull) !=
            Syntax::NPCK_NotNull))) {
    State Fails = Now;
    (Compares && Binary->getOpcode() == BO_EQ ? Now : Fails).Path &=
        LacksMemory;
    return Fails;
  }
  Expr Gap = Left.address() - Right.address();
  // Only pointers into one object have an order.
  if (!Gap.isValid() || Left.From == &Wild || Right.From == &Wild ||
      (Left.From && !Compares))
    return Now;
  if (IsProbing && Compares)
    Compared.push_back(Gap);
  BinaryOperatorKind Op = Compares ? Binary->getOpcode() : BO_NE;
  Cond Holds = Op == BO_LT   ? lt(Gap, 0)
               : Op == BO_LE ? le(Gap, 0)
               : Op == BO_GT ? gt(Gap, 0)
               : Op == BO_GE ? ge(Gap, 0)
               : Op == BO_EQ ? eq(Gap, 0)
                             : ne(Gap, 0);
  State Fails = Now;
  Now.Path &= Holds;
  Fails.Path &= !Holds;
  return Fails;
}

void Walker::reserveStack(const VarDecl &Variable, const Stmt &Site) {
  // Other threads may have less of it than the first.
  constexpr int64_t StackLimit = 1 << 18, VariableLimit = StackLimit / 2;
  if (IsProbing || !Now.isLive())
    return;
  Expr Size = sizeOf(Variable.getType());
  bool IsKnown =
      Size.asConstant() || (Size.isValid() && isAtMost(Size, VariableLimit));
  WantsLimits |= !IsKnown;
  Stack[&Variable] = Size.asConstant().value_or(VariableLimit / 4);
  if (!IsKnown || llvm::sum_of(llvm::make_second_range(Stack)) > StackLimit)
    fail({Why::StackSize}, Site);
}

void Walker::leave(const Value &Result) {
  Now.Variables.clear();
  Now.Variables[nullptr] = Result;
  jump(Jumps->Return);
}

void Walker::bind(const VarDecl &Variable, const Value &Initial,
                  const Stmt &Site) {
  const VarDecl *Key = Variable.getCanonicalDecl();
  if (Variable.getType()->isReferenceType()) {
    Now.Variables[Key] = Initial;
  } else if (isRegister(Variable)) {
    Now.Variables[Key] = {};
    store({Key, {}, Variable.getType()}, Initial, Site);
  } else {
    reserveStack(Variable, Site);
    Value Own =
        newLocal(Key, sizeOf(Variable.getType()).asConstant().value_or(0));
    Now.Variables[Key] = Own;
    store({nullptr, Own, Variable.getType()}, Initial, Site);
  }
}

void Walker::declare(const VarDecl &Variable, const Stmt &Site) {
  QualType Type = Variable.getType();
  if (!Variable.hasLocalStorage()) {
    // A constant is the same for all threads, once it is there.
    if (!Variable.hasExternalStorage() &&
        (!Type.isConstant(Code.Context) || !Variable.hasInit() ||
         !Variable.getInit()->isConstantInitializer(Code.Context, false)))
      fail({Why::StaticLocal, Variable.getNameAsString()}, Site);
    return;
  }
  if (!vectorElementOf(Type).isNull() && !Variable.hasAttrs())
    return declareVector(Variable, Site);
  if (Type.isDestructedType() != QualType::DK_none ||
      Variable.hasAttr<CleanupAttr>() || isa<DecompositionDecl>(Variable))
    return static_cast<void>(unsupported(Site));
  for (QualType Part = Type; Part->isVariablyModifiedType();) {
    if (const VariableArrayType *Array =
            Code.Context.getAsVariableArrayType(Part))
      evaluate(Array->getSizeExpr());
    Part = Part->isPointerType() ? Part->getPointeeType()
           : Code.Context.getAsArrayType(Part)
               ? Code.Context.getAsArrayType(Part)->getElementType()
               : Code.Context.IntTy;
  }
  bind(Variable,
       Variable.hasInit() ? argument(Variable.getInit()) : unknown(Type), Site);
}

void Walker::walkSwitch(const SwitchStmt &Switch) {
  const auto *Cases = dyn_cast<CompoundStmt>(Switch.getBody());
  if (!Cases || Switch.getInit() || Switch.getConditionVariable())
    return static_cast<void>(unsupported(Switch));
  evaluate(Switch.getCond());
  State Entry = Now, Outer = std::exchange(Jumps->Break, Now);
  for (const Stmt *Next : Cases->body()) {
    if (isa<SwitchCase>(Next))
      merge(Now, Entry);
    while (const auto *Label = dyn_cast<SwitchCase>(Next))
      Next = Label->getSubStmt();
    // A later case could jump past it.
    if (isa<DeclStmt>(Next))
      unsupported(*Next);
    walk(Next);
  }
  merge(Now, std::exchange(Jumps->Break, std::move(Outer)));
}

void Walker::stop(const CallExpr &Call) {
  if (!IsProbing && !Proofs.proves(Now.Path, LacksMemory))
    fail({Why::MayStop, Call.getDirectCallee()->getNameAsString()}, Call);
  Now = {};
}

void Walker::walkKind(const Stmt &S) {
  if (const CallExpr *Last = finalCall(S)) {
    stop(*Last);
  } else if (const auto *E = dyn_cast<Syntax>(&S)) {
    argument(E);
  } else if (const auto *Block = dyn_cast<CompoundStmt>(&S)) {
    for (const Stmt *Next : Block->body())
      walk(Next);
  } else if (const auto *List = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *Next : List->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Next))
        declare(*Variable, S);
      else if (const auto *Alias = dyn_cast<TypedefNameDecl>(Next);
               Alias && Alias->getUnderlyingType()->isVariablyModifiedType())
        unsupported(S);

  } else if (const auto *If = dyn_cast<IfStmt>(&S); If && If->getCond()) {
    walk(If->getInit());
    walk(If->getConditionVariableDeclStmt());
    State Other = branch(If->getCond());
    walk(If->getThen());
    std::swap(Now, Other);
    walk(If->getElse());
    merge(Now, std::move(Other));
  } else if (const auto *Return = dyn_cast<ReturnStmt>(&S)) {
    leave(Return->getRetValue() ? argument(Return->getRetValue()) : Value());
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(&S)) {
    walkSwitch(*Switch);
  } else if (isLoop(S)) {
    walkLoop(S);
  } else if (isa<BreakStmt, ContinueStmt>(S)) {
    jump(isa<BreakStmt>(S) ? Jumps->Break : Jumps->Continue);
  } else if (const auto *Marked = dyn_cast<AttributedStmt>(&S)) {
    walk(Marked->getSubStmt());
  } else if (!isa<NullStmt>(S)) {
    unsupported(S);
  }
}

void Walker::walk(const Stmt *S) {
  if (!S || Obstacle)
    return;
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (++Steps > StepLimit || Depth > DepthLimit || Proofs.exhausted())
    return fail({Why::TooComplex}, *S);
  size_t Begin = Accesses.size();
  Expr Before = std::exchange(MostIterations, Iterations);
  if (isRecording() && !IsWhole)
    Moments[S] = {fresh().asSymbol()->Id, Now.Variables};
  // Dead code is walked too, because a label in it would bring it to life.
  walkKind(*S);
  if (isRecording()) {
    Spans[S] = {Begin, Accesses.size()};
    Work[S] = MostIterations.divide(Iterations).first;
  }
  MostIterations = moreWork(MostIterations, Before);
}

Value Walker::evaluate(const Syntax *E) {
  if (!E || Obstacle)
    return {};
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (++Steps > StepLimit || Depth > DepthLimit) {
    fail({Why::TooComplex}, *E);
    return {};
  }
  return evaluateKind(*E->IgnoreParens());
}

} // namespace apb::tasks
