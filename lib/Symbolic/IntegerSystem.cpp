#include "IntegerSystem.h"
#include "llvm/ADT/STLExtras.h"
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

static constexpr size_t RowLimit = 200;

/// Adds \p New, rounded to integer points, unless a parallel row is tighter.
/// Returns false if it can never hold.
static bool insertRow(std::vector<Row> &Rows, Row New) {
  int64_t Divisor = 0;
  for (int64_t Coefficient : drop_begin(New))
    Divisor = std::gcd(Divisor, Coefficient);
  if (Divisor == 0)
    return New[0] >= 0;
  if (Divisor > 1)
    for (int64_t &Coefficient : New)
      Coefficient = divideFloorSigned(Coefficient, Divisor);
  for (Row &Old : Rows)
    if (std::equal(Old.begin() + 1, Old.end(), New.begin() + 1)) {
      Old[0] = std::min(Old[0], New[0]);
      return true;
    }
  Rows.push_back(std::move(New));
  return true;
}

namespace {
struct Pivot {
  size_t Column = 0;
  /// With unit coefficients on one side, the shadow has no extra points.
  bool Exact = false;
  long Growth = 0;
};
} // namespace

static Pivot choosePivot(ArrayRef<Row> Rows) {
  Pivot Best;
  for (size_t Column = 1; Column < Rows.front().size(); ++Column) {
    long Lower = 0;
    long Upper = 0;
    bool UnitLower = true;
    bool UnitUpper = true;
    for (const Row &R : Rows) {
      Lower += R[Column] > 0;
      Upper += R[Column] < 0;
      UnitLower &= R[Column] <= 1;
      UnitUpper &= R[Column] >= -1;
    }
    Pivot Next{Column, UnitLower || UnitUpper, Lower * Upper - Lower - Upper};
    if (Lower + Upper > 0 &&
        (Best.Column == 0 || std::pair(!Next.Exact, Next.Growth) <
                                 std::pair(!Best.Exact, Best.Growth)))
      Best = Next;
  }
  return Best;
}

static std::optional<Row> combine(const Row &Lower, const Row &Upper,
                                  size_t Column) {
  Row Sum(Lower.size());
  for (size_t I = 0; I < Sum.size(); ++I) {
    int64_t A = 0;
    int64_t B = 0;
    if (MulOverflow(Lower[I], -Upper[Column], A) ||
        MulOverflow(Upper[I], Lower[Column], B) || AddOverflow(A, B, Sum[I]) ||
        Sum[I] == INT64_MIN)
      return std::nullopt;
  }
  return Sum;
}

std::optional<bool> solveByElimination(std::vector<Row> Input) {
  std::vector<Row> Rows;
  for (Row &R : Input)
    if (!insertRow(Rows, std::move(R)))
      return false;
  bool Exact = true;
  while (!Rows.empty()) {
    if (Rows.size() > RowLimit)
      return std::nullopt;
    Pivot P = choosePivot(Rows);
    Exact &= P.Exact;
    std::vector<Row> Lowers;
    std::vector<Row> Uppers;
    std::vector<Row> Rest;
    for (Row &R : Rows)
      (R[P.Column] > 0   ? Lowers
       : R[P.Column] < 0 ? Uppers
                         : Rest)
          .push_back(std::move(R));
    for (const Row &Lower : Lowers)
      for (const Row &Upper : Uppers) {
        std::optional<Row> Sum = combine(Lower, Upper, P.Column);
        Exact &= Sum.has_value();
        if (Sum && !insertRow(Rest, std::move(*Sum)))
          return false;
      }
    Rows = std::move(Rest);
  }
  return Exact ? std::optional(true) : std::nullopt;
}

std::optional<bool> solveWithIsl(ArrayRef<Row> Rows,
                                 unsigned long MaxOperations) {
  if (Rows.empty())
    return true;
  std::unique_ptr<isl_ctx, decltype(&isl_ctx_free)> Owner(isl_ctx_alloc(),
                                                          isl_ctx_free);
  isl_ctx *Context = Owner.get();
  isl_options_set_on_error(Context, ISL_ON_ERROR_CONTINUE);
  unsigned Columns = Rows.front().size();
  isl_mat *Matrix = isl_mat_alloc(Context, Rows.size(), Columns);
  for (auto [I, R] : enumerate(Rows))
    for (auto [J, Value] : enumerate(R))
      Matrix = isl_mat_set_element_val(Matrix, static_cast<int>(I),
                                       static_cast<int>(J),
                                       isl_val_int_from_si(Context, Value));
  isl_ctx_reset_operations(Context);
  isl_ctx_set_max_operations(Context, MaxOperations);
  isl_basic_set *Set = isl_basic_set_from_constraint_matrices(
      isl_space_set_alloc(Context, 0, Columns - 1),
      isl_mat_alloc(Context, 0, Columns), Matrix, isl_dim_cst, isl_dim_param,
      isl_dim_set, isl_dim_div);
  isl_bool Empty = isl_basic_set_is_empty(Set);
  isl_basic_set_free(Set);
  if (Empty == isl_bool_error || isl_ctx_last_error(Context) != isl_error_none)
    return std::nullopt;
  return Empty == isl_bool_false;
}

} // namespace apb
