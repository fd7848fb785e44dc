#include "Kernel.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace apb {

KernelTile::KernelTile(Relations &Nest, const Node &Kernel,
                       ArrayRef<IslSet> Domains) {
  unsigned Number = Kernel.Statements.front();
  const StaticStatement &S = Nest.Nest.Statements[Number];
  const IslSet &Own = Domains.front();
  auto Depth = static_cast<unsigned>(S.Loops.size());
  // The indices outside the kernel have the values that they have in the tile.
  Box = Own;
  for (const auto &[Loop, Part] : Kernel.Tiles)
    Box = isl_set_eliminate(Box.copy(), isl_dim_set, Nest.positionOf(Loop), 1);
  for (const auto &[Loop, Part] : Kernel.Tiles) {
    unsigned Position = Nest.positionOf(Loop);
    Box =
        Box & Nest.Math.set(Depth, formatv("0 <= x{0} - {1}*c{2} < {1}",
                                           Position, Part.Size, Part.Counter));
    IslSet Extent = isl_set_eliminate(Nest.Domains[Number].copy(), isl_dim_set,
                                      0, Position);
    Extent = isl_set_eliminate(Extent.copy(), isl_dim_set, Position + 1,
                               Depth - Position - 1);
    if (Loop != Kernel.Form.Inner)
      Box = Box & IslSet(isl_set_from_basic_set(
                      isl_set_simple_hull(isl_set_remove_divs(Extent.copy()))));
  }

  Suits = whenNonEmpty(Own) - whenNonEmpty(Box - Own);
  for (const IslSet &Other : Domains.drop_front())
    Suits = Suits - whenNonEmpty(Other);
  const StaticAccess &Target =
      *find_if(S.Accesses, [](const StaticAccess &A) { return A.Writes; });
  IslMap SameSum = Nest.Math.map(Depth, Depth,
                                 formatv("x{0} = y{0} and x{1} = y{1}",
                                         Nest.positionOf(Kernel.Form.Outer),
                                         Nest.positionOf(Kernel.Form.Inner)));
  for (const StaticAccess &A : S.Accesses) {
    if (A.Array != Target.Array || (A.IsTarget && &A != &Target))
      continue;
    IslMap Pairs = isl_map_intersect_range(
        isl_map_intersect_domain(
            Nest.meetings(Number, Target, Number, A).copy(), Own.copy()),
        Own.copy());
    if (A.IsTarget)
      Pairs = isl_map_subtract(Pairs.copy(), SameSum.copy());
    Suits = Suits - IslSet(isl_map_params(Pairs.copy()));
  }
  Suits = isl_set_coalesce(Suits.copy());
}

static Lines loop(const std::string &Name, const std::string &First,
                  const std::string &Test, const Lines &Body) {
  Lines Result = {
      formatv("for (int {0} = {1}; {0} {2}; {0}++) {{", Name, First, Test)};
  appendIndented(Result, Body);
  Result.emplace_back("}");
  return Result;
}

Lines writeKernel(const Relations &Nest, const Node &Kernel,
                  const KernelLimits &Limits, std::vector<std::string> Values,
                  const StatementText &Text, Expressions &Names) {
  unsigned Number = Kernel.Statements.front();
  const Update &Sum = *Nest.Nest.Statements[Number].Arithmetic;
  const Shape &Form = Kernel.Form;
  int64_t Width = Kernel.Tiles[2].second.Size;
  std::string Top = Names.freshName("top");
  std::string Row = Names.freshName("row");
  std::string Column = Names.freshName("column");
  const SourceBody &Summed = *Nest.Nest.Loops[Form.Summed].Source;
  std::string Term = Summed.IndexType.Name == "int"
                         ? Summed.Index
                         : Names.freshName(Summed.Index);
  std::string Sums = Names.freshName("sums");
  auto Columns = [&](const Lines &Body) {
    return loop(Column, "0", formatv("< {0}", Width),
                Text.withScope(Number, Values, Body));
  };
  auto Terms = [&](const Lines &Body) {
    return loop(Term, Limits.FirstTerm, "<= " + Limits.LastTerm, Body);
  };
  auto Block = [&](const Lines &Body) {
    return loop(Row, "0", formatv("< {0}", Form.Rows), Columns(Body));
  };
  std::string &RowValue = Values[Nest.positionOf(Form.Outer)];
  std::string &TermValue = Values[Nest.positionOf(Form.Summed)];
  Values[Nest.positionOf(Form.Inner)] = Limits.FirstColumn + " + " + Column;

  Lines Result;
  Lines Copies;
  std::vector<StatementText::Edit> Edits;
  for (const ElementUse *Operand : Form.Packed) {
    std::string Panel = Names.freshName("panel");
    Result.push_back(formatv("{0} {1}[{2}][{3}];", Operand->Type.Name, Panel,
                             Kernel.Tiles[1].second.Size, Width));
    Edits.emplace_back(Operand->Text, formatv("{0}[{1} - {2}][{3}]", Panel,
                                              Term, Limits.FirstTerm, Column));
    Copies.push_back(Edits.back().second + " = " +
                     Text.render(Number, Operand->Text) + ";");
  }
  TermValue = Term;
  append_range(Result, Terms(Columns(Copies)));
  RowValue = Top;
  Lines LastRows = Terms(Columns(Text.statement(Number, Edits)));

  std::string Held = formatv("{0}[{1}][{2}]", Sums, Row, Column);
  std::string Target = Text.render(Number, Sum.Target.Text);
  Edits.emplace_back(Sum.Target.Text, Held);
  for (TextRange Repeat : Sum.Repeats)
    Edits.emplace_back(Repeat, Held);
  RowValue = Top + " + " + Row;
  Lines Sweep = Terms(Block(Text.statement(Number, Edits)));
  TermValue.clear();
  Result.push_back("int " + Top + " = " + Limits.FirstRow + ";");
  Result.push_back(formatv("for (; {0} + {1} <= {2}; {0} += {3}) {{", Top,
                           Form.Rows - 1, Limits.LastRow, Form.Rows));
  Result.push_back(formatv("\t{0} {1}[{2}][{3}];", Sum.Target.Type.Name, Sums,
                           Form.Rows, Width));
  appendIndented(Result, Block({Held + " = " + Target + ";"}));
  appendIndented(Result, Sweep);
  appendIndented(Result, Block({Target + " = " + Held + ";"}));
  Result.emplace_back("}");
  Result.push_back(
      formatv("for (; {0} <= {1}; {0}++) {{", Top, Limits.LastRow));
  appendIndented(Result, LastRows);
  Result.emplace_back("}");
  return Result;
}

} // namespace apb
