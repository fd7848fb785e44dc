// The program, its functions and its variables.

#include "Lowering.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace llvm;

namespace apb::prove {

Location Lowering::locate(SourceLocation At) const {
  return prove::locate(Context.getSourceManager(), At);
}

Statement &Lowering::emit(Statement New) {
  if (New.Where.Line == 0)
    New.Where = Here;
  ++Emitted;
  return Out->emplace_back(std::move(New));
}

Block Lowering::collect(function_ref<void()> Lower) {
  Block Collected;
  SaveAndRestore Redirect(Out, &Collected);
  Lower();
  return Collected;
}

Term Lowering::unmodelled(const Twine &What) {
  // One cause has many effects on its line.
  if (none_of(Whole.Obstacles,
              [&](const Remark &Known) { return Known.Where == Here; }))
    Whole.Obstacles.push_back({Here, What.str()});
  emit({Step::Unmodelled});
  return number(0, IntType);
}

void Lowering::require(const Term &Condition, const Twine &Text, bool Refutes) {
  if (!Condition->isNumber(1))
    emit(
        {.Is = Step::Check,
         .Claims = {{Condition, Here, Text.str(), Property::Safety, Refutes}}});
}

/// Whether \p Allowed, from an `assigns` clause, includes those elements.
static Term covers(const Term &Allowed, const Term &Target, const Term &Count) {
  std::vector<Term> Conditions;
  for (auto [Depth, Range] : enumerate(Allowed->Operands)) {
    if (Depth >= Target->Operands.size())
      return truth(false);
    const Term &First = Target->Operands[Depth];
    bool IsRange = Range->Is == Form::Range;
    Conditions.push_back(
        binary(IsRange ? Range->Operands[0] : Range, "<=", First));
    Conditions.push_back(
        binary(Depth + 1 < Target->Operands.size() || Count->isNumber(1)
                   ? First
                   : binary(binary(First, "+", Count), "-", number(1)),
               "<=", IsRange ? Range->Operands[1] : Range));
  }
  return allOf(Conditions);
}

void Lowering::checkAssigns(const Term &Target, const Term &Count) {
  for (const Frame &Call : Frames) {
    if (!Call.MayAssign || Target->Var == Phase ||
        Target->Var == Frames[0].Result)
      continue;
    bool IsStatic = any_of(make_second_range(Statics), [&](const Term &Place) {
      return Place && Place->Var == Target->Var;
    });
    if (!IsStatic &&
        !is_contained(ArrayRef(Whole.Memory).take_front(Call.Outer),
                      Target->Var))
      continue;
    Term Allowed = binary(Count, "<=", number(0));
    for (const Term &Place : *Call.MayAssign)
      if (Place->Var == Target->Var)
        Allowed = binary(Allowed, "||", covers(Place, Target, Count));
    if (!Allowed->isNumber(1))
      emit({.Is = Step::Check,
            .Claims = {{Allowed, Here,
                        "the 'assigns' clause of '" +
                            Call.Function->getNameAsString() +
                            "' allows this write"}}});
  }
}

void Lowering::assign(const Term &Target, const Term &Value) {
  if (Target->Is != Form::Address || !pointsToScalar(Target) ||
      Value->Is == Form::Address) {
    unmodelled("this assignment is not modelled");
    return;
  }
  checkAssigns(Target, number(1));
  emit({.Is = Step::Assign,
        .Target = Target,
        .Value = convert(Value, Target->Of)});
}

void Lowering::fill(const Term &Target, const Term &Count, const Term &Value) {
  if (Count)
    checkAssigns(Target, Count);
  emit({.Is = Step::Fill, .Target = Target, .Value = Value, .Count = Count});
}

Variable *Lowering::addMemory(StringRef Name, Type Of) {
  Variable *New = Whole.addVariable(Name, Of);
  Whole.Memory.push_back(New);
  return New;
}

Term Lowering::save(const Term &Value, StringRef Name) {
  if (Value->Is == Form::Address)
    return savePointer(Value, Name);
  if (Value->Is == Form::Number || Value->Is == Form::FloatingNumber)
    return Value;
  const Variable *Copy =
      addMemory(Name, Value->Of.Bits == 0 ? IntType : Value->Of);
  assign(address(Copy), Value);
  return read(Copy);
}

Term Lowering::savePointer(const Term &Pointer, StringRef Name) {
  std::vector<Term> Indices;
  for (const Term &Index : Pointer->Operands)
    Indices.push_back(save(Index, (Name + "_index").str()));
  return address(Pointer->Var, Indices);
}

Term Lowering::unknown(Type Of) {
  const Variable *Result = addMemory("unknown", Of);
  fill(address(Result), nullptr, nullptr);
  return read(Result);
}

std::string Lowering::mark(StringRef Name) {
  return emit({.Is = Step::Mark, .Label = Whole.uniqueName(Name)}).Label;
}

std::optional<Type> Lowering::scalarType(QualType Of) const {
  Of = Of.getCanonicalType();
  if (Of.isVolatileQualified())
    return std::nullopt;
  if (Of->isSpecificBuiltinType(BuiltinType::Float))
    return FloatType;
  if (Of->isSpecificBuiltinType(BuiltinType::Double))
    return DoubleType;
  if (!Of->isIntegerType() || Of->isBitIntType() ||
      Context.getTypeSize(Of) > 64)
    return std::nullopt;
  return Type{Of->isSignedIntegerType() ? Type::Signed : Type::Unsigned,
              unsigned(Context.getTypeSize(Of))};
}

/// Gives the variable's address, or null if its type is not modelled. A pointer
/// stands for the array that will be allocated for it.
Term Lowering::createObject(const VarDecl &Var) {
  QualType Of = Var.getType();
  std::vector<int64_t> Extents;
  bool IsDynamic = Of->isPointerType() || Of->isVariableArrayType();
  if (IsDynamic) {
    Of = Of->isPointerType() ? Of->getPointeeType()
                             : Context.getAsArrayType(Of)->getElementType();
    Extents.push_back(int64_t(IntType.greatest()));
  } else {
    while (const ConstantArrayType *Array =
               Context.getAsConstantArrayType(Of)) {
      Extents.push_back(Array->getSExtSize());
      Of = Array->getElementType();
    }
  }
  std::optional<Type> Element = scalarType(Of);
  if (!Element || is_contained(Extents, 0) || Var.hasAttr<CleanupAttr>() ||
      Var.getType().isVolatileQualified())
    return nullptr;
  Variable *New = addMemory(Var.getName(), *Element);
  New->Extents = Extents;
  if (IsDynamic)
    New->Length = addMemory(New->Name + "_length", LongType);
  return Var.getType()->isPointerType() ? decay(address(New)) : address(New);
}

/// Null for a variable that is not modelled.
Term Lowering::placeOf(const VarDecl &Var) {
  if (Var.hasLocalStorage()) {
    auto [Entry, IsNew] = Frames.back().Places.try_emplace(&Var);
    if (IsNew && !isa<ParmVarDecl>(Var))
      Entry->second = createObject(Var);
    return Entry->second;
  }
  auto [Entry, IsNew] = Statics.try_emplace(Var.getCanonicalDecl());
  const VarDecl *Defined = Var.getDefinition();
  for (const VarDecl *Each : Var.redecls())
    if (!Defined &&
        Each->isThisDeclarationADefinition() == VarDecl::TentativeDefinition)
      Defined = Each;
  if (!IsNew || !Defined ||
      (Var.getType()->isPointerType() && Defined->hasInit() &&
       !isNull(Defined->getInit())))
    return Entry->second;
  Term Object = Entry->second = createObject(*Defined);
  if (!Object)
    return nullptr;
  SaveAndRestore Redirect(Out, &Startup);
  SaveAndRestore Place(Here, locate(Defined->getLocation()));
  SaveAndRestore Callers(Frames, std::deque<Frame>(1));
  if (const Variable *Length = Object->Var->Length)
    assign(address(Length), number(Unallocated));
  else if (Defined->hasInit())
    initialize(Object, *Defined->getInit());
  else if (pointsToScalar(Object))
    assign(Object, number(0));
  else
    fill(Object, nullptr, convert(number(0), Object->Of));
  return Object;
}

void Lowering::initialize(const Term &Object, const Expr &Value) {
  const auto *List = dyn_cast<InitListExpr>(&Value);
  if (isa<ImplicitValueInitExpr>(Value)) {
    if (Object->Operands.empty())
      assign(Object, number(0));
  } else if (pointsToScalar(Object)) {
    if (List && List->getNumInits() > 0)
      initialize(Object, *List->getInit(0));
    else
      assign(Object, List ? number(0) : value(&Value));
  } else if (!List || List->isStringLiteralInit() ||
             (List->getNumInits() > 1 && List->HasSideEffects(Context))) {
    unmodelled("this initializer is not modelled");
  } else {
    if (Object->Operands.empty())
      fill(Object, nullptr, convert(number(0), Object->Of));
    for (auto [Index, Part] : enumerate(List->inits()))
      initialize(offset(decay(Object), number(Index, LongType)), *Part);
  }
}

void Lowering::declare(const VarDecl &Var) {
  Frames.back().Visible.emplace_back(Var.getName(), &Var);
  const Expr *Init = Var.getInit();
  if (!Var.hasLocalStorage() || (isStatus(Var.getType()) && !Init))
    return;
  QualType Of = Var.getType();
  if (Of->isPointerType() && Init && !isNull(Init) && !asAllocation(*Init) &&
      !Of->isVariablyModifiedType() && !Var.hasAttr<CleanupAttr>()) {
    // Such a pointer is another name for a place, and never changes.
    Term Pointer = pointerArgument(value(Init));
    Frames.back().Places[&Var] =
        Pointer ? savePointer(Pointer, Var.getName()) : nullptr;
    return;
  }
  Term Object = placeOf(Var);
  if (!Object) {
    unmodelled("the type '" + Of.getAsString() + "' of '" + Var.getName() +
               "' is not modelled");
    return;
  }
  const Variable &New = *Object->Var;
  if (const VariableArrayType *Array = Context.getAsVariableArrayType(Of)) {
    Term Length = value(Array->getSizeExpr());
    require(within(number(0), binary(Length, "-", number(1)),
                   number(New.Extents[0])),
            "the array's length is a positive 'int'", false);
    assign(address(New.Length), Length);
    StackArrays.push_back(&New);
    Whole.Allocates = true;
  } else if (New.Length) {
    assign(address(New.Length), number(Init ? Unallocated : Unset));
    if (Init)
      allocate(New, *Init);
    else
      UnsetArrays.push_back(&New);
    return;
  }
  if (Init)
    initialize(Object, *Init);
  else
    fill(Object, nullptr, nullptr);
}

std::vector<Clause> Lowering::clausesAt(SourceLocation At) {
  auto Found = Notes.Before.find(At);
  if (Found == Notes.Before.end())
    return {};
  Found->second.IsUsed = true;
  return Reader.split(Found->second.Text);
}

void Lowering::assume(const Clause &Precondition) {
  unsigned Failures = Reader.Failures;
  Term Condition = Reader.readPredicate(Precondition);
  // Only `argc` has a value before `main` starts.
  if (const FunctionDecl *Main = Frames.back().Function; !Main->param_empty())
    if (Term Count = placeOf(*Main->getParamDecl(0)))
      Condition =
          substitute(Condition, {{Count->Var, read(Whole.ArgumentCount)}});
  VariableSet Reads;
  Whole.addDeepReads(Condition, Reads);
  bool IsPlain =
      all_of(Reads, [&](const Variable *Var) { return Whole.isInput(Var); });
  walk(Condition, [&](const Node &Part) {
    IsPlain &= Part.Is != Form::At && Part.Is != Form::Call;
  });
  if (!IsPlain)
    Whole.Obstacles.push_back({Precondition.Where,
                               "a precondition of 'main' may speak only of "
                               "\\nprocs, \\argc and \\argument(N)"});
  Whole.CanRun &= IsPlain && Failures == Reader.Failures;
  std::string Text;
  for (const Token &Word : Precondition.Text) {
    bool Joins = Text.empty() || Text.back() == '(' || Word.Text == ")" ||
                 Word.Text == "," || (Word.Text == "(" && isalpha(Text.back()));
    Text += (Joins ? "" : " ") + Word.Text;
  }
  Whole.Assumptions.push_back({Condition, Precondition.Where, Text});
}

void Lowering::lowerContract(const FunctionDecl &Callee, bool IsEntry) {
  Frame &Call = Frames.back();
  SaveAndRestore Reading(Call.IsInEnsures, !IsEntry);
  std::string Of = " of '" + Callee.getNameAsString() + "' holds";
  if (IsEntry && Frames.size() > 1)
    Of += " at the call on line " + std::to_string(Here.Line);
  for (const FunctionDecl *Declared : Callee.redecls()) {
    SaveAndRestore Scope(Call.Visible, {});
    for (auto [Spelled, Parameter] :
         zip(Declared->parameters(), Callee.parameters()))
      Call.Visible.emplace_back(Spelled->getName(), Parameter);
    unsigned Failures = Reader.Failures;
    std::vector<Clause> Clauses = clausesAt(Declared->getBeginLoc());
    Whole.CanRun &= Frames.size() > 1 || Failures == Reader.Failures;
    for (const Clause &Each : Clauses) {
      if (Each.Is == Keyword::Requires && IsEntry && Frames.size() == 1) {
        assume(Each);
      } else if (Each.Is == (IsEntry ? Keyword::Requires : Keyword::Ensures)) {
        Term Condition = Reader.readPredicate(Each);
        emit({.Is = Step::Check,
              .Claims = {{Condition, Each.Where,
                          (IsEntry ? "the precondition" : "the postcondition") +
                              Of}}});
      } else if (Each.Is == Keyword::Assigns && IsEntry) {
        if (!Call.MayAssign)
          Call.MayAssign.emplace();
        for (const Term &Place : Reader.readLocations(Each))
          Call.MayAssign->push_back(rewrite(Place, [&](const Term &Part) {
            return Part->Is == Form::Address || Part->Is == Form::Range
                       ? nullptr
                       : at(Part, Call.Labels["Pre"]);
          }));
      } else if (Each.Is >= Keyword::Assert && IsEntry) {
        Whole.Obstacles.push_back(
            {Each.Where,
             "this annotation is no part of a function's contract"});
      }
    }
  }
}

Term Lowering::inlineCall(const FunctionDecl &Callee,
                          const std::vector<Term> &Arguments) {
  std::string Name = Callee.getNameAsString();
  if (Emitted >= MostStatements)
    return number(0, IntType);
  if (any_of(Frames,
             [&](const Frame &Open) { return Open.Function == &Callee; }))
    return unmodelled("the recursion of '" + Name + "' is not modelled");
  std::optional<Type> Returned = scalarType(Callee.getReturnType());
  if (Callee.isVariadic() || Arguments.size() != Callee.getNumParams() ||
      Callee.isWeak() || (!Returned && !Callee.getReturnType()->isVoidType()))
    return unmodelled("the signature of '" + Name + "' is not modelled");
  bool IsMain = Frames.size() == 1 && !Frames[0].Function;
  Frame &Call = IsMain ? Frames[0] : Frames.emplace_back();
  Call.Function = &Callee;
  Call.Outer = IsMain ? 0 : Whole.Memory.size();
  Call.ReturnLabel = Whole.uniqueName(Name + "_end");
  for (auto [Parameter, Argument] : zip(Callee.parameters(), Arguments)) {
    Call.Visible.emplace_back(Parameter->getName(), Parameter);
    QualType Written = Parameter->getOriginalType();
    const VariableArrayType *Sized = Context.getAsVariableArrayType(Written);
    if (Parameter->getType()->isVariablyModifiedType() ||
        (Sized && Sized->getSizeExpr() &&
         Sized->getSizeExpr()->HasSideEffects(Context))) {
      unmodelled("the type of the parameter '" + Parameter->getName() +
                 "' is not modelled");
    } else if (Parameter->getType()->isPointerType()) {
      if (Term Pointer = Argument ? pointerArgument(Argument) : nullptr)
        Call.Places[Parameter] = savePointer(Pointer, Parameter->getName());
    } else if (Term Object = Call.Places[Parameter] = createObject(*Parameter);
               Object && Argument) {
      assign(Object, convertTo(Argument, Parameter->getType()));
    } else {
      unmodelled("the parameter '" + Parameter->getName() +
                 "' is not modelled");
    }
  }
  if (Returned) {
    Call.Result = addMemory(Name + "_result", *Returned);
    if (IsMain)
      assign(address(Call.Result), number(0));
    else if (!isa_and_nonnull<ReturnStmt>(
                 cast<CompoundStmt>(Callee.getBody())->body_back()))
      fill(address(Call.Result), nullptr, nullptr);
  }
  Call.Labels["Pre"] = Call.Labels["Old"] = mark(Name + "_start");
  lowerContract(Callee, true);
  emitScope(Call.ReturnLabel, lowerApart(Callee.getBody()));
  lowerContract(Callee, false);
  Term Result = Call.Result ? read(Call.Result) : number(0, IntType);
  Frames.pop_back();
  return Result;
}

std::optional<Remark> Lowering::lowerProgram(const FunctionDecl &Main) {
  Here = Whole.Start = locate(Main.getLocation());
  Whole.End = locate(Main.getEndLoc());
  Out = &Startup;
  Frames.emplace_back();
  Phase = addMemory("mpi_phase", IntType);
  assign(address(Phase), number(0));
  if (Context.getTypeSize(Context.IntTy) != 32 ||
      Context.getTypeSize(Context.LongTy) != 64)
    unmodelled("only targets with a 32-bit 'int' and a 64-bit 'long' are "
               "modelled");

  // Definitions may name the outermost variables of `main`.
  for (const Stmt *One : Main.getBody()->children())
    if (const auto *Group = dyn_cast<DeclStmt>(One))
      for (const Decl *Declared : Group->decls())
        if (const auto *Var = dyn_cast<VarDecl>(Declared);
            Var && !lookUp(Var->getName()) &&
            (!Var->getType()->isPointerType() || !Var->hasInit() ||
             isNull(Var->getInit()) || asAllocation(*Var->getInit())))
          Frames[0].Visible.emplace_back(Var->getName(), Var);
  for (const Tokens &Global : Notes.Globals)
    Reader.readGlobals(Global);
  Frames[0].Visible.clear();

  std::vector<Term> Arguments(Main.getNumParams());
  if (!Arguments.empty())
    Arguments[0] = read(Whole.ArgumentCount);
  Block Body = collect([&] {
    inlineCall(Main, Arguments);
    Here = Whole.End;
    // To end before MPI_Init is no misuse, but is beyond the model.
    for (int Early : {0, 1})
      require(binary(read(Phase), "!=", number(Early)),
              "the process has called MPI_Finalize when it ends", Early == 1);
  });
  if (Emitted >= MostStatements) {
    Whole.Obstacles = {
        {Whole.Start, "with its calls inlined, the program has more than " +
                          std::to_string(MostStatements) + " steps"}};
    Whole.CanRun = false;
  }
  Whole.Body = std::move(Startup);
  append_range(Whole.Body, Body);
  return Reader.Mistake;
}

const NamedDecl *Lowering::lookUp(StringRef Name) const {
  for (const auto &[Spelled, Declared] : reverse(Frames.back().Visible))
    if (Spelled == Name)
      return Declared;
  for (const NamedDecl *Declared :
       Context.getTranslationUnitDecl()->lookup(&Context.Idents.get(Name)))
    if (!isa<TagDecl>(Declared))
      return Declared;
  return nullptr;
}

Term Lowering::valueNamed(StringRef Name) {
  if (Name == "\\result")
    return Frames.back().IsInEnsures && Frames.back().Result
               ? read(Frames.back().Result)
               : nullptr;
  const NamedDecl *Declared = lookUp(Name);
  if (const auto *Enumerator = dyn_cast_or_null<EnumConstantDecl>(Declared))
    return constant(*Enumerator);
  const auto *Var = dyn_cast_or_null<VarDecl>(Declared);
  if (!Var)
    return nullptr;
  Term Place = placeOf(*Var);
  if (!Place)
    return unmodelled("an annotation names '" + Name +
                      "', which is not modelled");
  if (Var->getType()->isPointerType())
    return Place;
  if (!pointsToScalar(Place))
    return decay(Place);
  return isa<ParmVarDecl>(Var) && Frames.back().IsInEnsures
             ? at(read(Place->Var), Frames.back().Labels["Pre"])
             : read(Place->Var);
}

std::optional<Type> Lowering::typeNamed(StringRef Name) {
  const auto *Alias = dyn_cast_or_null<TypedefNameDecl>(lookUp(Name));
  return Alias ? scalarType(Alias->getUnderlyingType()) : std::nullopt;
}

std::optional<std::string> Lowering::labelNamed(StringRef Name) {
  auto Found = Frames.back().Labels.find(Name.str());
  if (Found == Frames.back().Labels.end())
    return std::nullopt;
  return Found->second;
}

std::optional<Type> Lowering::messageType() {
  std::optional<Type> Common;
  for (const Decl *Declared : Context.getTranslationUnitDecl()->decls()) {
    const auto *Group = dyn_cast<EnumDecl>(Declared);
    if (!Group || !isFromHeader(*Group))
      continue;
    for (const EnumConstantDecl *Constant : Group->enumerators()) {
      std::optional<Type> Of =
          elementType(Constant->getInitVal().getExtValue());
      if (!Of || !Constant->isReferenced())
        continue;
      Of = Of->isFloating() ? *Of : IntegerType;
      if (Common && Common != Of)
        return std::nullopt;
      Common = Of;
    }
  }
  return Common;
}

} // namespace apb::prove
