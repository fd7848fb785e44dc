// isl's objects as values. After an error, or past the budget, they are all
// null and every question gets the cautious answer.

#ifndef APB_LIB_RESTRUCTURE_ISL_H
#define APB_LIB_RESTRUCTURE_ISL_H

#include "apb/Symbolic/Symbol.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/Twine.h"
#include <isl/aff.h>
#include <isl/ast_build.h>
#include <isl/id.h>
#include <isl/map.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>
#include <memory>
#include <utility>

namespace apb {

template <typename T, auto Copy, auto Free> class IslValue {
public:
  /// Takes \p Object over.
  IslValue(T *Object = nullptr) : Object(Object) {}
  IslValue(const IslValue &Other) : Object(Other.copy()) {}
  IslValue(IslValue &&Other) noexcept
      : Object(std::exchange(Other.Object, nullptr)) {}
  IslValue &operator=(IslValue Other) {
    std::swap(Object, Other.Object);
    return *this;
  }
  ~IslValue() { Free(Object); }

  /// For an argument that isl keeps, and for one that it takes.
  T *get() const { return Object; }
  T *copy() const { return Copy(Object); }

private:
  T *Object;
};

using IslSet = IslValue<isl_set, isl_set_copy, isl_set_free>;
using IslMap = IslValue<isl_map, isl_map_copy, isl_map_free>;
using IslAffine = IslValue<isl_aff, isl_aff_copy, isl_aff_free>;
using IslNumber = IslValue<isl_val, isl_val_copy, isl_val_free>;
using IslBuild =
    IslValue<isl_ast_build, isl_ast_build_copy, isl_ast_build_free>;
using IslNode = IslValue<isl_ast_node, isl_ast_node_copy, isl_ast_node_free>;
using IslExpression =
    IslValue<isl_ast_expr, isl_ast_expr_copy, isl_ast_expr_free>;

inline IslSet operator&(const IslSet &A, const IslSet &B) {
  return isl_set_intersect(A.copy(), B.copy());
}
inline IslSet operator|(const IslSet &A, const IslSet &B) {
  return isl_set_union(A.copy(), B.copy());
}
inline IslSet operator-(const IslSet &A, const IslSet &B) {
  return isl_set_subtract(A.copy(), B.copy());
}
inline IslMap operator&(const IslMap &A, const IslMap &B) {
  return isl_map_intersect(A.copy(), B.copy());
}
inline IslMap operator|(const IslMap &A, const IslMap &B) {
  return isl_map_union(A.copy(), B.copy());
}
inline bool isEmpty(const IslSet &S) {
  return isl_set_is_empty(S.get()) == isl_bool_true;
}
inline bool isEmpty(const IslMap &M) {
  return isl_map_is_empty(M.get()) == isl_bool_true;
}
/// The values of the parameters for which \p S has a point.
inline IslSet whenNonEmpty(const IslSet &S) { return isl_set_params(S.copy()); }

/// Reads isl's notation. In it, `x0, x1, ...` are a statement's indices, and
/// `y0, y1, ...` the other side of a relation. The nest's parameters are `p0,
/// p1, ...`, and the counters of new loops are the parameters `c0, c1, ...`.
class Isl {
public:
  Isl();

  isl_ctx *context() const { return Context.get(); }
  bool hasFailed() const {
    return isl_ctx_last_error(context()) != isl_error_none;
  }

  IslSet set(size_t Dimensions, const llvm::Twine &Constraints) const;
  IslMap map(size_t From, size_t To, const llvm::Twine &Constraints) const;

  /// These two leave out what is not linear: an expression is then empty, and
  /// a condition holds more often. Varying symbols become `v0, v1, ...`, which
  /// set() and map() take to have any value.
  std::string spell(const Expr &E);
  std::string spell(const Cond &C);

  /// The value of each of `p0, p1, ...`.
  llvm::ArrayRef<Expr> parameters() const { return Parameters; }

private:
  std::unique_ptr<isl_ctx, decltype(&isl_ctx_free)> Context;
  std::vector<Expr> Parameters;
  /// Parsing is slow, and many accesses have the same subscripts.
  mutable llvm::StringMap<IslMap> Parsed;
};

} // namespace apb

#endif
