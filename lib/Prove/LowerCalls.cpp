// The functions of MPI and of the C library that are modelled.

#include "Lowering.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace llvm;

namespace apb::prove {

/// The greatest tag that every MPI library must allow.
static constexpr int GreatestTag = 32767;

bool Lowering::isFromHeader(const Decl &Declared) const {
  return StringRef(locate(Declared.getLocation()).File)
      .starts_with(HeaderFolder);
}

bool Lowering::isStatus(QualType Of) const {
  const RecordDecl *Record = Of->getAsRecordDecl();
  return Record && isFromHeader(*Record);
}

bool Lowering::isNull(const Expr *Value) const {
  return Value->IgnoreParenCasts()->isNullPointerConstant(
             Context, Expr::NPC_ValueDependentIsNotNull) != Expr::NPCK_NotNull;
}

const Expr *Lowering::withoutPointerCasts(const Expr *Pointer) {
  Pointer = Pointer->IgnoreParens();
  const auto *Cast = dyn_cast<CastExpr>(Pointer);
  return Cast && !Cast->getType()->isVariablyModifiedType() &&
                 is_contained({CK_BitCast, CK_NoOp}, Cast->getCastKind())
             ? withoutPointerCasts(Cast->getSubExpr())
             : Pointer;
}

/// Null if it is no pointer. Memory must exist before it gets another name, so
/// that the name never goes stale.
Term Lowering::pointerArgument(const Term &Pointer) {
  if (Pointer->Is != Form::Address) {
    unmodelled("this pointer is not modelled");
    return nullptr;
  }
  if (const Variable *Length = Pointer->Var->Length)
    require(binary(read(Length), ">=", number(0)),
            "'" + Pointer->Var->Name + "' is allocated", false);
  return Pointer;
}

/// Whether it is `argv`, or a parameter that was given `argv`.
bool Lowering::isArgumentVector(const Expr *Value) const {
  const auto *Name = dyn_cast<DeclRefExpr>(Value->IgnoreParenImpCasts());
  const auto *Parameter =
      Name ? dyn_cast<ParmVarDecl>(Name->getDecl()) : nullptr;
  // No other pointer to a pointer can be passed.
  return Parameter && Parameter->getType()->isPointerType() &&
         Parameter->getType()->getPointeeType()->isPointerType() &&
         (!Frames.back().Function->isMain() ||
          Parameter->getFunctionScopeIndex() == 1);
}

/// The N of `argv[N]`.
std::optional<unsigned> Lowering::argumentIndex(const Expr *Text) {
  const auto *Entry = dyn_cast<ArraySubscriptExpr>(Text->IgnoreParenImpCasts());
  if (!Entry || !isArgumentVector(Entry->getBase()))
    return std::nullopt;
  std::optional<APSInt> Index =
      Entry->getIdx()->getIntegerConstantExpr(Context);
  if (!Index || *Index < 0 || *Index > MostArguments)
    return std::nullopt;
  auto Number = unsigned(Index->getExtValue());
  require(binary(number(Number), "<", read(Whole.ArgumentCount)),
          "argv[" + Twine(Number) + "] exists", false);
  return Number;
}

void Lowering::requireWorld(const Term &Communicator) {
  require(binary(read(Phase), "==", number(1)),
          "the call is between MPI_Init and MPI_Finalize");
  require(
      binary(Communicator, "==", constant(*headerConstant("MPI_COMM_WORLD"))),
      "the communicator is MPI_COMM_WORLD", false);
}

const EnumConstantDecl *Lowering::headerConstant(StringRef Name) const {
  return Context.getTranslationUnitDecl()
      ->lookup(&Context.Idents.get(Name))
      .find_first<EnumConstantDecl>();
}

/// Checks the arguments, and keeps them where no message can change them.
Statement Lowering::prepare(Step Is, const Envelope &Message, StringRef Name) {
  StringRef Role = Is == Step::Post ? "destination" : "source";
  Statement Call = {.Is = Is,
                    .Target = save(Message.Buffer, "buffer"),
                    .Count = save(Message.Count, "count"),
                    .Peer = save(Message.Peer, Role),
                    .Tag = save(Message.Tag, "tag"),
                    .Datatype = int(Message.Datatype->Value),
                    .Label = Name.str()};
  if (Call.Target->Is != Form::Address) {
    unmodelled("this buffer is not modelled");
    Call.Target = address(addMemory("unmodelled", IntType));
  }
  while (!pointsToScalar(Call.Target))
    Call.Target = decay(Call.Target);
  if (Message.Datatype->Is != Form::Number)
    unmodelled("a datatype that is not named in the call is not modelled");
  else if (elementType(Call.Datatype) != Call.Target->Of)
    unmodelled("the datatype is not that of the buffer '" +
               Call.Target->Var->Name + "'");
  Term IsNull = headerConstant("MPI_PROC_NULL")->isReferenced()
                    ? binary(Call.Peer, "==", read(Whole.NullRank))
                    : truth(false);
  require(binary(IsNull, "||", within(number(0), Call.Peer, read(Whole.Size))),
          "the " + Role + " is a rank");
  require(binary(number(0), "<=", Call.Tag), "the tag is not negative");
  require(binary(Call.Tag, "<=", number(GreatestTag)),
          "the tag is at most " + Twine(GreatestTag), false);
  require(binary(number(0), "<=", Call.Count), "the count is not negative");
  Term Fits = inBounds(Call.Target, Call.Count);
  if (const Variable *Length = Call.Target->Var->Length) {
    Term IsEmpty = binary(Call.Count, "==", number(0));
    Fits = binary(IsEmpty, "||", Fits);
    // Libraries reject a null buffer even with MPI_PROC_NULL.
    require(binary(IsNull, "==>",
                   binary(IsEmpty, "||", binary(read(Length), ">", number(0)))),
            "the buffer '" + Call.Target->Var->Name + "' is allocated", false);
  }
  if (!Fits->isNumber(1))
    require(binary(IsNull, "||", Fits),
            "the buffer '" + Call.Target->Var->Name +
                "' has that many elements",
            Is == Step::Post && Call.Target->Operands.size() <= 1);
  return Call;
}

void Lowering::emitUnlessNull(Statement Communication) {
  Term Peer = Communication.Peer;
  Block Body = collect([&] {
    if (Communication.Is == Step::Receive)
      checkAssigns(Communication.Target, Communication.Count);
    emit(std::move(Communication));
  });
  if (headerConstant("MPI_PROC_NULL")->isReferenced())
    emitIf(binary(Peer, "!=", read(Whole.NullRank)), std::move(Body));
  else
    append_range(*Out, Body);
}

void Lowering::lowerExchange(const CallExpr &Call, StringRef Name) {
  bool Sends = Name != "MPI_Recv";
  bool Receives = Name != "MPI_Send" && Name != "MPI_Ssend";
  std::vector<const Expr *> Parts;
  for (const Expr *Argument : Call.arguments())
    Parts.push_back(withoutPointerCasts(Argument));
  if (Receives) {
    const auto *Status = dyn_cast<UnaryOperator>(Parts.back());
    // The search goes on, since some libraries accept it.
    if (isNull(Parts.back()))
      Whole.Obstacles.push_back(
          {Here, "a null status is an error in some MPI libraries; pass "
                 "MPI_STATUS_IGNORE"});
    else if (!Status || Status->getOpcode() != UO_AddrOf ||
             !isa<DeclRefExpr>(Status->getSubExpr()) ||
             !isStatus(Status->getSubExpr()->getType()))
      unmodelled("only MPI_STATUS_IGNORE and the address of a variable are "
                 "modelled as a status");
    Parts.pop_back();
  }
  // An empty message needs no buffer.
  std::vector<size_t> Empty;
  for (auto [Index, Part] : enumerate(Parts))
    if (Call.getArg(Index)->getType()->isPointerType() && isNull(Part)) {
      Empty.push_back(Index);
      Part = nullptr;
    }
  std::vector<Term> Values = unsequenced(Parts);
  for (size_t Index : Empty) {
    Values[Index] = address(addMemory(
        "nothing", elementType(Values[Index + 2]->Value).value_or(IntType)));
    require(binary(Values[Index + 1], "==", number(0)),
            "the count of a null buffer is 0", false);
  }
  requireWorld(Values.back());
  auto Take = [&](size_t First, size_t Peer) {
    return Envelope{Values[First], Values[First + 1], Values[First + 2],
                    Values[Peer], Values[Peer + 1]};
  };
  std::optional<Statement> Post;
  std::optional<Statement> Receive;
  if (Sends)
    Post = prepare(Step::Post, Take(0, 3), Name);
  if (Receives)
    Receive = prepare(
        Step::Receive,
        Name == "MPI_Sendrecv" ? Take(5, 8) : Take(0, Sends ? 5 : 3), Name);
  if (Name == "MPI_Sendrecv")
    require(
        areApart(Post->Target, Post->Count, Receive->Target, Receive->Count),
        "the two buffers do not overlap", false);
  if (Post)
    emitUnlessNull(*Post);
  if (Receive)
    emitUnlessNull(*Receive);
  if (Post)
    emitUnlessNull({.Is = Step::Complete,
                    .Peer = Post->Peer,
                    .Tag = Post->Tag,
                    .IsSynchronous = Name == "MPI_Ssend",
                    .Label = Name.str()});
}

Term Lowering::lowerMPI(const CallExpr &Call, StringRef Name) {
  if (Name == "MPI_Wtime")
    return unknown(DoubleType);
  if (Name == "MPI_Init" || Name == "MPI_Finalize") {
    bool Starts = Name == "MPI_Init";
    for (const Expr *Argument : Call.arguments())
      if (Argument->HasSideEffects(Context))
        unmodelled("this argument of MPI_Init is not modelled");
    require(binary(read(Phase), "==", number(Starts ? 0 : 1)),
            Starts ? "MPI_Init is called once"
                   : "MPI_Finalize is called once, after MPI_Init");
    assign(address(Phase), number(Starts ? 1 : 2));
  } else if (Name == "MPI_Comm_rank" || Name == "MPI_Comm_size") {
    std::vector<Term> Values = unsequenced({Call.getArg(0), Call.getArg(1)});
    requireWorld(Values[0]);
    assign(accessible(Values[1]),
           read(Name == "MPI_Comm_rank" ? Whole.Rank : Whole.Size));
  } else if (Name == "MPI_Abort") {
    require(truth(false), "MPI_Abort is not reached", false);
  } else {
    lowerExchange(Call, Name);
  }
  // By default an error ends the program.
  return number(0, IntType);
}

const CallExpr *Lowering::asAllocation(const Expr &Value) {
  const auto *Call = dyn_cast<CallExpr>(withoutPointerCasts(&Value));
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && !Callee->hasBody() &&
                 ((Callee->getName() == "malloc" && Call->getNumArgs() == 1) ||
                  (Callee->getName() == "calloc" && Call->getNumArgs() == 2))
             ? Call
             : nullptr;
}

/// How many elements of \p Array a size in bytes stands for.
Term Lowering::elementsIn(const Term &Bytes, const Variable &Array) {
  Term Each = number(Array.Of.Bits / 8, Bytes->Of);
  Term Count;
  for (int Side : {0, 1})
    if (Bytes->isBinary("*") && Bytes->Operands[Side]->isNumber(Each->Value))
      Count = Bytes->Operands[1 - Side];
  // The check below makes a conversion to size_t the identity.
  if (Count && Count->Is == Form::Cast && Count->Of.Bits == 64)
    Count = Count->Operands[0];
  if (!Count) {
    require(binary(binary(Bytes, "%", Each), "==", number(0)),
            "the size is that of whole elements", false);
    Count = binary(Bytes, "/", Each, Bytes->Of);
  }
  Count = save(Count, "elements");
  require(within(number(0), Count, number(IntType.greatest() + 1)),
          "the number of elements is an 'int', and not negative", false);
  return Count;
}

void Lowering::allocate(const Variable &Array, const Expr &Value) {
  const CallExpr *Call = asAllocation(Value);
  if (!Call)
    return;
  Whole.Allocates = true;
  bool Clears = Call->getNumArgs() == 2;
  std::vector<Term> Sizes =
      unsequenced({Call->getArg(0), Clears ? Call->getArg(1) : nullptr});
  Term Count = elementsIn(
      Clears ? binary(Sizes[0], "*", Sizes[1], Sizes[0]->Of) : Sizes[0], Array);
  require(within(number(Unset), read(Array.Length), number(0)),
          "'" + Array.Name + "' is allocated only once", false);
  // `malloc(0)` may give a null pointer.
  require(binary(Count, ">", number(0)), "the allocation is not empty", false);
  checkAssigns(address(&Array), number(1));
  emit({.Is = Step::Assign,
        .Target = address(Array.Length),
        .Value = convert(Count, LongType)});
  fill(address(&Array), nullptr,
       Clears ? convert(number(0), Array.Of) : nullptr);
}

void Lowering::lowerCopy(const CallExpr &Call, StringRef Name) {
  std::vector<Term> Values =
      unsequenced({withoutPointerCasts(Call.getArg(0)),
                   withoutPointerCasts(Call.getArg(1)), Call.getArg(2)});
  bool Clears = Name == "memset";
  auto IsRun = [](const Term &Pointer) {
    return Pointer->Is == Form::Address && !Pointer->Operands.empty() &&
           pointsToScalar(Pointer);
  };
  if (!IsRun(Values[0]) ||
      (Clears ? !Values[1]->isNumber(0)
              : !IsRun(Values[1]) || Values[1]->Of != Values[0]->Of)) {
    unmodelled(
        Clears ? "'memset' is modelled only to clear elements of an array"
               : "'" + Name + "' is modelled only between arrays of one type");
    return;
  }
  Term Count = elementsIn(Values[2], *Values[0]->Var);
  Term Target = savePointer(Values[0], "target");
  require(inBounds(Target, Count), "the target has that many elements",
          Target->Operands.size() == 1);
  Term Value = convert(number(0), Target->Of);
  if (!Clears) {
    Term Source = savePointer(Values[1], "source");
    require(inBounds(Source, Count), "the source has that many elements",
            Source->Operands.size() == 1);
    if (Name == "memcpy")
      require(areApart(Target, Count, Source, Count),
              "the source and the target do not overlap");
    Source = advance(Source,
                     binary(read(Whole.Element), "-", Target->Operands.back()),
                     IntegerType);
    Value = read(Source->Var, Source->Operands);
  }
  fill(Target, Count, Value);
}

/// Output changes nothing that the program can see.
Term Lowering::lowerPrint(const CallExpr &Call) {
  std::vector<const Expr *> Numbers;
  for (const Expr *Argument : Call.arguments()) {
    const Expr *Plain = Argument->IgnoreParenImpCasts();
    const auto *Name = dyn_cast<DeclRefExpr>(Plain);
    bool IsStream = Name && (Name->getDecl()->getName() == "stdout" ||
                             Name->getDecl()->getName() == "stderr");
    const auto *Choice = dyn_cast<ConditionalOperator>(Plain);
    auto IsText = [](const Expr *Text) {
      return isa<clang::StringLiteral, PredefinedExpr>(
          Text->IgnoreParenImpCasts());
    };
    if (!Argument->getType()->isPointerType())
      Numbers.push_back(Argument);
    else if (Choice && IsText(Choice->getTrueExpr()) &&
             IsText(Choice->getFalseExpr()))
      Numbers.push_back(Choice->getCond());
    else if (!IsStream && !IsText(Plain) && !argumentIndex(Plain))
      unmodelled("only numbers, string literals and arguments are modelled as "
                 "output, and only stdout and stderr as streams");
  }
  for (const Term &Printed : unsequenced(Numbers))
    if (Printed->Is != Form::Read || !Printed->Operands.empty())
      save(Printed, "printed");
  return unknown(IntType);
}

/// A function of <math.h>, which always gives the same for the same.
Term Lowering::mathematical(const FunctionDecl &Callee,
                            const std::vector<Term> &Arguments) const {
  StringRef Name = Callee.getName();
  if (Arguments.size() == 1 && !Arguments[0]->Of.isFloating() &&
      is_contained<StringRef>({"abs", "labs", "llabs"}, Name))
    return choice(binary(Arguments[0], "<", number(0, Arguments[0]->Of)),
                  unary("-", Arguments[0], Arguments[0]->Of), Arguments[0]);
  std::optional<Type> Of = scalarType(Callee.getReturnType());
  if (!Of || !Of->isFloating() || Arguments.empty() ||
      Arguments.size() != Callee.getNumParams() ||
      any_of(Arguments, [&](const Term &Each) { return Each->Of != *Of; }) ||
      (Of == FloatType && !Name.consume_back("f")) ||
      !is_contained<StringRef>(
          {"acos",  "asin", "atan",  "atan2", "cbrt", "ceil",  "cos",
           "cosh",  "exp",  "fabs",  "floor", "fmax", "fmin",  "fmod",
           "hypot", "log",  "log10", "log2",  "pow",  "round", "sin",
           "sinh",  "sqrt", "tan",   "tanh",  "trunc"},
          Name))
    return nullptr;
  return operation(Name, *Of, Arguments);
}

Term Lowering::lowerLibrary(const CallExpr &Call, StringRef Name) {
  auto IsOneOf = [&](std::initializer_list<StringRef> Names) {
    return is_contained(Names, Name);
  };
  unsigned Count = Call.getNumArgs();
  if (IsOneOf({"printf", "fprintf", "puts", "fputs", "putchar", "fflush"}))
    return lowerPrint(Call);
  if (Name == "exit" && Count == 1 && !IsApplying && Frames[0].Result) {
    assign(address(Frames[0].Result), value(Call.getArg(0)));
    require(binary(read(Phase), "==", number(2)),
            "'exit' is reached only after MPI_Finalize", false);
    emit({.Is = Step::Leave, .Label = Frames[0].ReturnLabel});
    return number(0, IntType);
  }
  if (IsOneOf({"exit", "abort", "_Exit"})) {
    require(truth(false), "'" + Name + "' is not reached", false);
    return number(0, IntType);
  }
  if (Name == "__assert_fail") {
    emit({.Is = Step::Check,
          .Claims = {{truth(false), Here, "the assertion holds"}}});
    return number(0, IntType);
  }
  if (IsOneOf({"memcpy", "memmove", "memset"}) && Count == 3) {
    lowerCopy(Call, Name);
    // Of the result it is only known that it is not null.
    return number(1, IntType);
  }
  if (Name == "free" && Count == 1) {
    Term Pointer = value(withoutPointerCasts(Call.getArg(0)));
    if (Pointer->Is != Form::Address || !Pointer->Var->Length ||
        Pointer->Operands.empty() || !Pointer->Operands[0]->isNumber(0) ||
        is_contained(StackArrays, Pointer->Var))
      return unmodelled("this 'free' is not modelled");
    requireSet(*Pointer->Var);
    Term Length = read(Pointer->Var->Length);
    require(binary(Length, "!=", number(Freed)), "nothing is freed twice");
    emit({.Is = Step::Assign,
          .Target = address(Length->Var),
          .Value = choice(binary(Length, "<", number(0, LongType)), Length,
                          number(Freed, LongType))});
    return number(0, IntType);
  }
  std::optional<Type> Of = scalarType(Call.getType());
  if (Of && ((Count == 1 && IsOneOf({"atoi", "atol", "atoll", "atof"})) ||
             (Count == 3 && IsOneOf({"strtol", "strtoll"}) &&
              isNull(Call.getArg(1)) && value(Call.getArg(2))->isNumber(10)))) {
    std::optional<unsigned> Index = argumentIndex(Call.getArg(0));
    if (Index.value_or(0) == 0)
      return unmodelled("'" + Name +
                        "' is modelled only on argv[N], with a constant N");
    return convert(read(Whole.argument(*Index, Of->isFloating())), *Of);
  }
  if (Name == "srand" && Count == 1) {
    discard(Call.getArg(0));
    return number(0, IntType);
  }
  if (Name == "rand" && Count == 0) {
    Term Any = unknown(IntType);
    return choice(binary(Any, "<", number(0, IntType)), number(0, IntType),
                  Any);
  }
  if (Of && Name == "time" && Count == 1 && isNull(Call.getArg(0)))
    return unknown(*Of);
  if (none_of(Call.arguments(), [](const Expr *Argument) {
        return Argument->getType()->isPointerType();
      }))
    if (Term Result = mathematical(
            *Call.getDirectCallee(),
            unsequenced(ArrayRef(Call.getArgs(), Call.getNumArgs()))))
      return Result;
  return unmodelled(
      IsOneOf({"malloc", "calloc"})
          ? "'" + Name + "' is modelled only right into a pointer variable"
          : "'" + Name + "' has no body here, and is not modelled");
}

Term Lowering::lowerCall(const CallExpr &Call) {
  SaveAndRestore Place(Here, locate(Call.getBeginLoc()));
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || !isa<DeclRefExpr>(Call.getCallee()->IgnoreParenImpCasts()))
    return unmodelled("a call through a pointer is not modelled");
  StringRef Name = Callee->getName();
  const FunctionDecl *Defined = Callee->getDefinition();
  if (Defined &&
      !Context.getSourceManager().isInSystemHeader(Defined->getLocation())) {
    std::vector<const Expr *> Parts;
    for (const Expr *Argument : Call.arguments())
      Parts.push_back(isArgumentVector(Argument) ? nullptr : Argument);
    std::vector<Term> Arguments = unsequenced(Parts);
    if (!IsApplying)
      return inlineCall(*Defined, Arguments);
    if (Term Result = is_contained(Arguments, nullptr)
                          ? nullptr
                          : applyFunction(*Defined, Arguments))
      return Result;
    return unknown(IntType);
  }
  if (isFromHeader(*Callee->getFirstDecl()) && !Callee->isImplicit())
    return lowerMPI(Call, Name);
  if (Name.starts_with("MPI_") || Name.starts_with("PMPI_"))
    return unmodelled(Name + " is not modelled");
  return lowerLibrary(Call, Name);
}

} // namespace apb::prove
