#include "Run.h"
#include "Evaluator.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace apb::prove {

/// The nodes that one annotation may take to evaluate.
static constexpr int64_t FuelPerClaim = 30'000;
/// What the search takes MPI_PROC_NULL to be.
static constexpr int NullRank = -2;

namespace {

struct Process {
  /// A statement of a block, and the statement that holds the block.
  struct Position {
    const Block *Body;
    size_t Next = 0;
    const Statement *Owner = nullptr;
  };

  unsigned Rank;
  Memory Now;
  std::map<std::string, Memory> Marks;
  /// Empty when it has finished.
  std::vector<Position> Stack;
  /// Set while it is blocked.
  std::optional<Event> Waiting;
};

enum class Outcome : uint8_t { Done, Blocked, Stopped };

class Runner {
public:
  Runner(const Program &Whole, unsigned Buffer, int64_t Fuel)
      : Whole(Whole), Buffer(Buffer), Fuel(Fuel), ClaimFuel(Fuel / 4) {}
  RunResult run(unsigned Count, const std::vector<int> &Arguments);

private:
  Evaluator evaluator(const Process &Own, int64_t &Budget) const {
    return {Whole, Network, Own.Now, Own.Marks, Budget};
  }
  Outcome fail(const Process &Own, const Location &Where, const Twine &Text);
  bool isBroken(const Process &Own, const Term &Condition);
  void test(const Process &Own, const std::vector<Claim> &Claims);
  bool advance(Process &Own);
  Outcome execute(Process &Own, const Statement &One, Evaluator &Terms);
  Outcome fill(Process &Own, const Statement &Fill, Evaluator &Terms);
  Outcome communicate(Process &Own, const Statement &Call, Evaluator &Terms);
  void conclude();

  const Program &Whole;
  unsigned Buffer;
  int64_t Fuel;
  int64_t ClaimFuel;
  /// What annotations read at each label.
  StringMap<VariableSet> ReadAt;
  Channels Network;
  std::vector<Process> Processes;
  Counterexample Story;
  RunResult Result;
  bool HasStopped = false;
};

} // namespace

Outcome Runner::fail(const Process &Own, const Location &Where,
                     const Twine &Text) {
  if (!Result.Failure) {
    Result.Failure = Story;
    Result.Failure->Ending = {{Own.Rank, Where, Text.str()}};
  }
  return Outcome::Stopped;
}

bool Runner::isBroken(const Process &Own, const Term &Condition) {
  int64_t Given = std::min(FuelPerClaim, ClaimFuel);
  int64_t Left = Given;
  Value Holds = evaluator(Own, Left).evaluate(Condition);
  ClaimFuel -= Given - std::max<int64_t>(Left, 0);
  return Holds && !Holds->Integer;
}

/// The run goes on after a broken annotation, since a deadlock may follow.
void Runner::test(const Process &Own, const std::vector<Claim> &Claims) {
  for (const Claim &Each : Claims)
    if (!Result.Failure && isBroken(Own, Each.Condition))
      fail(Own, Each.Where, "it is false that " + Each.Text);
}

static std::string describe(const Message &Sent) {
  if (Sent.Elements.size() != 1 || !Sent.Elements[0])
    return utostr(Sent.Elements.size()) +
           (Sent.Elements.size() == 1 ? " element" : " elements");
  return "the value " +
         (elementType(Sent.Datatype)->isFloating()
              ? formatv("{0}", format("%g", Sent.Elements[0]->Real)).str()
              : toString(Sent.Elements[0]->Integer));
}

Outcome Runner::communicate(Process &Own, const Statement &Call,
                            Evaluator &Terms) {
  Value Peer = Terms.evaluate(Call.Peer);
  Value Tag = Terms.evaluate(Call.Tag);
  Value Count = Call.Count ? Terms.evaluate(Call.Count) : Scalar{};
  std::optional<Wide> First = 0;
  if (Count && Count->Integer > 0)
    First = Terms.offsetOf(*Call.Target);
  if (!Peer || !Tag || !Count || !First || Count->Integer > Fuel)
    return Outcome::Stopped;
  bool Receives = Call.Is == Step::Receive;
  Channel &Line = Receives ? Network[{Peer->Integer, Own.Rank, Tag->Integer}]
                           : Network[{Own.Rank, Peer->Integer, Tag->Integer}];
  std::string Partner = "process " + toString(Peer->Integer) + " with tag " +
                        toString(Tag->Integer);
  Fuel -= 50;
  if (Call.Is == Step::Post) {
    Message &New = Line.Messages.emplace_back(Message{Call.Datatype});
    for (Wide Index = 0; Index < Count->Integer; ++Index, --Fuel)
      New.Elements.push_back(Own.Now.load(Call.Target->Var, *First + Index));
    Story.Trace.push_back(
        {Own.Rank, Call.Where, "offers " + describe(New) + " to " + Partner});
    return Outcome::Done;
  }
  // With an obstacle, their variables may differ between processes.
  if (!Own.Waiting && Whole.Obstacles.empty())
    test(Own, Whole.Invariants);
  size_t Unreceived = Line.Messages.size() - Line.Received;
  if (Receives ? Unreceived == 0
               : Unreceived > (Call.IsSynchronous ? 0 : Buffer)) {
    Own.Waiting = {Own.Rank, Call.Where,
                   "waits in " + Call.Label +
                       (Receives ? " to receive from " : " to send to ") +
                       Partner};
    return Outcome::Blocked;
  }
  Own.Waiting.reset();
  if (!Receives)
    return Outcome::Done;
  const Message &Next = Line.Messages[Line.Received++];
  if (Wide{Next.Elements.size()} > Count->Integer)
    return fail(Own, Call.Where,
                "the message from " + Partner + " has " +
                    Twine(Next.Elements.size()) +
                    " elements, but the count is " + toString(Count->Integer));
  if (Next.Datatype != Call.Datatype && !Next.Elements.empty())
    return fail(Own, Call.Where,
                "the message from " + Partner + " has another datatype");
  for (auto [Index, Element] : enumerate(Next.Elements))
    Own.Now.store(Call.Target->Var, *First + Index, Element);
  Story.Trace.push_back({Own.Rank, Call.Where,
                         "receives " + describe(Next) + " from " + Partner});
  return Outcome::Done;
}

Outcome Runner::fill(Process &Own, const Statement &Fill, Evaluator &Terms) {
  const Variable *Var = Fill.Target->Var;
  if (!Fill.Count) {
    Own.Now.reset(Var, Fill.Value ? Terms.evaluate(Fill.Value) : std::nullopt);
    return Outcome::Done;
  }
  Value Count = Terms.evaluate(Fill.Count);
  Value Start = Terms.evaluate(Fill.Target->Operands.back());
  std::optional<Wide> First = Terms.offsetOf(*Fill.Target);
  if (!Count || Count->Integer > Fuel || (Count->Integer > 0 && !First))
    return Outcome::Stopped;
  std::vector<Value> Values;
  for (Wide Index = 0; Index < Count->Integer; ++Index) {
    Terms.Bindings = {{Whole.Element, Scalar{Start->Integer + Index}}};
    Values.push_back(Terms.evaluate(Fill.Value));
  }
  for (auto [Index, Each] : enumerate(Values))
    Own.Now.store(Var, *First + Index, Each);
  return Outcome::Done;
}

/// The process's position is already past \p One.
Outcome Runner::execute(Process &Own, const Statement &One, Evaluator &Terms) {
  switch (One.Is) {
  case Step::Assign: {
    std::optional<Wide> Offset = Terms.offsetOf(*One.Target);
    if (!Offset)
      return Outcome::Stopped;
    Own.Now.store(One.Target->Var, *Offset, Terms.evaluate(One.Value));
    return Outcome::Done;
  }
  case Step::Fill:
    return fill(Own, One, Terms);
  case Step::Check: {
    const Claim &Needed = One.Claims[0];
    if (Needed.Part != Property::Safety) {
      test(Own, One.Claims);
      // A failed `assert` of C ends the program.
      return Needed.Condition->isNumber(0) ? Outcome::Stopped : Outcome::Done;
    }
    Value Holds = Terms.evaluate(Needed.Condition);
    if (Holds && !Holds->Integer && Needed.Refutes)
      return fail(Own, Needed.Where, "it is false that " + Needed.Text);
    return Holds && Holds->Integer ? Outcome::Done : Outcome::Stopped;
  }
  case Step::If:
  case Step::Loop: {
    test(Own, One.Claims);
    Value Goes = Terms.evaluate(One.Value);
    if (!Goes)
      return Outcome::Stopped;
    if (One.Is == Step::Loop && Goes->Integer)
      --Own.Stack.back().Next;
    Own.Stack.push_back({Goes->Integer ? &One.Body : &One.Otherwise, 0, &One});
    return Outcome::Done;
  }
  case Step::Scope:
    Own.Stack.push_back({&One.Body, 0, &One});
    return Outcome::Done;
  case Step::Leave:
    for (bool IsOut = false; !IsOut; Own.Stack.pop_back())
      IsOut = Own.Stack.back().Owner->Label == One.Label;
    return Outcome::Done;
  case Step::Mark:
    if (auto Reads = ReadAt.find(One.Label); Reads != ReadAt.end())
      Own.Marks[One.Label] = Own.Now.only(Reads->second);
    return Outcome::Done;
  case Step::Post:
  case Step::Complete:
  case Step::Receive:
    return communicate(Own, One, Terms);
  case Step::Unmodelled:
    return Outcome::Stopped;
  }
  llvm_unreachable("an unknown step");
}

/// Runs it until it must wait, and tells whether it moved.
bool Runner::advance(Process &Own) {
  bool HasMoved = false;
  while (!Own.Stack.empty() && !HasStopped) {
    Process::Position &At = Own.Stack.back();
    if (At.Next == At.Body->size()) {
      Own.Stack.pop_back();
      continue;
    }
    const Statement &One = (*At.Body)[At.Next++];
    Fuel -= int64_t(Own.Now.sharedCells(written(One)));
    Evaluator Terms = evaluator(Own, Fuel);
    Outcome Next = execute(Own, One, Terms);
    if (Terms.Fault)
      Next = fail(Own, One.Where, Terms.Fault);
    HasStopped = Next == Outcome::Stopped || --Fuel < 0;
    if (Next == Outcome::Blocked) {
      --Own.Stack.back().Next;
      break;
    }
    HasMoved = true;
  }
  return HasMoved;
}

/// No process can move.
void Runner::conclude() {
  Result.HasEnded = true;
  if (any_of(Processes, [](const Process &Each) { return Each.Waiting; })) {
    Story.IsDeadlock = true;
    for (const Process &Each : Processes)
      Story.Ending.push_back(
          Each.Waiting.value_or(Event{Each.Rank, Whole.End, "has finished"}));
    Result.Failure = std::move(Story);
    return;
  }
  if (Whole.Obstacles.empty())
    for (const auto &[Key, Line] : Network)
      if (Line.Received < Line.Messages.size())
        fail(Processes[size_t(Key[1])], Whole.End,
             "it ends without receiving a message from process " +
                 toString(Key[0]) + " with tag " + toString(Key[2]));
}

RunResult Runner::run(unsigned Count, const std::vector<int> &Arguments) {
  int64_t Given = Fuel + ClaimFuel;
  Memory Inputs;
  Inputs.store(Whole.Size, 0, Scalar{Count});
  Inputs.store(Whole.NullRank, 0, Scalar{NullRank});
  Inputs.store(Whole.ArgumentCount, 0, Scalar{Arguments.size() + 1});
  for (const auto &[Key, Var] : Whole.Arguments)
    if (Key.first <= Arguments.size())
      Inputs.store(
          Var, 0,
          Scalar{Arguments[Key.first - 1], double(Arguments[Key.first - 1])});
  for (unsigned Rank = 0; Rank < Count; ++Rank) {
    Processes.push_back({Rank, Inputs, {}, {{&Whole.Body}}});
    Processes.back().Now.store(Whole.Rank, 0, Scalar{Rank});
  }
  for (const Claim &Assumed : Whole.Assumptions)
    if (Value Holds = evaluator(Processes[0], Fuel).evaluate(Assumed.Condition);
        !Holds || !Holds->Integer)
      return Result;
  Result.IsAllowed = true;
  ReadAt = Whole.readsAtLabels();
  Story.Processes = Count;
  for (int Argument : Arguments)
    Story.Arguments.push_back(itostr(Argument));
  for (bool HasMoved = true; HasMoved;) {
    HasMoved = false;
    for (Process &Each : Processes)
      HasMoved |= advance(Each);
  }
  if (!HasStopped)
    conclude();
  Result.FuelUsed = Given - Fuel - ClaimFuel;
  return std::move(Result);
}

RunResult run(const Program &Whole, unsigned Processes,
              const std::vector<int> &Arguments, unsigned Buffer,
              int64_t Fuel) {
  return Runner(Whole, Buffer, Fuel).run(Processes, Arguments);
}

} // namespace apb::prove
