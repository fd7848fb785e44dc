#include "Relations.h"
#include "llvm/Support/FormatVariadic.h"
#include <numeric>

using namespace llvm;

namespace apb {

std::string Relations::indicesOf(const StaticStatement &S) {
  std::string Text = "0 = 0";
  for (auto [Position, Loop] : enumerate(S.Loops))
    Text += formatv(" and x{0} = {1}", Position,
                    Math.spell(Nest.Loops[Loop].Value));
  return Text;
}

const IslMap &Relations::touched(unsigned Statement, const StaticAccess &A) {
  auto [Entry, IsNew] = Touched.try_emplace(&A);
  if (!IsNew)
    return Entry->second;
  std::string Text =
      indicesOf(Nest.Statements[Statement]) + " and " + Math.spell(A.Runs);
  int64_t Unit = Units[A.Array];
  for (auto [Position, Subscript] : enumerate(A.Subscripts)) {
    bool IsLast = Position + 1 == A.Subscripts.size();
    std::string Value =
        Math.spell(IsLast ? Subscript.floorCoefficients(Unit) : Subscript);
    if (!Value.empty())
      Text += formatv(" and 0 <= y{0} - ({1}) < {2}", Position, Value,
                      IsLast ? A.Size / Unit : 1);
  }
  IslMap All = Math.map(depthOf(Statement), A.Subscripts.size(), Text);
  return Entry->second = isl_map_coalesce(
             isl_map_intersect_domain(All.copy(), Domains[Statement].copy()));
}

IslMap Relations::meetings(unsigned From, const StaticAccess &A, unsigned To,
                           const StaticAccess &B) {
  return isl_map_apply_range(touched(From, A).copy(),
                             isl_map_reverse(touched(To, B).copy()));
}

IslMap Relations::runsBefore(unsigned From, unsigned To) const {
  std::string Equal = "0 = 0";
  std::string Text = "0 = 1";
  for (auto [Mine, Other] :
       zip(Nest.Statements[From].Loops, Nest.Statements[To].Loops)) {
    if (Mine != Other)
      break;
    Text += formatv(" or ({0} and x{1} {2} y{1})", Equal, positionOf(Mine),
                    Nest.Loops[Mine].Step > 0 ? "<" : ">");
    Equal += formatv(" and x{0} = y{0}", positionOf(Mine));
  }
  return Math.map(depthOf(From), depthOf(To),
                  From < To ? Text + " or (" + Equal + ")" : Text);
}

Relations::Relations(const StaticNest &Nest, Isl &Math)
    : Nest(Nest), Math(Math), Positions(Nest.Loops.size()) {
  for (const StaticStatement &S : Nest.Statements) {
    for (auto [Position, Loop] : enumerate(S.Loops))
      Positions[Loop] = Position;
    Domains.emplace_back(isl_set_coalesce(
        Math.set(S.Loops.size(),
                 indicesOf(S) + " and " +
                     Math.spell(Nest.Loops[S.Loops.back()].Runs))
            .copy()));
    for (const StaticAccess &A : S.Accesses) {
      int64_t &Unit = Units[A.Array];
      Unit = std::gcd(Unit, A.Size);
      if (!A.Subscripts.empty())
        for (const Term &T : A.Subscripts.back().terms())
          Unit = std::gcd(Unit, T.Coefficient);
    }
  }

  auto Add = [&](unsigned From, unsigned To, const IslMap &Pairs) {
    if (IslMap Ordered = Pairs & runsBefore(From, To); !isEmpty(Ordered))
      Dependences[{From, To}] = isl_map_coalesce(Ordered.copy());
  };
  for (auto [From, First] : enumerate(Nest.Statements))
    for (size_t To = From; To < Nest.Statements.size(); ++To) {
      std::optional<IslMap> Pairs;
      for (const StaticAccess &A : First.Accesses)
        for (const StaticAccess &B : Nest.Statements[To].Accesses)
          if (A.Array == B.Array && (A.Writes || B.Writes) &&
              !Math.hasFailed()) {
            IslMap Next = meetings(From, A, To, B);
            Pairs = Pairs ? *Pairs | Next : Next;
          }
      if (!Pairs)
        continue;
      Pairs = isl_map_coalesce(Pairs->copy());
      Add(From, To, *Pairs);
      if (From != To)
        Add(To, From, isl_map_reverse(Pairs->copy()));
    }
}

DependenceMap Relations::within(const DependenceMap &All, unsigned Loop) const {
  auto Position = static_cast<int>(positionOf(Loop));
  DependenceMap Result;
  for (const auto &[Ends, Pairs] : All)
    if (IslMap Left = isl_map_equate(Pairs.copy(), isl_dim_in, Position,
                                     isl_dim_out, Position);
        !isEmpty(Left))
      Result[Ends] = Left;
  return Result;
}

/// Whether no sink's index at \p Position is above its source's, or below it.
static bool neverMoves(const DependenceMap &All, unsigned Position, bool Up) {
  return all_of(All, [&](const auto &Entry) {
    return isEmpty(IslMap((Up ? isl_map_order_lt : isl_map_order_gt)(
        Entry.second.copy(), isl_dim_in, static_cast<int>(Position),
        isl_dim_out, static_cast<int>(Position))));
  });
}

bool Relations::isParallel(const DependenceMap &All, unsigned Loop) const {
  return neverMoves(All, positionOf(Loop), true) &&
         neverMoves(All, positionOf(Loop), false);
}

bool Relations::isForward(const DependenceMap &All, unsigned Loop) const {
  return neverMoves(All, positionOf(Loop), Nest.Loops[Loop].Step < 0);
}

bool Relations::excludes(const IslMap &Pairs, const Twine &Constraints) const {
  return Pairs.get() &&
         isEmpty(Pairs & Math.map(isl_map_dim(Pairs.get(), isl_dim_in),
                                  isl_map_dim(Pairs.get(), isl_dim_out),
                                  Constraints));
}

DependenceMap among(const DependenceMap &All, ArrayRef<unsigned> Statements) {
  DependenceMap Result;
  for (const auto &[Ends, Pairs] : All)
    if (is_contained(Statements, Ends.first) &&
        is_contained(Statements, Ends.second))
      Result[Ends] = Pairs;
  return Result;
}

} // namespace apb
