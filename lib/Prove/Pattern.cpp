// Runs the program on symbols.

#include "Pattern.h"
#include "Counting.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace apb::prove {

/// A value with more nodes counts as unknown.
static constexpr unsigned MostNodes = 400;
static constexpr size_t MostSites = 64;

std::optional<Wide> coefficient(const Term &Value, const Variable *Var) {
  if (!mentions(Value, Var))
    return 0;
  if (Value->Is == Form::Read)
    return 1;
  std::vector<Wide> Factors;
  for (const Term &Operand : Value->Operands) {
    std::optional<Wide> Factor = coefficient(Operand, Var);
    if (!Factor)
      return std::nullopt;
    Factors.push_back(*Factor);
  }
  if (Value->Is == Form::Unary && Value->Name == "-")
    return -Factors[0];
  if (Value->isBinary("+") || Value->isBinary("-"))
    return compute(Factors[0], Value->Name, Factors[1]);
  for (int Side : {0, 1})
    if (Value->isBinary("*") && Value->Operands[Side]->Is == Form::Number)
      return compute(Value->Operands[Side]->Value, "*", Factors[1 - Side]);
  return std::nullopt;
}

namespace {

struct State {
  /// Null for a value that depends on data. One that was never set is absent.
  Substitution Values;
  /// The conditions under which a process gets here.
  std::vector<Term> Path;
  bool IsReached = true;
};

class PatternFinder {
public:
  explicit PatternFinder(Program &Whole) : Whole(Whole) {}
  Pattern find();

private:
  Term evaluate(const Term &Value);
  Term wrapAround(const Term &Dividend, const Term &Divisor) const;
  Term unknownCondition();
  bool isKnown(const Term &Condition) const;
  void merge(State Other);
  void run(const Block &Body);
  void runIf(const Statement &If);
  void runLoop(const Statement &Loop);
  void runCycle(const Statement &Loop);
  void addSite(const Statement &Call);
  void noteShared();
  void forget(const Statement &Loop);
  void refuse(const Location &Where, const Twine &Why);

  Program &Whole;
  Pattern Found;
  State Now;
  Location Here;
  std::vector<const Cycle *> Nest;
  /// The states in which each label is jumped to.
  std::map<std::string, std::vector<State>> Jumps;
  VariableSet Unknowns;
};

} // namespace

void PatternFinder::refuse(const Location &Where, const Twine &Why) {
  if (none_of(Whole.Obstacles,
              [&](const Remark &Known) { return Known.Where == Where; }))
    Whole.Obstacles.push_back({Where, Why.str()});
}

/// `(rank + 1) % size` and its kin without the remainder, or null.
Term PatternFinder::wrapAround(const Term &Dividend,
                               const Term &Divisor) const {
  Term Rank = read(Whole.Rank);
  Term Last = binary(read(Whole.Size), "-", number(1));
  std::optional<Wide> Turns = coefficient(Dividend, Whole.Size);
  if (!isSame(Divisor, read(Whole.Size)) ||
      coefficient(Dividend, Whole.Rank) != 1 || (Turns != 0 && Turns != 1))
    return nullptr;
  Term Shift =
      substitute(Dividend, {{Whole.Rank, number(0)}, {Whole.Size, number(0)}});
  if (Shift->isNumber(1))
    return choice(binary(Rank, "<", Last), binary(Rank, "+", number(1)),
                  number(0));
  if (Shift->isNumber(-1) && Turns == 1)
    return choice(binary(Rank, ">", number(0)), binary(Rank, "-", number(1)),
                  Last);
  return nullptr;
}

/// Takes it that no integer wraps. Null if the value depends on data.
Term PatternFinder::evaluate(const Term &Value) {
  if (Value->Is == Form::Read) {
    if (Value->Var == Whole.Rank || Whole.isInput(Value->Var))
      return Value;
    auto Known = Now.Values.find(Value->Var);
    return Known == Now.Values.end() ? nullptr : Known->second;
  }
  Node Copy = *Value;
  for (Term &Operand : Copy.Operands)
    Operand = evaluate(Operand);
  const std::vector<Term> &Parts = Copy.Operands;
  if (is_contained(Parts, nullptr))
    return nullptr;
  if (Copy.Of.isMachineInteger() && Copy.Is != Form::Operation)
    Copy.Of = IntegerType;
  Term Result;
  if (Copy.isBinary("%"))
    Result = wrapAround(Parts[0], Parts[1]);
  if (Copy.isBinary("!=") && Parts[1]->isNumber(0))
    Result = convert(Parts[0], BooleanType);
  if (!Result)
    Result = Copy.Is == Form::Cast     ? Parts[0]
             : Copy.Is == Form::Unary  ? unary(Copy.Name, Parts[0], Copy.Of)
             : Copy.Is == Form::Binary ? binary(Parts[0], Copy.Name, Parts[1])
             : Copy.Is == Form::Choice ? choice(Parts[0], Parts[1], Parts[2])
                                       : make(Copy);
  if (!Found.LargeSum && Value->Of == IntType && Result->isBinary("+") &&
      coefficient(Result, Whole.Size) == 1 &&
      (coefficient(Result, Whole.Rank) == 1 ||
       any_of(Whole.Rounds, [&](const Variable *Round) {
         return coefficient(Result, Round) == 1;
       })))
    Found.LargeSum = Here;
  return Result->Size > MostNodes ? nullptr : Result;
}

Term PatternFinder::unknownCondition() {
  const Variable *Unknown = Whole.addVariable("data", BooleanType);
  Unknowns.insert(Unknown);
  return read(Unknown);
}

bool PatternFinder::isKnown(const Term &Condition) const {
  VariableSet Reads;
  addReads(Condition, Reads);
  return none_of(Reads,
                 [&](const Variable *Var) { return Unknowns.contains(Var); });
}

void PatternFinder::merge(State Other) {
  if (!Other.IsReached)
    return;
  if (!Now.IsReached) {
    Now = std::move(Other);
    return;
  }
  auto [Mine, Theirs] = std::ranges::mismatch(Now.Path, Other.Path);
  Term First = allOf({Mine, Now.Path.end()});
  Term Second = allOf({Theirs, Other.Path.end()});
  Now.Path.erase(Mine, Now.Path.end());
  if (First->Size + Second->Size > MostNodes &&
      !isSame(First, negation(Second)))
    Now.Path.push_back(unknownCondition());
  else if (!isSame(First, negation(Second)))
    Now.Path.push_back(binary(First, "||", Second));
  bool CanTell = isKnown(Second);
  for (auto &[Var, Value] : Other.Values) {
    auto [Entry, IsNew] = Now.Values.try_emplace(Var, Value);
    Term &Kept = Entry->second;
    if (IsNew || (Kept && Value && isSame(Kept, Value)))
      continue;
    Kept = Kept && Value && CanTell ? choice(Second, Value, Kept) : nullptr;
    if (Kept && Kept->Size > MostNodes)
      Kept = nullptr;
  }
}

void PatternFinder::runIf(const Statement &If) {
  Term Test = evaluate(If.Value);
  if (Test && Test->Is == Form::Number) {
    run(Test->Value ? If.Body : If.Otherwise);
    return;
  }
  if (!Test)
    Test = unknownCondition();
  State Taken = Now;
  Now.Path.push_back(negation(Test));
  Taken.Path.push_back(Test);
  std::swap(Now, Taken);
  run(If.Body);
  std::swap(Now, Taken);
  run(If.Otherwise);
  merge(std::move(Taken));
}

void PatternFinder::forget(const Statement &Loop) {
  for (const Variable *Var : writes(Loop.Body))
    Now.Values[Var] = nullptr;
}

/// The labels outside \p Loop that it jumps to.
static std::vector<std::string> exitsOf(const Statement &Loop) {
  std::vector<std::string> Inner;
  std::vector<std::string> Exits;
  walk(Loop.Body, [&](const Statement &One) {
    if (One.Is == Step::Scope)
      Inner.push_back(One.Label);
    if (One.Is == Step::Leave && !is_contained(Inner, One.Label) &&
        !is_contained(Exits, One.Label))
      Exits.push_back(One.Label);
  });
  return Exits;
}

void PatternFinder::runLoop(const Statement &Loop) {
  forget(Loop);
  for (const std::string &Label : exitsOf(Loop)) {
    Term Jumped = unknownCondition();
    Jumps[Label].emplace_back(Now).Path.push_back(Jumped);
    Now.Path.push_back(negation(Jumped));
  }
}

void PatternFinder::runCycle(const Statement &Loop) {
  std::optional<Counting> Counted = findCounting(Loop);
  Term Distance = Counted ? evaluate(Counted->Distance) : nullptr;
  Term Stride = Counted ? evaluate(Counted->Stride) : nullptr;
  StringRef Why = !exitsOf(Loop).empty() ? "can be left early"
                  : !Stride || !Counted->IsSoleTest
                      ? "does not just count to a bound"
                  : !Distance ? "has a bound that depends on data"
                  : Nest.size() == MostRounds ? "is inside three others"
                                              : "";
  if (!Why.empty()) {
    refuse(Loop.Where,
           "a loop that communicates and " + Why + " is not modelled");
    forget(Loop);
    return;
  }
  Term Trips =
      choice(binary(Distance, ">", number(0)),
             binary(binary(Distance, "+", binary(Stride, "-", number(1))), "/",
                    Stride),
             number(0));
  Cycle &New = Found.Cycles.emplace_back(Cycle{
      &Loop, Whole.Rounds[Nest.size()], Trips, {}, Found.Sites.size(), Nest});
  New.Nest.push_back(&New);
  for (const auto &[Var, Amount] : findStrides(Loop)) {
    Term Start = evaluate(read(Var));
    Term Each = evaluate(Amount);
    // An unsigned sum may be meant to wrap.
    if (Start && Each &&
        (Var->Of.Is == Type::Signed || Var == Counted->Counter))
      New.Counters.emplace_back(
          Var, binary(Start, "+", binary(Each, "*", read(New.Round))));
  }
  forget(Loop);
  State After = Now;
  for (const auto &[Var, Value] : New.Counters) {
    Now.Values[Var] = Value;
    After.Values[Var] = substitute(Value, {{New.Round, Trips}});
  }
  Nest.push_back(&New);
  run(Loop.Body);
  Nest.pop_back();
  Now = std::move(After);
}

void PatternFinder::noteShared() {
  for (const Claim &Invariant : Whole.Invariants) {
    VariableSet Reads;
    Whole.addDeepReads(Invariant.Condition, Reads);
    for (const Variable *Var : Reads) {
      if (Whole.isInput(Var))
        continue;
      Term Value = evaluate(read(Var));
      VariableSet Sources;
      addReads(Value, Sources);
      if (!Value ||
          !all_of(Sources,
                  [&](const Variable *Each) { return Whole.isInput(Each); }) ||
          !isSame(Found.Shared.try_emplace(Var, Value).first->second, Value))
        refuse(Invariant.Where,
               "a global invariant reads '" +
                   (Var == Whole.Rank ? "\\rank" : Var->Name) +
                   "', which is not seen to have one value in all processes "
                   "whenever they communicate");
    }
  }
}

void PatternFinder::addSite(const Statement &Call) {
  Site New = {&Call,
              Now.Path,
              Nest,
              evaluate(Call.Peer),
              evaluate(Call.Tag),
              Call.Count ? evaluate(Call.Count) : nullptr};
  if (!New.Peer || !New.Tag || !isKnown(allOf(New.Guard)))
    refuse(Call.Where,
           Twine(!New.Peer  ? "the partner of this "
                 : !New.Tag ? "the tag of this "
                            : "whether a process reaches this ") +
               Call.Label +
               " is not seen to follow from the rank, the number of processes, "
               "the arguments and loop counters");
  else if (Found.Sites.size() < MostSites)
    Found.Sites.push_back(std::move(New));
  else
    refuse(Whole.Start, "with its calls inlined, the program has more than " +
                            Twine(MostSites) + " steps of communication");
  noteShared();
}

void PatternFinder::run(const Block &Body) {
  for (const Statement &One : Body) {
    if (!Now.IsReached)
      return;
    Here = One.Where;
    if (One.Peer)
      addSite(One);
    if (One.Is == Step::Assign && One.Target->Operands.empty()) {
      Now.Values[One.Target->Var] = evaluate(One.Value);
    } else if (One.Is == Step::Fill && !One.Value) {
      Now.Values.erase(One.Target->Var);
    } else if (const Variable *Var = written(One)) {
      Now.Values[Var] = nullptr;
    } else if (One.Is == Step::If) {
      runIf(One);
    } else if (One.Is == Step::Loop) {
      communicates(One.Body) ? runCycle(One) : runLoop(One);
    } else if (One.Is == Step::Leave) {
      Jumps[One.Label].push_back(Now);
      Now.IsReached = false;
    } else if (One.Is == Step::Scope) {
      run(One.Body);
      for (State &Jumped : reverse(Jumps[One.Label]))
        merge(std::move(Jumped));
    }
  }
}

Pattern PatternFinder::find() {
  run(Whole.Body);
  if (Found.Sites.empty())
    noteShared();
  if (Whole.Obstacles.empty())
    countMessages(Whole, Found);
  return std::move(Found);
}

Pattern findPattern(Program &Whole) { return PatternFinder(Whole).find(); }

} // namespace apb::prove
