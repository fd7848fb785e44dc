// Decides whether linear inequalities have an integer solution.

#ifndef APB_LIB_SYMBOLIC_INTEGERSYSTEM_H
#define APB_LIB_SYMBOLIC_INTEGERSYSTEM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <optional>

namespace apb {

/// Inequalities `R[0] + R[1]*x1 + R[2]*x2 + ... >= 0`, one for each row R.
class Matrix {
public:
  explicit Matrix(size_t Columns) : Columns(Columns) {}

  size_t columns() const { return Columns; }
  size_t rows() const { return Rows; }
  llvm::ArrayRef<int64_t> operator[](size_t Row) const {
    return {&Cells[Row * Columns], Columns};
  }
  llvm::MutableArrayRef<int64_t> operator[](size_t Row) {
    return {&Cells[Row * Columns], Columns};
  }
  /// Adds a row of zeros.
  llvm::MutableArrayRef<int64_t> addRow() {
    Cells.resize(Cells.size() + Columns);
    return (*this)[Rows++];
  }
  void truncate(size_t Left) {
    Rows = Left;
    Cells.truncate(Rows * Columns);
  }

private:
  size_t Columns, Rows = 0;
  llvm::SmallVector<int64_t, 128> Cells;
};

/// Fourier-Motzkin elimination. It is far quicker than isl, and answers only
/// when the answer is exact. Each operation on a row takes one from \p Budget.
std::optional<bool> solveByElimination(const Matrix &Rows, int64_t &Budget);

/// Answers unless isl needs more than \p MaxOperations.
std::optional<bool> solveWithIsl(const Matrix &Rows,
                                 unsigned long MaxOperations);

} // namespace apb

#endif
