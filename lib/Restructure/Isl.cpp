#include "Isl.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include <isl/options.h>
#include <isl/schedule.h>

using namespace llvm;

namespace apb {

static constexpr unsigned long OperationLimit = 3'000'000;

Isl::Isl() : Context(isl_ctx_alloc(), isl_ctx_free) {
  isl_options_set_on_error(context(), ISL_ON_ERROR_CONTINUE);
  isl_options_set_ast_build_detect_min_max(context(), 1);
  isl_options_set_ast_build_scale_strides(context(), 0);
  isl_options_set_schedule_max_coefficient(context(), 8);
  isl_options_set_schedule_max_constant_term(context(), 32);
  isl_ctx_set_max_operations(context(), OperationLimit);
}

static std::string tuple(StringRef Letter, size_t Size) {
  SmallVector<std::string> Names;
  for (size_t Number = 0; Number < Size; ++Number)
    Names.push_back((Letter + Twine(Number)).str());
  return "[" + join(Names, ", ") + "]";
}

/// Declares the parameters and unknowns that \p Constraints name.
static std::string complete(const std::string &Space,
                            const std::string &Constraints) {
  SmallSetVector<StringRef, 8> Parameters;
  SmallSetVector<StringRef, 8> Unknowns;
  for (StringRef Rest = Constraints;
       !(Rest = Rest.drop_until(isAlpha)).empty();) {
    StringRef Word = Rest.take_while(isAlnum);
    Rest = Rest.drop_front(Word.size());
    if (Word[0] == 'p' || Word[0] == 'c')
      Parameters.insert(Word);
    else if (Word[0] == 'v')
      Unknowns.insert(Word);
  }
  return "[" + join(Parameters, ", ") + "] -> { " + Space + " : " +
         (Unknowns.empty() ? "" : "exists " + join(Unknowns, ", ") + " : ") +
         Constraints + " }";
}

IslSet Isl::set(size_t Dimensions, const Twine &Constraints) const {
  return isl_set_read_from_str(
      context(), complete(tuple("x", Dimensions), Constraints.str()).c_str());
}

IslMap Isl::map(size_t From, size_t To, const Twine &Constraints) const {
  std::string Text =
      complete(tuple("x", From) + " -> " + tuple("y", To), Constraints.str());
  auto [Entry, IsNew] = Parsed.try_emplace(Text);
  if (IsNew)
    Entry->second = isl_map_read_from_str(context(), Text.c_str());
  return Entry->second;
}

std::string Isl::spell(const Expr &E) {
  if (!E.isValid())
    return "";
  std::string Text = "0";
  for (const Term &T : E.terms()) {
    Text += (T.Coefficient < 0 ? " - " : " + ") +
            std::to_string(std::abs(T.Coefficient));
    Expr Product = Term{1, T.Factors};
    if (Product.varies() && T.Factors.size() > 1)
      return "";
    if (Product.varies()) {
      Text += "*v" + std::to_string(T.Factors[0]->Id);
    } else if (!T.Factors.empty()) {
      size_t Number = find(Parameters, Product) - Parameters.begin();
      if (Number == Parameters.size())
        Parameters.push_back(Product);
      Text += "*p" + std::to_string(Number);
    }
  }
  return Text;
}

std::string Isl::spell(const Cond &C) {
  if (!C.isComparison()) {
    SmallVector<std::string> Parts;
    for (const Cond &Operand : C.operands())
      Parts.push_back(spell(Operand));
    if (Parts.empty())
      return C.isTrue() ? "0 = 0" : "0 = 1";
    return "(" + join(Parts, C.kind() == Cond::Kind::And ? " and " : " or ") +
           ")";
  }
  std::string Left =
      C.kind() == Cond::Kind::RoughlyNonNegative ? "" : spell(C.expr());
  if (Left.empty())
    return "0 = 0";
  if (C.kind() == Cond::Kind::NonZero)
    return "(" + Left + " < 0 or " + Left + " > 0)";
  return Left + (C.kind() == Cond::Kind::Zero ? " = 0" : " >= 0");
}

} // namespace apb
