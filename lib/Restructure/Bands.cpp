#include "Bands.h"
#include "llvm/Support/FormatVariadic.h"
#include <isl/schedule.h>
#include <isl/schedule_node.h>
#include <isl/union_map.h>
#include <isl/union_set.h>

using namespace llvm;

namespace apb {

using IslTree =
    IslValue<isl_schedule_node, isl_schedule_node_copy, isl_schedule_node_free>;

std::string Direction::spell(unsigned Statement, char Letter) const {
  ArrayRef<int64_t> Row = Rows.at(Statement);
  std::string Text = "(" + std::to_string(Row.back());
  for (auto [Position, Factor] : enumerate(Row.drop_back()))
    Text += formatv(" {0} {1}*{2}{3}", Factor < 0 ? '-' : '+', std::abs(Factor),
                    Letter, Position);
  return Text + ")";
}

static std::string nameOf(unsigned Statement) {
  return "S" + std::to_string(Statement);
}

static IslTree schedule(const Relations &Nest, ArrayRef<unsigned> Statements,
                        const DependenceMap &Pending) {
  isl_ctx *Context = Nest.Math.context();
  isl_union_set *Domain = isl_union_set_empty_ctx(Context);
  for (unsigned S : Statements)
    Domain = isl_union_set_add_set(
        Domain,
        isl_set_set_tuple_name(Nest.Domains[S].copy(), nameOf(S).c_str()));
  isl_union_map *Order = isl_union_map_empty_ctx(Context);
  // The limits of boxes decide no direction, and slow the scheduler down.
  bool AreBoxes = none_of(Nest.Nest.Loops,
                          [](const StaticLoop &L) { return L.Count.Uneven; });
  for (auto [Ends, Pairs] : Pending) {
    if (AreBoxes)
      Pairs = isl_map_gist_range(
          isl_map_gist_domain(Pairs.copy(), Nest.Domains[Ends.first].copy()),
          Nest.Domains[Ends.second].copy());
    isl_map *Named = isl_map_set_tuple_name(Pairs.copy(), isl_dim_in,
                                            nameOf(Ends.first).c_str());
    Order = isl_union_map_add_map(
        Order, isl_map_set_tuple_name(Named, isl_dim_out,
                                      nameOf(Ends.second).c_str()));
  }
  isl_schedule *Found = isl_schedule_constraints_compute_schedule(
      isl_schedule_constraints_set_validity(
          isl_schedule_constraints_on_domain(Domain), Order));
  IslTree Top = isl_schedule_node_child(isl_schedule_get_root(Found), 0);
  isl_schedule_free(Found);
  return Top;
}

/// Fails unless the member \p Number of \p Band is a plain sum for \p
/// Statement.
static std::optional<std::vector<int64_t>> rowOf(const Relations &Nest,
                                                 const IslTree &Band,
                                                 int Number,
                                                 unsigned Statement) {
  isl_multi_union_pw_aff *All =
      isl_schedule_node_band_get_partial_schedule(Band.get());
  isl_union_pw_aff *Member = isl_multi_union_pw_aff_get_at(All, Number);
  isl_multi_union_pw_aff_free(All);
  isl_space *Space =
      isl_space_set_tuple_name(isl_set_get_space(Nest.Domains[Statement].get()),
                               isl_dim_set, nameOf(Statement).c_str());
  isl_pw_aff *Pieces = isl_union_pw_aff_extract_pw_aff(
      Member, isl_space_add_dims(isl_space_from_domain(Space), isl_dim_out, 1));
  isl_union_pw_aff_free(Member);
  IslAffine Sum;
  isl_pw_aff_foreach_piece(
      Pieces,
      [](isl_set *Where, isl_aff *Piece, void *Result) {
        isl_set_free(Where);
        *static_cast<IslAffine *>(Result) = Piece;
        return isl_stat_ok;
      },
      &Sum);
  isl_pw_aff_free(Pieces);
  if (!Sum.get())
    return std::nullopt;
  std::vector<int64_t> Row;
  auto Add = [&](const IslNumber &Value) {
    Row.push_back(isl_val_get_num_si(Value.get()));
  };
  for (size_t Position = 0; Position < Nest.depthOf(Statement); ++Position)
    Add(isl_aff_get_coefficient_val(Sum.get(), isl_dim_in,
                                    static_cast<int>(Position)));
  Add(isl_aff_get_constant_val(Sum.get()));
  return Row;
}

/// Whether a recurrence runs up one loop and back down its neighbour, as in a
/// tridiagonal solver. Each end then depends on the other, and no tile fits.
static bool sweepsBothWays(const Relations &Nest,
                           const DependenceMap &Pending) {
  auto Recurs = [&](unsigned Statement) {
    auto Own = Pending.find({Statement, Statement});
    ArrayRef<unsigned> Loops = Nest.Nest.Statements[Statement].Loops;
    if (Own == Pending.end())
      return false;
    DependenceMap Inner = {*Own};
    for (unsigned Loop : Loops.drop_back())
      Inner = Nest.within(Inner, Loop);
    return !Inner.empty();
  };
  return any_of(Pending, [&](const auto &Entry) {
    auto [From, To] = Entry.first;
    ArrayRef<unsigned> Up = Nest.Nest.Statements[From].Loops;
    ArrayRef<unsigned> Down = Nest.Nest.Statements[To].Loops;
    return Up.drop_back() == Down.drop_back() &&
           Nest.Nest.Loops[Up.back()].Step > 0 &&
           Nest.Nest.Loops[Down.back()].Step < 0 && Recurs(From) && Recurs(To);
  });
}

std::vector<Direction> findBand(const Relations &Nest,
                                ArrayRef<unsigned> Statements,
                                const DependenceMap &Pending,
                                ArrayRef<unsigned> Fixed) {
  std::vector<Direction> Result;
  // Few of the scheduler's steps count as operations, so its input is limited.
  constexpr size_t DepthLimit = 4, PieceLimit = 150;
  size_t Pieces = 0;
  for (const auto &[Ends, Pairs] : Pending)
    Pieces += isl_map_n_basic_map(Pairs.get());
  if (Pieces > PieceLimit || sweepsBothWays(Nest, Pending) ||
      any_of(Statements, [&](unsigned S) {
        return Nest.depthOf(S) > DepthLimit ||
               isl_set_involves_locals(Nest.Domains[S].get()) != isl_bool_false;
      }))
    return Result;
  IslTree Band = schedule(Nest, Statements, Pending);
  if (!Band.get() ||
      isl_schedule_node_get_type(Band.get()) != isl_schedule_node_band)
    return Result;
  for (int Number = 0; Number < isl_schedule_node_band_n_member(Band.get());
       ++Number) {
    Direction Next;
    bool Moves = false;
    for (unsigned S : Statements) {
      std::optional<std::vector<int64_t>> Row = rowOf(Nest, Band, Number, S);
      if (!Row)
        return {};
      for (auto [Factor, Loop] : zip(*Row, Nest.Nest.Statements[S].Loops)) {
        Factor = is_contained(Fixed, Loop) ? 0 : Factor;
        Moves |= Factor != 0;
      }
      Next.Rows[S] = std::move(*Row);
    }
    // The row has lost its parameters, so the scheduler's word is not enough.
    if (Moves && all_of(Pending, [&](const auto &Entry) {
          return Nest.excludes(Entry.second,
                               Next.spell(Entry.first.second, 'y') + " < " +
                                   Next.spell(Entry.first.first));
        }))
      Result.push_back(std::move(Next));
  }
  return Result;
}

} // namespace apb
