#include "Library.h"
#include "Markers.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace apb {

static bool isMathFunction(StringRef Name) {
  // lgamma is missing because it writes signgam.
  static const StringSet<> Names = {
      "abs",      "labs",     "llabs",   "acos",    "acosh",     "asin",
      "asinh",    "atan",     "atan2",   "atanh",   "cbrt",      "ceil",
      "cos",      "copysign", "cosh",    "erf",     "erfc",      "exp",
      "exp10",    "exp2",     "expm1",   "fabs",    "fdim",      "floor",
      "fma",      "fmax",     "fmin",    "fmod",    "hypot",     "ilogb",
      "ldexp",    "llrint",   "log",     "llround", "log10",     "log1p",
      "log2",     "logb",     "lrint",   "lround",  "nearbyint", "nextafter",
      "pow",      "rint",     "round",   "scalbn",  "remainder", "sin",
      "sinh",     "sqrt",     "tan",     "tanh",    "tgamma",    "trunc",
      "cabs",     "carg",     "cexp",    "clog",    "cpow",      "csqrt",
      "ccos",     "csin",     "conj",    "cimag",   "creal",     "__mulsc3",
      "__muldc3", "__divsc3", "__divdc3"};
  return Names.contains(Name) ||
         ((Name.ends_with("f") || Name.ends_with("l")) &&
          Names.contains(Name.drop_back()));
}

bool isArithmeticCall(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || !Callee->isDeclaration() || Call.isStrictFP() ||
      Call.getType()->isPointerTy() || Call.arg_empty() ||
      any_of(Call.args(),
             [](const Use &U) { return U->getType()->isPointerTy(); }))
    return false;
  if (Callee->isIntrinsic())
    return Call.doesNotAccessMemory() && !Call.mayHaveSideEffects();
  // Without its header, such a name may be the user's own function.
  return Call.doesNotThrow() && isMathFunction(Callee->getName());
}

bool isOptimizerNote(const CallBase &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::assume:
  case Intrinsic::experimental_noalias_scope_decl:
  case Intrinsic::lifetime_end:
  case Intrinsic::lifetime_start:
  case Intrinsic::prefetch:
  case Intrinsic::stackrestore:
  case Intrinsic::stacksave:
    return true;
  default:
    return false;
  }
}

std::string sourceName(const Value &Global) {
  std::string Name = demangle(Global.getName());
  if (isa<Function>(Global))
    return Name.substr(0, Name.rfind('('));
  // A static variable of a C function is named "function.variable".
  auto [Outer, Inner] = StringRef(Name).split('.');
  return (Inner.empty() ? Outer : Inner.split('.').first).str();
}

/// The name of the function that \p V calls, if it is the C library's.
static StringRef libraryName(const Value &V) {
  const auto *Call = dyn_cast<CallBase>(&V);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && Callee->isDeclaration() && Call->doesNotThrow()
             ? Callee->getName()
             : "";
}

bool isAllocation(const Value &V) {
  return is_contained({"malloc", "calloc"}, libraryName(V)) &&
         V.getType()->isPointerTy();
}

bool isFree(const Value &V) {
  return libraryName(V) == "free" && cast<CallBase>(V).arg_size() == 1;
}

bool onlyPrints(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  StringRef Name = Callee && Callee->isDeclaration() ? Callee->getName() : "";
  if (Name != "printf" && Name != "fprintf")
    return is_contained({"puts", "putchar", "fputs", "fputc", "fflush"}, Name);
  StringRef Format;
  unsigned Position = Name == "fprintf";
  if (Call.arg_size() <= Position ||
      !getConstantStringInfo(Call.getArgOperand(Position), Format))
    return false;
  return none_of(drop_begin(split(Format, '%')), [](StringRef Rest) {
    return Rest.ltrim("0123456789hljzt$").starts_with("n");
  });
}

/// A letter for each argument. `v` is a value; `s` a string; `r` memory that is
/// read up to the length `n`; `o` a result of the first argument's type, and
/// `i` one of type int.
static StringRef argumentsOf(const CallBase &Call) {
  static const StringMap<StringRef> Known = {
      {"strlen", "s"},    {"strcmp", "ss"},   {"strncmp", "ssv"},
      {"strnlen", "sv"},  {"memcmp", "rrn"},  {"bcmp", "rrn"},
      {"sincos", "voo"},  {"sincosf", "voo"}, {"modf", "vo"},
      {"modff", "vo"},    {"frexp", "vi"},    {"frexpf", "vi"},
      {"remquo", "vvi"},  {"remquof", "vvi"}, {"lgamma_r", "vi"},
      {"lgammaf_r", "vi"}};
  StringRef Letters = Known.lookup(libraryName(Call));
  bool Matches = Letters.size() == Call.arg_size() && !Call.isStrictFP() &&
                 all_of(zip(Letters, Call.args()), [](const auto &Pair) {
                   return std::get<1>(Pair)->getType()->isPointerTy() !=
                          StringRef("vn").contains(std::get<0>(Pair));
                 });
  return Matches ? Letters : "";
}

bool hasKnownAccesses(const CallBase &Call) {
  return !argumentsOf(Call).empty();
}

void replaceLibraryCalls(Function &F) {
  constexpr int64_t CallCost = 30;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&I);
    StringRef Letters = Call ? argumentsOf(*Call) : "";
    if (Letters.empty())
      continue;
    IRBuilder<> At(Call);
    SmallVector<Value *> Used = {At.getInt64(CallCost)};
    for (auto [Letter, Argument] : zip(Letters, Call->args()))
      if (Letter == 's' || Letter == 'r')
        addMarker(At, Marker::Read,
                  {Argument,
                   Letter == 's' ? At.getInt64(-1) : Call->getArgOperand(2)});
      else if (Letter == 'o' || Letter == 'i')
        At.CreateStore(
            unknownValue(At, Letter == 'i' ? At.getInt32Ty()
                                           : Call->getArgOperand(0)->getType()),
            Argument);
      else
        Used.push_back(Argument);
    addMarker(At, Marker::Compute, Used, libraryName(*Call));
    if (!Call->use_empty())
      Call->replaceAllUsesWith(unknownValue(At, Call->getType()));
    Call->eraseFromParent();
  }
}

} // namespace apb
