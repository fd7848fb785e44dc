#include "Alignment.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace apb::snapshot;

namespace apb::judge {

/// Limits the table, so that long lists are aligned only near its diagonal.
static constexpr size_t MostCells = 2'000'000;

namespace {

/// The share of names that two loops have in common.
class Overlap {
public:
  void add(const std::vector<std::string> &Left,
           const std::vector<std::string> &Right, double Weight) {
    auto Both =
        static_cast<double>(count_if(Left, [&](const std::string &Name) {
          return binary_search(Right, Name);
        }));
    Common += Weight * Both;
    All += Weight * (static_cast<double>(Left.size() + Right.size()) - Both);
  }
  double share() const { return All > 0 ? Common / All : 0; }

private:
  double Common = 0;
  double All = 0;
};

} // namespace

/// For loops that were read from sources.
static double likenessOfCode(const Loop &Left, const Loop &Right) {
  if (Left.Digest == Right.Digest)
    return 1.5;
  if (!Left.Variables || !Right.Variables)
    return 0;
  Overlap Names;
  Names.add(Left.Variables->StoredThrough, Right.Variables->StoredThrough, 3);
  Names.add(Left.Variables->Written, Right.Variables->Written, 2);
  Names.add(Left.Variables->Calls, Right.Variables->Calls, 2);
  Names.add(Left.Variables->ReadOnly, Right.Variables->ReadOnly, 1);
  // A tool rewrites the loops that it parallelizes more than the others.
  if (Left.Annotation && Right.Annotation)
    return Names.share() > 0 ? Names.share() + 0.3 : 0;
  return Names.share() < 0.4 ? 0 : Names.share();
}

/// For loops of which little more than the place is known.
static double likenessOfPlace(const Node &Left, const Node &Right) {
  double Distance = std::abs(static_cast<double>(Left.Self.Line) -
                             static_cast<double>(Right.Self.Line));
  // A report leaves loops out, and so its ordinals are its own.
  bool SameOrdinal = Left.Self.ID.Ordinal == Right.Self.ID.Ordinal &&
                     Left.From != Origin::ICC && Right.From != Origin::ICC;
  return 0.1 + 0.5 / (1 + Distance / 4) + (SameOrdinal ? 0.6 : 0) +
         (Left.Self.Column == Right.Self.Column ? 0.2 : 0);
}

/// 0 for loops that must not be paired.
static double likeness(const Node &Left, const Node &Right) {
  double Score = Left.Self.Digest.empty() || Right.Self.Digest.empty()
                     ? likenessOfPlace(Left, Right)
                     : likenessOfCode(Left.Self, Right.Self);
  if (Score == 0)
    return 0;
  return Score +
         (!Left.Self.Index.empty() && Left.Self.Index == Right.Self.Index ? 0.3
                                                                          : 0) +
         (Left.Depth == Right.Depth ? 0.1 : 0) +
         (Left.Self.Kind == Right.Self.Kind ? 0.05 : 0);
}

std::vector<std::pair<const Node *, const Node *>>
align(const Loops &Reference, const Loops &Candidate) {
  size_t Rows = Reference.size();
  size_t Columns = Candidate.size();
  if (Rows == 0 || Columns == 0)
    return {};
  size_t Width = std::min(Columns, std::max<size_t>(MostCells / Rows, 8));
  // It copies the sizes, which the way back counts down.
  auto FirstColumn = [=](size_t Row) {
    return Rows == 1 ? 0 : Row * (Columns - Width) / (Rows - 1);
  };
  // The best total for the loops up to and with a row's and a column's.
  std::vector<double> Table(Rows * Width);
  auto Best = [&](size_t RowsLeft, size_t ColumnsLeft) {
    while (RowsLeft > 0 && ColumnsLeft <= FirstColumn(RowsLeft - 1))
      --RowsLeft;
    if (RowsLeft == 0)
      return 0.0;
    size_t Offset = ColumnsLeft - 1 - FirstColumn(RowsLeft - 1);
    return Table[(RowsLeft - 1) * Width + std::min(Offset, Width - 1)];
  };
  for (size_t Row = 0; Row < Rows; ++Row)
    for (size_t Offset = 0; Offset < Width; ++Offset) {
      size_t Column = FirstColumn(Row) + Offset;
      Table[Row * Width + Offset] = std::max(
          {Best(Row, Column + 1), Best(Row + 1, Column),
           Best(Row, Column) + likeness(*Reference[Row], *Candidate[Column])});
    }

  std::vector<std::pair<const Node *, const Node *>> Pairs;
  while (Rows > 0 && Columns > 0) {
    double Here = Best(Rows, Columns);
    if (Here == Best(Rows, Columns - 1))
      --Columns;
    else if (Here == Best(Rows - 1, Columns))
      --Rows;
    else
      Pairs.emplace_back(Reference[--Rows], Candidate[--Columns]);
  }
  return Pairs;
}

} // namespace apb::judge
