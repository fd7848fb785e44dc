#include "Scheduler.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;

namespace apb {

/// In simple operations: less work gets no threads of its own.
static constexpr double TeamWork = 1e5;
/// The guess for a length that is not a constant.
static constexpr double UsualLength = 1000;
/// A shorter loop is not shared between threads.
static constexpr double NarrowLoop = 16;
/// In simple operations: a shorter statement loses more on diagonals, which
/// stride over its arrays, than it gains.
static constexpr double DiagonalCost = 16;

static double guess(const Work &W) {
  return W.Scale * std::pow(UsualLength, W.Size.degree());
}

std::optional<Schedule> Scheduler::run() {
  auto All = to_vector(seq<unsigned>(Static.Statements.size()));
  Scope Top{Nest.Dependences};
  Result.Total = workOf(heaviest(All, Top), Top);
  Result.Top = sequence(All, Top);
  unsigned Heavy = heaviest(All, Top);
  Result.Total.Scale *= 1 + (shapeOf(Heavy, Top).Stalls /
                             std::max(1.0, Static.Statements[Heavy].Cost));
  return Failed ? std::nullopt : std::optional(std::move(Result));
}

std::vector<unsigned> Scheduler::freeLoops(ArrayRef<unsigned> Statements,
                                           const Scope &In) const {
  std::vector<unsigned> Free = Static.Statements[Statements.front()].Loops;
  std::erase_if(Free, [&](unsigned Loop) {
    return is_contained(In.Done, Loop) || any_of(Statements, [&](unsigned S) {
             return !is_contained(Static.Statements[S].Loops, Loop);
           });
  });
  return Free;
}

Work Scheduler::workOf(unsigned Statement, const Scope &In) const {
  Work Total{std::max(1.0, Static.Statements[Statement].Cost)};
  for (unsigned Loop : freeLoops(Statement, In)) {
    Total.Scale *= Static.Loops[Loop].Count.Scale;
    Total.Size = Total.Size * Static.Loops[Loop].Count.Size;
  }
  return Total;
}

unsigned Scheduler::heaviest(ArrayRef<unsigned> Statements,
                             const Scope &In) const {
  return *max_element(Statements, [&](unsigned A, unsigned B) {
    return guess(workOf(A, In)) < guess(workOf(B, In));
  });
}

bool Scheduler::matters(unsigned Statement) const {
  return guess(workOf(Statement, {})) * 20 >= guess(Result.Total);
}

Shape Scheduler::shapeOf(unsigned Statement, const Scope &In) const {
  std::vector<unsigned> Free = freeLoops(Statement, In);
  return Free.empty()
             ? Shape()
             : chooseShape(Nest, Statement, Free, among(In.Pending, Statement),
                           Wanted.Caches);
}

bool Scheduler::mayThread(ArrayRef<unsigned> Statements,
                          const Scope &In) const {
  return Wanted.Threads && !In.Threaded &&
         (!Wanted.OnlyIfWorthIt ||
          guess(workOf(heaviest(Statements, In), In)) >= TeamWork);
}

std::vector<unsigned> Scheduler::parallelLoops(ArrayRef<unsigned> Statements,
                                               const Scope &In) const {
  DependenceMap Own = among(In.Pending, Statements);
  std::vector<unsigned> Loops = freeLoops(Statements, In);
  std::erase_if(Loops, [&](unsigned Loop) {
    return In.Tiled.contains(Loop) ||
           guess(Static.Loops[Loop].Count) < NarrowLoop ||
           !Nest.isParallel(Own, Loop);
  });
  return Loops;
}

bool Scheduler::canFuse(const Group &A, const Group &B, const Scope &In) const {
  if (A.size() != 1 || B.size() != 1)
    return false;
  std::vector<unsigned> First = freeLoops(A, In);
  std::vector<unsigned> Second = freeLoops(B, In);
  const StaticStatement &X = Static.Statements[A[0]];
  const StaticStatement &Y = Static.Statements[B[0]];
  if (First.size() != 1 || Second.size() != 1 || First[0] != X.Loops.back() ||
      Second[0] != Y.Loops.back() ||
      isl_set_is_equal(Nest.Domains[A[0]].get(), Nest.Domains[B[0]].get()) !=
          isl_bool_true)
    return false;
  const SourceBody &One = *Static.Loops[First[0]].Source;
  const SourceBody &Other = *Static.Loops[Second[0]].Source;
  auto SharesArray = [&](const StaticAccess &Mine) {
    return Mine.Strides.back() == Stride::Next &&
           any_of(Y.Accesses,
                  [&](const StaticAccess &Z) { return Z.Array == Mine.Array; });
  };
  return One.Index == Other.Index &&
         One.IndexType.Name == Other.IndexType.Name &&
         X.Loops.size() == Y.Loops.size() && any_of(X.Accesses, SharesArray) &&
         hasLanes(A[0], First[0]) && hasLanes(B[0], Second[0]) &&
         !mayThread(A, In) && !mayThread(B, In) &&
         Nest.isParallel(among(In.Pending, {A[0], B[0]}), First[0]);
}

bool Scheduler::hasLanes(unsigned Statement, unsigned Loop) const {
  const StaticStatement &S = Static.Statements[Statement];
  // LLVM carries a fixed element that is read on both sides of a store into the
  // next iteration. It then cannot vectorize, and warns of the directive.
  SmallDenseSet<unsigned> Fixed;
  bool Rereads =
      S.Parts.size() > 1 && any_of(S.Accesses, [&](const StaticAccess &A) {
        return A.Strides[Nest.positionOf(Loop)] == Stride::Same &&
               !Fixed.insert(A.Array).second;
      });
  return S.IsStraight && !Rereads && streamsAlong(Nest, Statement, Loop) &&
         all_of(S.Loops, [&](unsigned L) {
           return std::abs(Static.Loops[L].Step) == 1;
         });
}

std::vector<Node> Scheduler::sequence(ArrayRef<unsigned> Statements, Scope In) {
  In.Pending = among(In.Pending, Statements);
  std::vector<Group> Inseparable;
  for (auto [Number, Variable] : enumerate(Static.Temporaries)) {
    if (is_contained(In.Stored, Number) ||
        !is_contained(Statements, Variable.Statements.front()))
      continue;
    if (all_of(Variable.Loops, [&](unsigned Loop) { return In.bounds(Loop); }))
      return {store(Number, Statements, In)};
    Inseparable.push_back(Variable.Statements);
  }
  std::vector<Group> Groups;
  for (Group &Next : distribute(Statements, In.Pending, Inseparable)) {
    Group Both = Groups.empty() ? Group() : Groups.back();
    append_range(Both, Next);
    sort(Both);
    if (!Groups.empty() && mayThread(Both, In) &&
        !parallelLoops(Both, In).empty())
      Groups.back() = std::move(Both);
    else
      Groups.push_back(std::move(Next));
  }
  if (Groups.size() > 1 && !freeLoops(Statements, In).empty())
    Result.Transformations.insert("distribution");
  std::vector<Node> Nodes;
  for (size_t Next = 0; Next < Groups.size() && !Failed; ++Next)
    if (Next + 1 < Groups.size() &&
        canFuse(Groups[Next], Groups[Next + 1], In)) {
      Nodes.push_back(fuse(Groups[Next][0], Groups[Next + 1][0]));
      ++Next;
    } else {
      Nodes.push_back(place(Groups[Next], In));
    }
  return Nodes;
}

Node Scheduler::store(unsigned Variable, ArrayRef<unsigned> Statements,
                      Scope In) {
  const Temporary &Held = Static.Temporaries[Variable];
  Node Block{.Is = Node::Kind::Storage,
             .Statements = Statements,
             .Variable = Variable};
  unsigned Inner = shapeOf(heaviest(Held.Statements, In), In).Inner;
  for (bool Last : {false, true})
    for (unsigned Loop : Held.Loops)
      if (!is_contained(In.Done, Loop) && (Loop == Inner) == Last)
        Block.Tiles.emplace_back(Loop, In.Tiled[Loop]);
  if (!Block.Tiles.empty())
    Result.Transformations.insert("scalar expansion");
  In.Stored.push_back(Variable);
  Block.Body = sequence(Statements, std::move(In));
  return Block;
}

Node Scheduler::newLoop(ArrayRef<unsigned> Statements) {
  return {.Statements = Statements, .Counter = Counters++};
}

Node Scheduler::indexLoop(ArrayRef<unsigned> Statements, unsigned Loop) {
  Node New = newLoop(Statements);
  New.Loop = Loop;
  New.Ties.assign(Statements.size(),
                  formatv("x{0} = c{1}", Nest.positionOf(Loop), New.Counter));
  return New;
}

Node Scheduler::fuse(unsigned First, unsigned Second) {
  Result.Transformations.insert("fusion");
  Result.Gains |= matters(First) && matters(Second);
  Node Both = indexLoop({First, Second}, Static.Statements[First].Loops.back());
  Both.Lanes = true;
  Both.Body = {{Node::Kind::Statement, {First}},
               {Node::Kind::Statement, {Second}}};
  return Both;
}

void Scheduler::startThreads(Node &Loop, Scope &In) {
  unsigned Heavy = heaviest(Loop.Statements, In);
  Work Each = workOf(Heavy, In);
  if (matters(Heavy) &&
      (!Result.PerTeam || guess(Each) > guess(*Result.PerTeam)))
    Result.PerTeam = Each;
  Loop.Uneven = any_of(freeLoops(Heavy, In), [&](unsigned L) {
    return Static.Loops[L].Count.Uneven;
  });
  Loop.Threads = In.Threaded = true;
}

Node Scheduler::open(const Group &Statements, unsigned Loop, int64_t Size,
                     bool Threads, Scope In) {
  Node New = indexLoop(Statements, Loop);
  bool IsParallel = Nest.isParallel(In.Pending, Loop);
  New.Falls = Static.Loops[Loop].Step < 0 && !IsParallel;
  if (Threads) {
    // Directives alone would put threads on the first loop.
    Result.Gains |=
        !In.Repeats && !TopIsParallel && matters(heaviest(Statements, In));
    startThreads(New, In);
  }
  if (Size > 1) {
    Result.Transformations.insert("tiling");
    New.Loop.reset();
    New.Label = Static.Loops[Loop].Source->Index + "_tile";
    New.Ties.assign(Statements.size(),
                    formatv("0 <= x{0} - {1}*c{2} < {1}", Nest.positionOf(Loop),
                            Size, New.Counter));
    In.Tiled[Loop] = {New.Counter, Size};
  } else {
    if (Loop != freeLoops(Statements, In).front())
      Result.Transformations.insert("interchange");
    New.Lanes = IsParallel && !Threads && Statements.size() == 1 &&
                freeLoops(Statements, In).size() == 1 &&
                hasLanes(Statements[0], Loop);
    New.IsLoose = In.IsSkewed;
    In.Done.push_back(Loop);
    In.Pending = Nest.within(In.Pending, Loop);
  }
  In.Repeats = true;
  New.Body = sequence(Statements, std::move(In));
  return New;
}

void Scheduler::adopt(unsigned Statement, const Shape &Form) {
  if (!Form.Gains || !matters(Statement))
    return;
  Result.Gains = true;
  Result.LongLoops.emplace_back(Form.Inner,
                                std::min<int64_t>(Form.tileOf(Form.Inner), 8));
}

std::optional<Node> Scheduler::kernel(unsigned Statement, const Shape &Form,
                                      const std::map<unsigned, Tile> &Tiles,
                                      const Group &All, const Scope &In) {
  if (Form.Is != Shape::Kind::Registers ||
      is_contained(In.Kernels, Statement) ||
      freeLoops(Statement, In).size() != 3)
    return std::nullopt;
  Node New{.Is = Node::Kind::Kernel, .Statements = {Statement}, .Form = Form};
  for (unsigned Loop : {Form.Outer, Form.Summed, Form.Inner}) {
    auto Found = Tiles.find(Loop);
    if (Found == Tiles.end() || Found->second.Size > Form.tileOf(Loop))
      return std::nullopt;
    New.Tiles.emplace_back(*Found);
  }
  copy_if(All, std::back_inserter(New.Statements),
          [&](unsigned S) { return S != Statement; });
  Result.Transformations.insert("register tiling");
  adopt(Statement, Form);
  return New;
}

Node Scheduler::place(const Group &Statements, Scope In) {
  In.Pending = among(In.Pending, Statements);
  std::vector<unsigned> Free = freeLoops(Statements, In);
  bool IsAlone = Statements.size() == 1;
  Failed |= Nest.Math.hasFailed() || (Free.empty() && !IsAlone);
  if (Failed || Free.empty())
    return {Node::Kind::Statement, Statements};
  unsigned Heavy = heaviest(Statements, In);
  Shape Form = shapeOf(Heavy, In);

  std::vector<unsigned> Parallel =
      In.Threaded ? std::vector<unsigned>() : parallelLoops(Statements, In);
  if (!Parallel.empty() && mayThread(Statements, In)) {
    unsigned Loop = Parallel.size() > 1 && Parallel[0] == Form.Inner
                        ? Parallel[1]
                        : Parallel[0];
    bool IsOnly = freeLoops(Heavy, In).size() == 1;
    return open(Statements, Loop, IsOnly && !IsAlone ? 1 : Form.tileOf(Loop),
                true, In);
  }
  if (Parallel.empty() && !In.Threaded)
    if (std::optional<Node> Tiles = wavefront(Statements, Form, In))
      return std::move(*Tiles);
  if (IsAlone && !In.InWavefront)
    if (std::optional<Node> Found =
            kernel(Heavy, Form, In.Tiled, Statements, In)) {
      In.Kernels.push_back(Heavy);
      Found->Body = {place(Statements, In)};
      return std::move(*Found);
    }

  if (IsAlone && In.InWavefront && Free.size() == 2 &&
      Form.Is == Shape::Kind::AsWritten &&
      Static.Statements[Heavy].Cost >= DiagonalCost)
    if (std::optional<Node> Found = diagonals(Heavy, Free, In))
      return std::move(*Found);

  std::vector<unsigned> Order = Free;
  std::ranges::stable_partition(
      Order, [&](unsigned Loop) { return Loop != Form.Inner; });
  auto WantsTile = [&](unsigned Loop) {
    bool Pays = (Form.Is != Shape::Kind::Vector &&
                 Form.Is != Shape::Kind::Interchange) ||
                !IsAlone || Free.size() > 2;
    return Form.Gains && Pays && Form.tileOf(Loop) > 1 &&
           !In.Tiled.contains(Loop) &&
           !(In.InWavefront && Form.Is != Shape::Kind::Interleave) &&
           (Nest.isParallel(In.Pending, Loop) ||
            (IsAlone && Static.Loops[Loop].Step > 0 &&
             Nest.isForward(In.Pending, Loop)));
  };
  // The loops around a kernel's or a block's own come before its tiles.
  bool HasBlock =
      Form.Is == Shape::Kind::Registers || Form.Is == Shape::Kind::Blocks;
  if (!HasBlock || Form.tileOf(Order.front()) > 1)
    if (auto Loop = find_if(Order, WantsTile); Loop != Order.end())
      return open(Statements, *Loop, Form.tileOf(*Loop), false, In);
  auto Next = find_if(
      Order, [&](unsigned Loop) { return Nest.isForward(In.Pending, Loop); });
  if (Next == Order.end()) {
    Failed = true;
    return {};
  }
  if (IsAlone && Free.size() == 2 && *Next != Form.Inner &&
      Form.Is != Shape::Kind::Registers)
    adopt(Heavy, Form);
  return open(Statements, *Next, 1, false, In);
}

std::optional<Schedule> findSchedule(const Relations &Nest,
                                     const Goals &Wanted) {
  return Scheduler(Nest, Wanted).run();
}

} // namespace apb
