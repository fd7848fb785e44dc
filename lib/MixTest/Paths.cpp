#include "Paths.h"
#include <map>

using namespace llvm;

namespace apb::mixtest {

static constexpr size_t MostForks = 4096;
static constexpr size_t MostTerms = 20000;

namespace {

/// A term, and the accesses that it depends on. `x ^ x` is 0, but depends on x.
struct Symbol {
  unsigned Term = 0;
  uint64_t From = 0;
};

struct State {
  Path Made;
  size_t Next = 0;
  std::vector<Symbol> Registers;
  std::vector<uint8_t> Visits;
  /// Each byte of private memory, as a value and the byte's place in it.
  std::map<uint64_t, std::pair<Symbol, unsigned>> Stack;
  uint64_t Control = 0;
  int Reservation = -1;
  /// The last attempt at an update failed, and the same step need not be tried
  /// again: a path on which the first attempt succeeds has all its outcomes.
  bool RetryIsIdle = false;
};

class PathFinder {
public:
  PathFinder(const Test &Of, unsigned Thread, const Code &Body)
      : Of(Of), Thread(Thread), Body(Body), Labels(Body.Labels) {
    Result.Terms.emplace_back();
    for (auto [Index, Each] : enumerate(Body.Steps))
      if (Each.Does == Action::Label)
        Labels[Each.Target] = Index;
  }

  Expected<ThreadPaths> find() {
    Pending.push_back({.Registers = std::vector<Symbol>(Body.Registers),
                       .Visits = std::vector<uint8_t>(Body.Steps.size())});
    while (!Pending.empty() && Obstacle.empty()) {
      State Now = std::move(Pending.back());
      Pending.pop_back();
      follow(Now);
    }
    if (!Obstacle.empty())
      return make_error<NotModelled>(Obstacle);
    return std::move(Result);
  }

private:
  unsigned add(Term New) {
    if (Result.Terms.size() == MostTerms)
      Obstacle = "a thread computes more than 20,000 values";
    Result.Terms.push_back(New);
    return Result.Terms.size() - 1;
  }
  Symbol constant(Value Number) { return {Number ? add({.Bits = Number}) : 0}; }
  std::optional<Value> known(Symbol Each) const {
    const Term &Is = Result.Terms[Each.Term];
    return Is.Is == Term::Form::Constant ? std::optional(Is.Bits)
                                         : std::nullopt;
  }

  unsigned simplify(Operator Op, Symbol Left, Symbol Right) {
    std::optional<Value> A = known(Left), B = known(Right);
    if (A && B)
      return constant(apply(Op, *A, *B)).Term;
    Value LeftBits = Result.Terms[Left.Term].Bits;
    Value RightBits = Result.Terms[Right.Term].Bits;
    Value Bits = ~Value{0};
    switch (Op) {
    case Operator::Replace:
      return Right.Term;
    case Operator::And:
      if (B && (LeftBits & ~*B) == 0)
        return Left.Term;
      Bits = LeftBits & RightBits;
      break;
    case Operator::Add:
    case Operator::Or:
    case Operator::Xor:
    case Operator::Sub:
      if (B == 0)
        return Left.Term;
      if (A == 0 && Op != Operator::Sub)
        return Right.Term;
      if (Left.Term == Right.Term &&
          (Op == Operator::Xor || Op == Operator::Sub))
        return 0;
      if (Op == Operator::Or || Op == Operator::Xor)
        Bits = LeftBits | RightBits;
      break;
    case Operator::ShiftLeft:
    case Operator::ShiftRight:
    case Operator::Extend:
      if (B)
        Bits = apply(Op, LeftBits, *B);
      break;
    case Operator::Equal:
    case Operator::Below:
    case Operator::Less:
      if (Left.Term == Right.Term)
        return constant(Op == Operator::Equal).Term;
      Bits = 1;
      break;
    default:
      break;
    }
    return Bits ? add({Term::Form::Computed, Op, Left.Term, Right.Term, Bits})
                : 0;
  }

  Symbol compute(Operator Op, Symbol Left, Symbol Right) {
    return {simplify(Op, Left, Right), Left.From | Right.From};
  }
  Symbol get(const State &Now, Operand From) {
    return From.isConstant() ? constant(From.Constant)
                             : Now.Registers[From.Register];
  }
  static void set(State &Now, int Register, Symbol To) {
    if (Register >= 0)
      Now.Registers[Register] = To;
  }

  /// A copy to follow later. It is valid until the next fork.
  State &fork(const State &Now) {
    if (++Forks > MostForks)
      Obstacle = "a thread has more than 4,096 paths";
    return Pending.emplace_back(Now);
  }

  void finish(State &Now, Path::Ending How) {
    Now.Made.Ends = How;
    for (const Observable &Item : Of.Observables)
      if (Item.Thread == static_cast<int>(Thread))
        Now.Made.Results.push_back(Now.Registers[Item.Register].Term);
    Result.Paths.push_back(std::move(Now.Made));
  }

  void follow(State &Now) {
    while (Now.Next < Body.Steps.size() && Obstacle.empty()) {
      const Step &Each = Body.Steps[Now.Next];
      unsigned Visits = ++Now.Visits[Now.Next++];
      if (Visits > 1 && Now.RetryIsIdle &&
          (Each.Does == Action::LoadExclusive ||
           Each.Does == Action::CompareAndSwap))
        return;
      if (Visits > 2)
        return finish(Now, Path::Ending::LoopsOn);
      if (Each.Does == Action::Compute)
        set(Now, Each.Result,
            compute(Each.Op, get(Now, Each.Left), get(Now, Each.Right)));
      else if (Each.Does == Action::Branch)
        branch(Now, Each);
      else if (Each.Does == Action::Fence)
        record(Now, Each, {.Tags = Each.WriteTags});
      else if (Each.Does != Action::Label && !accessSomewhere(Now, Each))
        return finish(Now, Path::Ending::LeavesMemory);
    }
    finish(Now, Path::Ending::Returns);
  }

  void branch(State &Now, const Step &Each) {
    Symbol Condition = get(Now, Each.Left);
    Now.Control |= Condition.From;
    if (std::optional<Value> Taken = known(Condition)) {
      if (*Taken)
        Now.Next = Labels[Each.Target];
    } else if (Labels[Each.Target] != Now.Next) {
      State &Other = fork(Now);
      Other.Next = Labels[Each.Target];
      Other.Made.Assumptions.emplace_back(Condition.Term, true);
      Now.Made.Assumptions.emplace_back(Condition.Term, false);
    }
  }

  bool isShared(Value Address, unsigned Size) const {
    Value Index = Address / LocationStride - 1;
    return Index < Of.Locations.size() &&
           Address % LocationStride + Size <= Of.Locations[Index].extent();
  }

  /// Returns false if, on this path, the address is not that of any memory.
  bool accessSomewhere(State &Now, const Step &Each) {
    Symbol Address = get(Now, Each.Left);
    if (std::optional<Value> Fixed = known(Address)) {
      if (*Fixed - (StackTop - LocationStride) < Value{2} * LocationStride)
        accessStack(Now, Each, *Fixed);
      else if (isShared(*Fixed, Each.Size))
        accessShared(Now, Each, *Fixed, Address.From);
      else
        return false;
      return true;
    }
    for (size_t Index = 0; Index < Of.Locations.size(); ++Index)
      for (uint64_t At = (Index + 1) * LocationStride;
           isShared(At, Each.Size) && Obstacle.empty(); At += Each.Size) {
        unsigned IsHere = compute(Operator::Equal, Address, constant(At)).Term;
        State Other = Now;
        Other.Made.Assumptions.emplace_back(IsHere, true);
        accessShared(Other, Each, At, Address.From);
        fork(Other);
        Now.Made.Assumptions.emplace_back(IsHere, false);
      }
    return false;
  }

  Symbol readStack(State &Now, uint64_t Address, unsigned Size) {
    Symbol Whole;
    for (unsigned At = 0, Count = 0; At < Size; At += Count) {
      auto [Source, First] = Now.Stack[Address + At];
      for (Count = 1; At + Count < Size; ++Count) {
        auto [Next, Byte] = Now.Stack[Address + At + Count];
        if (Next.Term != Source.Term || Next.From != Source.From ||
            Byte != First + Count)
          break;
      }
      if (First)
        Source =
            compute(Operator::ShiftRight, Source, constant(Value{First} * 8));
      Source = compute(Operator::And, Source, constant(lowBits(Count * 8)));
      if (At)
        Source = compute(Operator::ShiftLeft, Source, constant(Value{At} * 8));
      Whole = compute(Operator::Or, Whole, Source);
    }
    return Whole;
  }

  void accessStack(State &Now, const Step &Each, uint64_t Address) {
    bool IsPlain = (Each.ReadTags | Each.WriteTags) == 0;
    // x86 compilers make a fence from a locked instruction on the stack.
    if (Each.Does == Action::Update && (Each.WriteTags & OrdersAll))
      record(Now, Each, {.Tags = OrdersAll});
    else if (!IsPlain)
      Obstacle = "an atomic access to the stack is not modelled";
    Symbol Data = get(Now, Each.Right), Old;
    if (Each.Does != Action::Store)
      set(Now, Each.Result, Old = readStack(Now, Address, Each.Size));
    if (Each.Does != Action::Load) {
      Data = compute(Each.Op, Old, Data);
      for (unsigned At = 0; At < Each.Size; ++At)
        Now.Stack[Address + At] = {Data, At};
    }
  }

  int record(State &Now, const Step &Each, Access New) {
    if (Now.Made.Accesses.size() == MostEvents) {
      Obstacle = "a thread makes more than 64 accesses and fences";
      return 0;
    }
    New.ControlFrom |= Now.Control;
    New.Origin = Each.Origin;
    Now.Made.Accesses.push_back(New);
    return static_cast<int>(Now.Made.Accesses.size()) - 1;
  }

  void accessShared(State &Now, const Step &Each, uint64_t Address,
                    uint64_t AddressFrom) {
    if (Address % (Each.Granule ? Each.Granule : Each.Size))
      Obstacle = "a misaligned access is not modelled";
    Access Read = {.Is = Direction::Read,
                   .Tags = Each.ReadTags,
                   .Address = Address,
                   .Size = Each.Size,
                   .Granule = Each.Granule ? Each.Granule : Each.Size,
                   .AddressFrom = AddressFrom};
    Symbol Data = get(Now, Each.Right), Expected = get(Now, Each.Expected);
    Access Write = Read;
    Write.Is = Direction::Write;
    Write.Tags = Each.WriteTags;
    Write.Data = Data.Term;
    Write.DataFrom = Data.From;
    if (Each.Does == Action::Store) {
      record(Now, Each, Write);
      return;
    }
    if (Each.Does == Action::StoreExclusive)
      return storeExclusive(Now, Each, Write);

    Write.Partner = record(Now, Each, Read);
    Symbol Old = {add({.Is = Term::Form::Read,
                       .Left = static_cast<unsigned>(Write.Partner),
                       .Bits = lowBits(Each.Size * 8)}),
                  uint64_t{1} << Write.Partner};
    set(Now, Each.Result, Old);
    if (Each.Does == Action::LoadExclusive) {
      Now.Reservation = Write.Partner;
      Now.RetryIsIdle = false;
    } else if (Each.Does == Action::Update) {
      Write.Data = compute(Each.Op, Old, Data).Term;
      record(Now, Each, Write);
    } else if (Each.Does == Action::CompareAndSwap) {
      Symbol Same = compute(Operator::Equal, Old, Expected);
      Now.RetryIsIdle = false;
      State &Failed = fork(Now);
      Failed.RetryIsIdle = wasJustLoaded(Now.Made, Expected);
      Failed.Made.Accesses.back().Tags = Each.FailureTags;
      if (!Each.MayFailSpuriously)
        Failed.Made.Assumptions.emplace_back(Same.Term, false);
      set(Failed, Each.Status, {0, Same.From});
      Now.Made.Assumptions.emplace_back(Same.Term, true);
      set(Now, Each.Status, {constant(1).Term, Same.From});
      Write.ControlFrom = Expected.From;
      record(Now, Each, Write);
    }
  }

  /// Whether the last access, a compare-and-swap, expects what plain loads of
  /// its own bytes have read just before it. If it fails, they could have read
  /// the newer value as well.
  static bool wasJustLoaded(const Path &Made, Symbol Expected) {
    const Access &Swap = Made.Accesses.back();
    uint64_t End = Swap.Address + Swap.Size, Loads = 0;
    for (size_t Index = Made.Accesses.size() - 1;
         Index-- > 0 && End > Swap.Address;) {
      const Access &Each = Made.Accesses[Index];
      if (Each.Is != Direction::Read || Each.Tags ||
          Each.Origin != Swap.Origin || Each.Address + Each.Size != End)
        return false;
      End = Each.Address;
      Loads |= uint64_t{1} << Index;
    }
    return Swap.Origin >= 0 && End == Swap.Address && Expected.From == Loads;
  }

  void storeExclusive(State &Now, const Step &Each, Access Write) {
    Write.Partner = std::exchange(Now.Reservation, -1);
    Now.RetryIsIdle = true;
    set(Now, Each.Result, constant(1));
    if (Write.Partner < 0)
      return;
    Access &Read = Now.Made.Accesses[Write.Partner];
    if (Read.Address != Write.Address || Read.Size != Write.Size) {
      Obstacle = "a store-exclusive to another address or size than its "
                 "load-exclusive is not modelled";
      return;
    }
    fork(Now);
    // An exclusive pair is one atomic read only if the store succeeds.
    Read.Granule = Write.Granule = Read.Size;
    Now.RetryIsIdle = false;
    uint64_t Itself = uint64_t{1} << record(Now, Each, Write);
    set(Now, Each.Result, {0, Each.ResultIsDependent ? Itself : 0});
  }

  const Test &Of;
  unsigned Thread;
  const Code &Body;
  std::vector<size_t> Labels;
  std::vector<State> Pending;
  size_t Forks = 0;
  std::string Obstacle;
  ThreadPaths Result;
};

} // namespace

Expected<ThreadPaths> findPaths(const Test &Of, unsigned Thread,
                                const Code &Body) {
  return PathFinder(Of, Thread, Body).find();
}

} // namespace apb::mixtest
