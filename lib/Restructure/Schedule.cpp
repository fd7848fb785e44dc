#include "Schedule.h"
#include "Bands.h"
#include "Groups.h"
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
/// A wavefront needs this many tiles across.
static constexpr int64_t TilesAcross = 4;

static double guess(const Work &W) {
  return W.Scale * std::pow(UsualLength, W.Size.degree());
}

namespace {
/// What the loops around a group have settled.
struct Scope {
  DependenceMap Pending;
  /// The loops whose index is fixed, and those whose tile is.
  std::vector<unsigned> Done;
  std::map<unsigned, Tile> Tiled;
  /// The temporaries that have their storage.
  std::vector<unsigned> Stored;
  /// The statements that a kernel has been made for.
  std::vector<unsigned> Kernels;
  bool Threaded = false, InWavefront = false, IsSkewed = false;
  /// Whether threads would start more than once.
  bool Repeats = false;

  bool bounds(unsigned Loop) const {
    return is_contained(Done, Loop) || Tiled.contains(Loop);
  }
};

class Scheduler {
public:
  Scheduler(const Relations &Nest, const Goals &Wanted)
      : Nest(Nest), Static(Nest.Nest), Wanted(Wanted) {}

  std::optional<Schedule> run() {
    auto All = to_vector(seq<unsigned>(Static.Statements.size()));
    Scope Top{Nest.Dependences};
    Result.Total = workOf(heaviest(All, Top), Top);
    Result.Top = sequence(All, Top);
    unsigned Heavy = heaviest(All, Top);
    Result.Total.Scale *= 1 + (shapeOf(Heavy, Top).Stalls /
                               std::max(1.0, Static.Statements[Heavy].Cost));
    return Failed ? std::nullopt : std::optional(std::move(Result));
  }

private:
  std::vector<unsigned> freeLoops(ArrayRef<unsigned> Statements,
                                  const Scope &In) const {
    std::vector<unsigned> Free = Static.Statements[Statements.front()].Loops;
    std::erase_if(Free, [&](unsigned Loop) {
      return is_contained(In.Done, Loop) || any_of(Statements, [&](unsigned S) {
               return !is_contained(Static.Statements[S].Loops, Loop);
             });
    });
    return Free;
  }

  Work workOf(unsigned Statement, const Scope &In) const {
    Work Total{std::max(1.0, Static.Statements[Statement].Cost)};
    for (unsigned Loop : freeLoops(Statement, In)) {
      Total.Scale *= Static.Loops[Loop].Count.Scale;
      Total.Size = Total.Size * Static.Loops[Loop].Count.Size;
    }
    return Total;
  }

  unsigned heaviest(ArrayRef<unsigned> Statements, const Scope &In) const {
    return *max_element(Statements, [&](unsigned A, unsigned B) {
      return guess(workOf(A, In)) < guess(workOf(B, In));
    });
  }

  /// Whether the time of \p Statement matters beside that of the heaviest.
  bool matters(unsigned Statement) const {
    return guess(workOf(Statement, {})) * 20 >= guess(Result.Total);
  }

  Shape shapeOf(unsigned Statement, const Scope &In) const {
    std::vector<unsigned> Free = freeLoops(Statement, In);
    return Free.empty()
               ? Shape()
               : chooseShape(Nest, Statement, Free,
                             among(In.Pending, Statement), Wanted.Caches);
  }

  bool mayThread(ArrayRef<unsigned> Statements, const Scope &In) const {
    return Wanted.Threads && !In.Threaded &&
           (!Wanted.OnlyIfWorthIt ||
            guess(workOf(heaviest(Statements, In), In)) >= TeamWork);
  }

  /// The loops around all of \p Statements that threads could share.
  std::vector<unsigned> parallelLoops(ArrayRef<unsigned> Statements,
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

  /// Whether two statements with a loop each gain from sharing one.
  bool canFuse(const Group &A, const Group &B, const Scope &In) const {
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
             any_of(Y.Accesses, [&](const StaticAccess &Z) {
               return Z.Array == Mine.Array;
             });
    };
    return One.Index == Other.Index &&
           One.IndexType.Name == Other.IndexType.Name &&
           X.Loops.size() == Y.Loops.size() &&
           any_of(X.Accesses, SharesArray) && hasLanes(A[0], First[0]) &&
           hasLanes(B[0], Second[0]) && !mayThread(A, In) &&
           !mayThread(B, In) &&
           Nest.isParallel(among(In.Pending, {A[0], B[0]}), First[0]);
  }

  bool hasLanes(unsigned Statement, unsigned Loop) const {
    const StaticStatement &S = Static.Statements[Statement];
    // LLVM carries a fixed element that is read on both sides of a store into
    // the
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

  std::vector<Node> sequence(ArrayRef<unsigned> Statements, Scope In) {
    In.Pending = among(In.Pending, Statements);
    std::vector<Group> Inseparable;
    for (auto [Number, Variable] : enumerate(Static.Temporaries)) {
      if (is_contained(In.Stored, Number) ||
          !is_contained(Statements, Variable.Statements.front()))
        continue;
      if (all_of(Variable.Loops,
                 [&](unsigned Loop) { return In.bounds(Loop); }))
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

  Node store(unsigned Variable, ArrayRef<unsigned> Statements, Scope In) {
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

  Node newLoop(ArrayRef<unsigned> Statements) {
    return {.Statements = Statements, .Counter = Counters++};
  }

  Node indexLoop(ArrayRef<unsigned> Statements, unsigned Loop) {
    Node New = newLoop(Statements);
    New.Loop = Loop;
    New.Ties.assign(Statements.size(),
                    formatv("x{0} = c{1}", Nest.positionOf(Loop), New.Counter));
    return New;
  }

  Node fuse(unsigned First, unsigned Second) {
    Result.Transformations.insert("fusion");
    Result.Gains |= matters(First) && matters(Second);
    Node Both =
        indexLoop({First, Second}, Static.Statements[First].Loops.back());
    Both.Lanes = true;
    Both.Body = {{Node::Kind::Statement, {First}},
                 {Node::Kind::Statement, {Second}}};
    return Both;
  }

  void startThreads(Node &Loop, Scope &In) {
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

  /// A loop over the index of \p Loop, or over its tiles of \p Size.
  Node open(const Group &Statements, unsigned Loop, int64_t Size, bool Threads,
            Scope In) {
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
                      formatv("0 <= x{0} - {1}*c{2} < {1}",
                              Nest.positionOf(Loop), Size, New.Counter));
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

  /// Notes that \p Statement gets the shape \p Form.
  void adopt(unsigned Statement, const Shape &Form) {
    if (!Form.Gains || !matters(Statement))
      return;
    Result.Gains = true;
    Result.LongLoops.emplace_back(
        Form.Inner, std::min<int64_t>(Form.tileOf(Form.Inner), 8));
  }

  /// \p Tiles are of the loops of \p Statement.
  std::optional<Node> kernel(unsigned Statement, const Shape &Form,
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

  /// The loop of \p Statement that matters most to \p Way, if any.
  std::optional<unsigned> loopAlong(const Direction &Way,
                                    unsigned Statement) const {
    std::optional<unsigned> Found;
    for (auto [Factor, Loop] :
         zip(Way.Rows.at(Statement), Static.Statements[Statement].Loops))
      Found = Factor != 0 ? Loop : Found;
    return Found;
  }

  std::vector<int64_t> tileSizes(ArrayRef<Direction> Band, unsigned Heavy,
                                 const Shape &Form, size_t Depth) const {
    const StaticStatement &S = Static.Statements[Heavy];
    int64_t Elements = Wanted.Caches.Second / elementSize(S);
    // Long rows are what vectors and prefetching need.
    int64_t Row = tileWithin(Wanted.Caches.First / elementSize(S) /
                             (Depth > 3   ? 16
                              : Depth > 2 ? 8
                                          : 2));
    bool HasRows = Form.Is == Shape::Kind::Vector && Band.size() == Depth;
    // Skewing doubles a tile's footprint in each direction.
    int64_t Side =
        Depth <= 2   ? tileWithin(Elements / 512)
        : !HasRows   ? tileWithin(Elements / 2048)
        : Depth == 3 ? tileWithin(Elements / Row / 4)
                     : tileWithin(std::llround(std::sqrt(Elements / Row / 4)));
    std::vector<int64_t> Sizes;
    for (const Direction &Way : Band) {
      std::optional<unsigned> Loop = loopAlong(Way, Heavy);
      // Tiles that the kernel does not suit lie along Summed, so it is short.
      if (Form.Is == Shape::Kind::Registers && Loop && Form.tileOf(*Loop) > 1)
        Sizes.push_back(*Loop == Form.Summed
                            ? tileWithin(Form.tileOf(*Loop) / 8)
                            : Form.tileOf(*Loop));
      else
        Sizes.push_back(HasRows && Loop == Form.Inner ? Row
                        : Depth == 3 && HasRows && Sizes.empty()
                            ? tileWithin(Side / 2)
                            : Side);
    }
    return Sizes;
  }

  /// Whether most iterations of \p Loop depend on one just before.
  bool recursThroughout(const Group &Statements, unsigned Loop,
                        const Scope &In) const {
    if (Statements.size() > 1)
      return true;
    DependenceMap Own = In.Pending;
    for (unsigned Other : freeLoops(Statements, In))
      Own = Other == Loop ? Own : Nest.within(Own, Other);
    size_t Depth = Nest.depthOf(Statements[0]);
    IslSet Waiting =
        isl_set_empty(isl_set_get_space(Nest.Domains[Statements[0]].get()));
    for (const auto &[Ends, Pairs] : Own)
      Waiting =
          isl_map_range((Pairs & Nest.Math.map(Depth, Depth,
                                               formatv("-2 <= x{0} - y{0} <= 2",
                                                       Nest.positionOf(Loop))))
                            .copy());
    // If not, some have a long run of independent ones before them.
    IslSet Free = Nest.Domains[Statements[0]] - Waiting;
    IslSet Later = isl_set_apply(
        Free.copy(), shift(Depth, Nest.positionOf(Loop), 32).copy());
    return isEmpty(Free & Later);
  }

  IslMap shift(size_t Depth, unsigned Position, int Distance) const {
    std::string Text = "0 = 0";
    for (size_t Next = 0; Next < Depth; ++Next)
      Text += formatv(" and y{0} = x{0} + {1}", Next,
                      Next == Position ? Distance : 0);
    return Nest.Math.map(Depth, Depth, Text);
  }

  /// Within a tile, runs a statement whose two loops both recur along
  /// diagonals, so that the steps of its rows overlap.
  std::optional<Node> diagonals(unsigned Statement, ArrayRef<unsigned> Free,
                                Scope In) {
    const StaticStatement &S = Static.Statements[Statement];
    if (S.HasLongLoops || S.CallsLibrary ||
        none_of(
            S.Accesses,
            [](const StaticAccess &A) { return A.Writes && A.IsFloating; }) ||
        any_of(Free,
               [&](unsigned Loop) { return Static.Loops[Loop].Step != 1; }))
      return std::nullopt;
    for (int Slope : {1, 2, 3}) {
      auto Sum = [&](char Letter) {
        return formatv("{0}*{1}{2} + {1}{3}", Slope, Letter,
                       Nest.positionOf(Free[0]), Nest.positionOf(Free[1]))
            .str();
      };
      if (!all_of(In.Pending, [&](const auto &Entry) {
            return Nest.excludes(Entry.second, Sum('y') + " <= " + Sum('x'));
          }))
        continue;
      Result.Transformations.insert("skewing");
      Node Diagonal = newLoop(Statement);
      Diagonal.Label = "diagonal";
      Diagonal.Ties = {formatv("c{0} = {1}", Diagonal.Counter, Sum('x'))};
      Node &Row = Diagonal.Body.emplace_back(indexLoop(Statement, Free[0]));
      Row.Body.emplace_back(indexLoop(Statement, Free[1])).Body = {
          {Node::Kind::Statement, {Statement}}};
      return Diagonal;
    }
    return std::nullopt;
  }

  /// Runs the tiles of a skewed band, those of each diagonal in parallel.
  std::optional<Node> wavefront(const Group &Statements, const Shape &Form,
                                Scope In) {
    unsigned Heavy = heaviest(Statements, In);
    size_t Depth = freeLoops(Heavy, In).size();
    if (In.InWavefront || !In.Tiled.empty() || Depth < 2 ||
        (In.Threaded && Wanted.Threads) ||
        any_of(
            enumerate(Static.Temporaries),
            [&](const auto &Entry) {
              return is_contained(Statements,
                                  Entry.value().Statements.front()) &&
                     !is_contained(In.Stored, Entry.index());
            }))
      return std::nullopt;
    bool Threads = mayThread(Statements, In);
    // Compilers vectorize a loop whose few dependences they can test for.
    if (Depth < 3 &&
        (!Threads || (Form.Is != Shape::Kind::Vector &&
                      !recursThroughout(Statements, Form.Inner, In))))
      return std::nullopt;
    std::vector<Direction> Band =
        findBand(Nest, Statements, In.Pending, In.Done);
    if (Band.size() < 2)
      return std::nullopt;
    std::vector<int64_t> Sizes = tileSizes(Band, Heavy, Form, Depth);

    std::vector<Node> Loops;
    for (auto [Number, Way] : enumerate(Band)) {
      Node &Next = Loops.emplace_back(newLoop(Statements));
      Next.Label = "tile" + std::to_string(Number);
      for (unsigned S : Statements)
        Next.Ties.push_back(formatv("0 <= {0} - {1}*c{2} < {1}", Way.spell(S),
                                    Sizes[Number], Next.Counter));
    }
    std::vector<Node> Kernels;
    for (unsigned S : Statements) {
      std::map<unsigned, Tile> Tiles;
      for (auto [Way, Size, Loop] : zip(Band, Sizes, Loops)) {
        const std::vector<int64_t> &Row = Way.Rows.at(S);
        if (std::optional<unsigned> Along = loopAlong(Way, S);
            Along && count(Row, 0) + 1 == std::ssize(Row) &&
            Row[Nest.positionOf(*Along)] == 1)
          Tiles[*Along] = {Loop.Counter, Size};
      }
      if (std::optional<Node> Found =
              kernel(S, shapeOf(S, In), Tiles, Statements, In))
        Kernels.push_back(std::move(*Found));
    }
    In.IsSkewed = any_of(Band, [&](const Direction &Way) {
      ArrayRef<int64_t> Factors = ArrayRef(Way.Rows.at(Heavy)).drop_back();
      return count(Factors, 0) + 1 < std::ssize(Factors);
    });
    // A skewed tile's place depends on the first tile loop's, and hardly on
    // others.
    for (size_t Number = 2; In.IsSkewed && Number < Loops.size(); ++Number)
      for (size_t Other = 1; Other < Number; ++Other)
        Loops[Number].Hidden.push_back(Loops[Other].Counter);
    if (Threads) {
      for (size_t Number : {0, 1})
        if (std::optional<unsigned> Loop = loopAlong(Band[Number], Heavy))
          Result.LongLoops.emplace_back(*Loop, TilesAcross * Sizes[Number]);
      Node Wave = newLoop(Statements);
      Wave.Label = "wave";
      for (auto [First, Second] : zip(Loops[0].Ties, Loops[1].Ties))
        Wave.Ties.push_back(formatv("c{0} = c{1} + c{2} and {3} and {4}",
                                    Wave.Counter, Loops[0].Counter,
                                    Loops[1].Counter, First, Second));
      Wave.Hidden = {Loops[0].Counter, Loops[1].Counter};
      Loops[0].Hidden = {Loops[1].Counter};
      for (Node &Later : drop_begin(Loops, 2))
        if (In.IsSkewed)
          Later.Hidden.push_back(Wave.Counter);
      startThreads(Loops[0], In);
      Loops[0].Uneven = Loops[0].IsDiagonal = true;
      Loops.insert(Loops.begin(), std::move(Wave));
      Result.Transformations.insert("wavefront");
    }
    if (In.IsSkewed)
      Result.Transformations.insert("skewing");
    Result.Transformations.insert("tiling");
    Result.HasWavefront = true;
    Result.Gains |= matters(Heavy);
    In.InWavefront = In.Threaded = In.Repeats = true;
    std::vector<Node> Body = sequence(Statements, In);
    append_range(Loops, Kernels);
    for (Node &Outer : reverse(Loops)) {
      Outer.Body = std::move(Body);
      Body = {std::move(Outer)};
    }
    return std::move(Body.front());
  }

  Node place(const Group &Statements, Scope In) {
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

  const Relations &Nest;
  const StaticNest &Static;
  const Goals &Wanted;
  const bool TopIsParallel = Nest.isParallel(Nest.Dependences, 0);
  Schedule Result;
  unsigned Counters = 0;
  bool Failed = false;
};
} // namespace

std::optional<Schedule> findSchedule(const Relations &Nest,
                                     const Goals &Wanted) {
  return Scheduler(Nest, Wanted).run();
}

} // namespace apb
