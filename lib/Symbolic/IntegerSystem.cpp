#include "IntegerSystem.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"
#include <isl/mat.h>
#include <isl/options.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>
#include <memory>
#include <numeric>

using namespace llvm;

namespace apb {

static constexpr long RowLimit = 120;

/// Rounds the last row to integer points, and drops it if it says nothing or a
/// parallel row can say it. Returns false if it can never hold.
static bool settleLastRow(Matrix &Rows) {
  size_t Last = Rows.rows() - 1;
  MutableArrayRef<int64_t> New = Rows[Last];
  int64_t Divisor = 0;
  size_t Used = 0;
  for (size_t Column = 1; Column < New.size() && Divisor != 1; ++Column)
    if (New[Column] != 0) {
      Divisor = std::gcd(Divisor, New[Column]);
      Used = Column;
    }
  if (Divisor == 0) {
    bool Holds = New[0] >= 0;
    Rows.truncate(Last);
    return Holds;
  }
  if (Divisor > 1)
    for (int64_t &Coefficient : New)
      Coefficient = divideFloorSigned(Coefficient, Divisor);
  for (size_t Row = 0; Row < Last; ++Row)
    if (MutableArrayRef<int64_t> Old = Rows[Row];
        Old[Used] == New[Used] && Old.drop_front() == New.drop_front()) {
      Old[0] = std::min(Old[0], New[0]);
      Rows.truncate(Last);
      break;
    }
  return true;
}

namespace {
/// The cost of eliminating a column.
struct Pivot {
  long Lower = 0, Upper = 0;
  bool UnitLower = true, UnitUpper = true;

  /// With unit coefficients on one side, the shadow has no extra points.
  bool isExact() const { return UnitLower || UnitUpper; }
  long growth() const { return Lower * Upper - Lower - Upper; }
};
} // namespace

static std::pair<size_t, Pivot> choosePivot(const Matrix &Rows) {
  SmallVector<Pivot, 32> Costs(Rows.columns());
  for (size_t Row = 0, End = Rows.rows(); Row < End; ++Row)
    for (auto [Value, Cost] : zip(Rows[Row], Costs))
      if (Value != 0) {
        ++(Value > 0 ? Cost.Lower : Cost.Upper);
        Cost.UnitLower &= Value <= 1;
        Cost.UnitUpper &= Value >= -1;
      }
  auto Rank = [](const Pivot &P) {
    return std::tuple(P.Lower + P.Upper == 0, !P.isExact(), P.growth());
  };
  const Pivot *Best =
      std::ranges::min_element(Costs.begin() + 1, Costs.end(), {}, Rank);
  return {Best - Costs.begin(), *Best};
}

/// Fails on overflow.
static bool combine(ArrayRef<int64_t> Lower, ArrayRef<int64_t> Upper,
                    size_t Column, MutableArrayRef<int64_t> Sum) {
  for (size_t I = 0; I < Sum.size(); ++I) {
    int64_t A = 0;
    int64_t B = 0;
    if (MulOverflow(Lower[I], -Upper[Column], A) ||
        MulOverflow(Upper[I], Lower[Column], B) || AddOverflow(A, B, Sum[I]) ||
        Sum[I] == INT64_MIN)
      return false;
  }
  return true;
}

std::optional<bool> solveByElimination(const Matrix &Input, int64_t &Budget) {
  Matrix Rows(Input.columns());
  Matrix Rest(Input.columns());
  for (size_t Row = 0, End = Input.rows(); Row < End; ++Row, --Budget) {
    copy(Input[Row], Rows.addRow().begin());
    if (!settleLastRow(Rows))
      return false;
  }
  bool Exact = true;
  for (; Rows.rows() > 0; std::swap(Rows, Rest)) {
    auto [Column, Cost] = choosePivot(Rows);
    auto Count = static_cast<long>(Rows.rows());
    Budget -= Count + 2 * Cost.Lower * Cost.Upper;
    if (Count + Cost.growth() > RowLimit || Budget <= 0)
      return std::nullopt;
    Exact &= Cost.isExact();
    Rest.truncate(0);
    SmallVector<ArrayRef<int64_t>, 16> Lowers;
    SmallVector<ArrayRef<int64_t>, 16> Uppers;
    for (long Row = 0; Row < Count; ++Row) {
      ArrayRef<int64_t> R = Rows[Row];
      if (R[Column] == 0)
        copy(R, Rest.addRow().begin());
      else
        (R[Column] > 0 ? Lowers : Uppers).push_back(R);
    }
    for (ArrayRef<int64_t> Lower : Lowers)
      for (ArrayRef<int64_t> Upper : Uppers) {
        if (!combine(Lower, Upper, Column, Rest.addRow())) {
          Rest.truncate(Rest.rows() - 1);
          Exact = false;
        } else if (!settleLastRow(Rest)) {
          return false;
        }
      }
  }
  return Exact ? std::optional(true) : std::nullopt;
}

std::optional<bool> solveWithIsl(const Matrix &Rows,
                                 unsigned long MaxOperations) {
  std::unique_ptr<isl_ctx, decltype(&isl_ctx_free)> Owner(isl_ctx_alloc(),
                                                          isl_ctx_free);
  isl_ctx *Context = Owner.get();
  isl_options_set_on_error(Context, ISL_ON_ERROR_CONTINUE);
  unsigned Columns = Rows.columns();
  isl_mat *Cells = isl_mat_alloc(Context, Rows.rows(), Columns);
  for (size_t I = 0; I < Rows.rows(); ++I)
    for (auto [J, Value] : enumerate(Rows[I]))
      Cells = isl_mat_set_element_val(Cells, static_cast<int>(I),
                                      static_cast<int>(J),
                                      isl_val_int_from_si(Context, Value));
  isl_ctx_reset_operations(Context);
  isl_ctx_set_max_operations(Context, MaxOperations);
  isl_basic_set *Set = isl_basic_set_from_constraint_matrices(
      isl_space_set_alloc(Context, 0, Columns - 1),
      isl_mat_alloc(Context, 0, Columns), Cells, isl_dim_cst, isl_dim_param,
      isl_dim_set, isl_dim_div);
  isl_bool Empty = isl_basic_set_is_empty(Set);
  isl_basic_set_free(Set);
  if (Empty == isl_bool_error || isl_ctx_last_error(Context) != isl_error_none)
    return std::nullopt;
  return Empty == isl_bool_false;
}

} // namespace apb
