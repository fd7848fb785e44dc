#include "Scheduler.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;

namespace apb {

/// A wavefront needs this many tiles across.
static constexpr int64_t TilesAcross = 4;

std::optional<unsigned> Scheduler::loopAlong(const Direction &Way,
                                             unsigned Statement) const {
  std::optional<unsigned> Found;
  for (auto [Factor, Loop] :
       zip(Way.Rows.at(Statement), Static.Statements[Statement].Loops))
    Found = Factor != 0 ? Loop : Found;
  return Found;
}

std::vector<int64_t> Scheduler::tileSizes(ArrayRef<Direction> Band,
                                          unsigned Heavy, const Shape &Form,
                                          size_t Depth) const {
  const StaticStatement &S = Static.Statements[Heavy];
  int64_t Elements = Wanted.Caches.Second / elementSize(S);
  // Long rows are what vectors and prefetching need.
  int64_t Row = tileWithin(Wanted.Caches.First / elementSize(S) /
                           (Depth > 3   ? 16
                            : Depth > 2 ? 8
                                        : 2));
  bool HasRows = Form.Is == Shape::Kind::Vector && Band.size() == Depth;
  // Skewing doubles a tile's footprint in each direction.
  int64_t Side = Depth <= 2 ? tileWithin(Elements / 512)
                 : !HasRows ? tileWithin(Elements / 2048)
                 : Depth == 3
                     ? tileWithin(Elements / Row / 4)
                     : tileWithin(std::llround(std::sqrt(Elements / Row / 4)));
  std::vector<int64_t> Sizes;
  for (const Direction &Way : Band) {
    std::optional<unsigned> Loop = loopAlong(Way, Heavy);
    // Tiles that the kernel does not suit lie along Summed, so it is short.
    if (Form.Is == Shape::Kind::Registers && Loop && Form.tileOf(*Loop) > 1)
      Sizes.push_back(*Loop == Form.Summed ? tileWithin(Form.tileOf(*Loop) / 8)
                                           : Form.tileOf(*Loop));
    else
      Sizes.push_back(HasRows && Loop == Form.Inner ? Row
                      : Depth == 3 && HasRows && Sizes.empty()
                          ? tileWithin(Side / 2)
                          : Side);
  }
  return Sizes;
}

bool Scheduler::recursThroughout(const Group &Statements, unsigned Loop,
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
  IslSet Later = isl_set_apply(Free.copy(),
                               shift(Depth, Nest.positionOf(Loop), 32).copy());
  return isEmpty(Free & Later);
}

IslMap Scheduler::shift(size_t Depth, unsigned Position, int Distance) const {
  std::string Text = "0 = 0";
  for (size_t Next = 0; Next < Depth; ++Next)
    Text += formatv(" and y{0} = x{0} + {1}", Next,
                    Next == Position ? Distance : 0);
  return Nest.Math.map(Depth, Depth, Text);
}

std::optional<Node> Scheduler::diagonals(unsigned Statement,
                                         ArrayRef<unsigned> Free, Scope In) {
  const StaticStatement &S = Static.Statements[Statement];
  if (S.HasLongLoops || S.CallsLibrary ||
      none_of(S.Accesses,
              [](const StaticAccess &A) { return A.Writes && A.IsFloating; }) ||
      any_of(Free, [&](unsigned Loop) { return Static.Loops[Loop].Step != 1; }))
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

std::optional<Node> Scheduler::wavefront(const Group &Statements,
                                         const Shape &Form, Scope In) {
  unsigned Heavy = heaviest(Statements, In);
  size_t Depth = freeLoops(Heavy, In).size();
  if (In.InWavefront || !In.Tiled.empty() || Depth < 2 ||
      (In.Threaded && Wanted.Threads) ||
      any_of(
          enumerate(Static.Temporaries),
          [&](const auto &Entry) {
            return is_contained(Statements, Entry.value().Statements.front()) &&
                   !is_contained(In.Stored, Entry.index());
          }))
    return std::nullopt;
  bool Threads = mayThread(Statements, In);
  // Compilers vectorize a loop whose few dependences they can test for.
  if (Depth < 3 &&
      (!Threads || (Form.Is != Shape::Kind::Vector &&
                    !recursThroughout(Statements, Form.Inner, In))))
    return std::nullopt;
  std::vector<Direction> Band = findBand(Nest, Statements, In.Pending, In.Done);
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

} // namespace apb
