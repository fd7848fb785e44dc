#include "Uses.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace apb::check {

namespace {
/// One pointer that a library function uses.
struct Parameter {
  /// Other lengths are a number of bytes, negated.
  enum : int8_t { None = -1, Text = 100, Result = 101 };
  StringLiteral Function;
  int8_t Pointer;
  AtomicFlag How;
  /// The arguments whose product is its length; or Text, for a string.
  int8_t Length, Times = None;
};
} // namespace

static constexpr int8_t Text = Parameter::Text, Result = Parameter::Result;
static constexpr Parameter Library[] = {
    {"memcpy", 1, Reads, 2},      {"memcpy", 0, Writes, 2},
    {"memmove", 1, Reads, 2},     {"memmove", 0, Writes, 2},
    {"memset", 0, Writes, 2},     {"memcmp", 0, Reads, 2},
    {"memcmp", 1, Reads, 2},      {"strlen", 0, Reads, Text},
    {"strcmp", 0, Reads, Text},   {"strcmp", 1, Reads, Text},
    {"strcpy", 1, Reads, Text},   {"strcpy", 0, Writes, Text},
    {"strcat", 1, Reads, Text},   {"strcat", 0, Reads, Text},
    {"strcat", 0, Writes, Text},  {"strncpy", 0, Writes, 2},
    {"sprintf", 0, Writes, Text}, {"snprintf", 0, Writes, Text, 1},
    {"puts", 0, Reads, Text},     {"fputs", 0, Reads, Text},
    {"qsort", 0, Reads, 1, 2},    {"qsort", 0, Writes, 1, 2},
    {"fwrite", 0, Reads, 1, 2},   {"fread", 0, Writes, 1, Result},
    {"rand_r", 0, Reads, -4},     {"rand_r", 0, Writes, -4},
    {"erand48", 0, Reads, -6},    {"erand48", 0, Writes, -6},
    {"frexp", 1, Writes, -4},     {"frexpf", 1, Writes, -4},
    {"modf", 1, Writes, -8},      {"modff", 1, Writes, -4},
    {"sincos", 1, Writes, -8},    {"sincos", 2, Writes, -8}};

bool isKnownFunction(StringRef Name) {
  return any_of(Library,
                [&](const Parameter &Next) { return Next.Function == Name; }) ||
         is_contained({"printf", "fprintf", "free"}, Name);
}

/// What a call of \p Name changes within the library; or nothing.
static StringRef hiddenStateOf(StringRef Name) {
  if (is_contained({"rand", "srand", "random", "drand48", "lrand48", "mrand48"},
                   Name))
    return "the state of the random numbers";
  if (Name == "strtok")
    return "the state of strtok";
  if (is_contained({"printf", "fprintf", "vprintf", "vfprintf", "puts", "fputs",
                    "putchar", "putc", "fputc", "fwrite", "write"},
                   Name) ||
      Name.starts_with("_ZNSo") || Name.contains("__ostream_insert") ||
      Name.contains("basic_filebuf") || Name.contains("basic_ofstream"))
    return "the output";
  if (is_contained(
          {"getchar", "getc", "fgetc", "fgets", "fread", "getline", "read"},
          Name) ||
      (Name.ends_with("scanf") && !Name.ends_with("sscanf")) ||
      Name.starts_with("_ZNSi") || Name.starts_with("_ZSt7getline"))
    return "the input";
  return "";
}

/// Whether the first argument of \p Name is a C++ stream that it advances.
static bool movesStream(StringRef Name) {
  return Name.starts_with("_ZNSo") || Name.contains("__ostream_insert") ||
         Name.starts_with("_ZNSi") || Name.starts_with("_ZSt7getline");
}

/// Whether \p Name is a member of `std::string` that changes it.
static bool changesString(StringRef Name) {
  return Name.consume_front("_ZNSt7__cxx1112basic_string") &&
         any_of(ArrayRef<StringRef>{"_M_append", "_M_assign", "_M_replace",
                                    "_M_mutate", "_M_erase", "7reserve",
                                    "6resize", "4swap", "9push_back"},
                [&](StringRef Member) { return Name.contains(Member); });
}

/// Only these may be used by several threads at once.
static Value *isStandardStream(Value *Stream, IRBuilder<> &At) {
  Value *Found = At.getFalse();
  for (StringRef Name : {"_ZSt3cin", "_ZSt4cout", "_ZSt4cerr", "_ZSt4clog"})
    Found = At.CreateOr(
        At.CreateICmpEQ(Stream,
                        At.GetInsertBlock()->getModule()->getOrInsertGlobal(
                            Name, At.getInt8Ty())),
        Found);
  return Found;
}

Value *pointerOf(Instruction &I) {
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return I.getOperand(0);
  return getLoadStorePointerOperand(&I);
}

static unsigned flagsOf(AtomicOrdering Order) {
  return (isAcquireOrStronger(Order) ? Acquires : 0) |
         (isReleaseOrStronger(Order) ? Releases : 0);
}

static MemoryUse directUse(Instruction &I) {
  MemoryUse Own{&I, pointerOf(I), nullptr,
                0,  I.isAtomic(), I.isAtomic() ? I.getNextNode() : &I};
  Type *Accessed = isa<LoadInst, StoreInst>(I) ? getLoadStoreType(&I)
                                               : I.getOperand(1)->getType();
  Own.Size = ConstantInt::get(Type::getInt64Ty(I.getContext()),
                              I.getDataLayout().getTypeStoreSize(Accessed));
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    Own.How =
        Reads |
        (Own.IsAtomic ? Observes | (flagsOf(Load->getOrdering()) & Acquires)
                      : 0);
  else if (const auto *Store = dyn_cast<StoreInst>(&I))
    Own.How = Writes | (flagsOf(Store->getOrdering()) & Releases);
  else if (const auto *Change = dyn_cast<AtomicRMWInst>(&I))
    Own.How = Reads | Writes | flagsOf(Change->getOrdering()) |
              (I.use_empty() ? 0 : Observes);
  else
    Own.How = Reads | Writes |
              flagsOf(cast<AtomicCmpXchgInst>(I).getMergedOrdering()) |
              Observes;
  return Own;
}

static Value *lengthOf(const Parameter &Own, CallBase &Call, IRBuilder<> &At) {
  auto Factor = [&](int8_t Number) {
    return At.CreateZExt(Number == Result ? &Call : Call.getArgOperand(Number),
                         At.getInt64Ty());
  };
  if (Own.Length == Text) {
    Value *Room = Own.Times == Parameter::None ? At.getInt64(INT64_MAX)
                                               : Factor(Own.Times);
    Value *Length = hook(At, "strnlen", {Call.getArgOperand(Own.Pointer), Room},
                         At.getInt64Ty());
    return At.CreateBinaryIntrinsic(Intrinsic::umin,
                                    At.CreateAdd(Length, At.getInt64(1)), Room);
  }
  if (Own.Length < 0)
    return At.getInt64(-Own.Length);
  return Own.Times == Parameter::None
             ? Factor(Own.Length)
             : At.CreateMul(Factor(Own.Length), Factor(Own.Times));
}

SmallVector<MemoryUse, 2> usesOf(Instruction &I, Model &Known) {
  SmallVector<MemoryUse, 2> Found;
  Site Own = Known.Sites[labelOf(I, Label::Draft)];
  Own.Where = placeOf(I.getDebugLoc(), Known);
  if (Own.Where.Line == 0 || Known.directiveAt(Own.Where))
    Own.Facts.Flags |= SiteFacts::InClause;
  auto *Call = dyn_cast<CallBase>(&I);
  Value *IsStandard = nullptr;
  if (pointerOf(I)) {
    Found.push_back(directUse(I));
    auto IsFollowed = [&](User *Next) {
      return isa<GetElementPtrInst>(Next) ||
             getLoadStorePointerOperand(Next) == &I;
    };
    if (isa<LoadInst>(I) && I.getType()->isPointerTy() &&
        any_of(I.users(), IsFollowed))
      Own.Facts.Flags |= SiteFacts::Followed;
  } else if (auto *Bulk = dyn_cast<MemIntrinsic>(&I)) {
    Value *Size = IRBuilder<>(&I).CreateZExt(Bulk->getLength(),
                                             Type::getInt64Ty(I.getContext()));
    if (auto *Copy = dyn_cast<MemTransferInst>(&I))
      Found.push_back({&I, Copy->getRawSource(), Size, Reads, false, &I});
    Found.push_back({&I, Bulk->getRawDest(), Size, Writes, false, &I});
    Own.Facts.Flags |= SiteFacts::Copies;
  } else if (Call && Call->getCalledFunction() &&
             Call->getCalledFunction()->isDeclaration()) {
    for (const Parameter &Next : Library)
      if (Next.Function == calleeOf(I)) {
        Instruction *Before = Found.empty() ? after(I) : Found.back().Before;
        IRBuilder<> At(Before);
        Found.push_back({&I, Call->getArgOperand(Next.Pointer),
                         lengthOf(Next, *Call, At), Next.How, false, Before});
      }
    // The start of a library's object stands for all of it.
    if (bool IsStream = movesStream(calleeOf(I));
        IsStream || changesString(calleeOf(I))) {
      IRBuilder<> At(&I);
      Value *Object = Call->getArgOperand(0);
      Value *Size = At.getInt64(16);
      if (IsStream) {
        IsStandard = isStandardStream(Object, At);
        Size = At.CreateSelect(IsStandard, At.getInt64(0), At.getInt64(8));
      }
      Instruction *Before = after(I);
      for (AtomicFlag How : {Reads, Writes})
        Found.push_back({&I, Object, Size, How, false, Before});
    }
  }
  if (Call && Found.empty())
    for (auto [Number, Passed] : enumerate(Call->args()))
      if (Type *Whole = Call->getParamByValType(Number))
        Found.push_back(
            {&I, Passed,
             ConstantInt::get(Type::getInt64Ty(I.getContext()),
                              I.getDataLayout().getTypeStoreSize(Whole)),
             Reads, false, &I});
  if (!Found.empty()) {
    uint32_t Number = Known.addSite(Own);
    for (MemoryUse &Next : Found)
      Next.Site = Number;
  }
  if (StringRef State = Call && Call->getCalledFunction() &&
                                Call->getCalledFunction()->isDeclaration()
                            ? hiddenStateOf(calleeOf(I))
                            : "";
      !State.empty()) {
    IRBuilder<> At(&I);
    auto *Storage = I.getModule()->getOrInsertGlobal(State, At.getInt64Ty());
    Storage->setInitializer(At.getInt64(0));
    Storage->setLinkage(GlobalValue::InternalLinkage);
    uint32_t Number =
        Known.addSite({Own.Where, State.str(), {SiteFacts::Hidden}});
    Instruction *Before = Found.empty() ? after(I) : Found.back().Before;
    Value *Size =
        IsStandard ? At.CreateSelect(IsStandard, At.getInt64(8), At.getInt64(0))
                   : At.getInt64(8);
    for (AtomicFlag How : {Reads, Writes})
      Found.push_back({&I, Storage, Size, How, false, Before, Number});
  }
  return Found;
}

} // namespace apb::check
