#include "Pieces.h"
#include "Lifter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace apb::mixtest {

StringRef integerType(unsigned Size) {
  static constexpr StringLiteral Names[] = {
      "unsigned char", "unsigned short", "__UINT32_TYPE__",
      "unsigned long long", "unsigned __int128"};
  return Names[Log2_32(Size)];
}

static std::string defineFunction(const Operation &What, StringRef Name) {
  auto Success = static_cast<int>(What.Success);
  if (What.Does == Action::Fence)
    return formatv("void {0}(void) {{ __atomic_thread_fence({1}); }\n", Name,
                   Success);
  StringRef Type = integerType(What.Size), Data = What.HasZero ? "0" : "v";
  StringRef Returned =
      What.IsUsed && What.Does != Action::Store ? Type : "void";
  std::string Parameters = formatv("{0} *p, {0} v", Type), Call;
  if (What.Does == Action::Load) {
    Parameters = formatv("{0} *p", Type);
    Call = formatv("load_n(p, {0})", Success);
  } else if (What.Does == Action::Store) {
    Call = formatv("store_n(p, {0}, {1})", Data, Success);
  } else if (What.Does == Action::CompareAndSwap) {
    Returned = "_Bool";
    Parameters = formatv("{0} *p, {0} *e, {0} v", Type);
    Call =
        formatv("compare_exchange_n(p, e, {0}, {1}, {2}, {3})", Data,
                What.IsWeak ? 1 : 0, Success, static_cast<int>(What.Failure));
  } else {
    const auto *Found = find_if(
        Updates, [&](const auto &Each) { return Each.second == What.Op; });
    Call = formatv("{0}{1}(p, {2}, {3})", Found->first,
                   What.Op == Operator::Replace ? "_n" : "", Data, Success);
  }
  std::string Text =
      formatv("{0} {1}({2}) {{ {3}__atomic_{4}; }\n", Returned, Name,
              Parameters, Returned == "void" ? "" : "return ", Call);
  return What.Size < 16 ? Text
                        : "#ifdef __SIZEOF_INT128__\n" + Text + "#endif\n";
}

/// Where a compare-and-swap finds the value that it expects.
static constexpr uint64_t ExpectedAddress = StackTop + 0x100;

static void passArguments(Lifter &To, const Operation &What, Piece &Made) {
  Code &Out = To.Out;
  for (Operand *Each :
       {&Made.Left, &Made.Right, &Made.Expected, &Made.Result, &Made.Status})
    *Each = Out.newRegister();
  Convention Rules = To.convention();
  To.preset(Rules.StackPointer, StackTop);
  size_t Next = 0;
  auto Pass = [&](Operand Word) { To.preset(Rules.Arguments[Next++], Word); };
  Pass(Made.Left);
  if (What.Does == Action::CompareAndSwap) {
    Out.store(ExpectedAddress, Made.Expected, What.Size);
    Pass(ExpectedAddress);
  }
  if (What.Size * 8 <= Rules.WordBits)
    return Pass(Rules.ExtendsWords && What.Size == 4
                    ? Out.extend(Made.Right, 32)
                    : Made.Right);
  Next += Rules.AlignsPairs && Next % 2;
  Pass(Made.Right);
  Pass(Out.field(Made.Right, Rules.WordBits, Rules.WordBits));
}

static void takeResults(Lifter &From, const Operation &What, Piece &Made) {
  Code &Out = From.Out;
  Convention Rules = From.convention();
  Operand Returned = From.observe(Rules.Results[0])->first;
  if (What.Does == Action::CompareAndSwap) {
    Out.assign(Made.Status, Out.truncate(Returned, 8));
    Returned = Out.load(ExpectedAddress, What.Size);
  } else if (What.Size * 8 > Rules.WordBits) {
    Returned = Out.join(Returned, From.observe(Rules.Results[1])->first,
                        Rules.WordBits);
  }
  Out.assign(Made.Result, Out.truncate(Returned, What.Size * 8));
}

/// An error goes on from the profile's name.
static Error lift(const Profile &By, const Operation &What,
                  const Function &Compiled, Piece &Made) {
  if (!Compiled.Imports.empty()) {
    StringRef Callee = Compiled.Imports.front();
    return make_error<NotModelled>(
        "calls or uses '" + Callee + "', which is not modelled" +
        (Callee.starts_with("__aarch64_") ? "; add -mno-outline-atomics" : ""));
  }
  std::unique_ptr<Lifter> Reader =
      makeLifter(*By.In, {.HasAtomicPairs = By.HasAtomicPairs});
  if (What.Size * 8 > 2 * Reader->convention().WordBits)
    return make_error<NotModelled>(
        "passes 128-bit integers in memory, which is not modelled");
  passArguments(*Reader, What, Made);
  for (StringRef Line : Compiled.Lines) {
    if (!Reader->lift(Line))
      return make_error<NotModelled>("uses the instruction '" + Line +
                                     "', which is not modelled");
    Made.UsesAtomicPairs |= By.HasAtomicPairs && (Line.starts_with("ldp ") ||
                                                  Line.starts_with("stp "));
  }
  if (Reader->finish())
    return make_error<NotModelled>(
        "branches out of a function, which is not modelled");
  takeResults(*Reader, What, Made);
  Made.Lines = Compiled.Lines;
  Made.Body = std::move(Reader->Out);
  return Error::success();
}

static void addVariant(Variants &To, Piece New) {
  for (Piece &Known : To.Pieces)
    if (std::tie(Known.Lines, Known.NeedsTSO, Known.UsesAtomicPairs) ==
        std::tie(New.Lines, New.NeedsTSO, New.UsesAtomicPairs)) {
      Known.Profiles |= New.Profiles;
      return;
    }
  To.Pieces.push_back(std::move(New));
}

Expected<PieceTable> compilePieces(ArrayRef<Profile> Profiles,
                                   const std::set<Operation> &Wanted,
                                   const ScratchFolder &Scratch) {
  PieceTable Table;
  for (auto [Number, By] : enumerate(Profiles)) {
    std::string Prefix = formatv("apb_piece_{0}_", Number), Source;
    for (auto [Index, What] : enumerate(Wanted))
      Source += defineFunction(What, Prefix + utostr(Index));
    Expected<Object> Compiled =
        By.compile(Source, "pieces" + utostr(Number), Scratch);
    if (!Compiled)
      return Compiled.takeError();
    for (auto [Index, What] : enumerate(Wanted)) {
      Piece Made = {.Profiles = 1U << Number,
                    .Symbol = Prefix + utostr(Index),
                    .NeedsTSO = By.NeedsTSO};
      auto Found = Compiled->Functions.find(Made.Symbol);
      if (Error Failure = Found != Compiled->Functions.end()
                              ? lift(By, What, Found->second, Made)
                              : make_error<NotModelled>("gives no code for " +
                                                        Twine(What.Size * 8) +
                                                        "-bit atomics"))
        Table[What].Obstacles.push_back("'" + By.Text + "' " +
                                        toString(std::move(Failure)));
      else
        addVariant(Table[What], std::move(Made));
    }
  }
  return Table;
}

Code splice(const Code &Thread, ArrayRef<const Piece *> Chosen) {
  Code Out = {{}, Thread.Registers, Thread.Labels};
  for (const Step &Call : Thread.Steps) {
    if (Call.Origin < 0) {
      Out.Steps.push_back(Call);
      continue;
    }
    const Piece &With = *Chosen[Call.Origin];
    auto Moved = [&](Operand Each) {
      return Each.isConstant()
                 ? Each
                 : Operand::inRegister(Each.Register + Out.Registers);
    };
    Out.assign(Moved(With.Left), Call.Left);
    Out.assign(Moved(With.Right), Call.Right);
    Out.assign(Moved(With.Expected), Call.Expected);
    for (Step Each : With.Body.Steps) {
      for (Operand *Source : {&Each.Left, &Each.Right, &Each.Expected})
        *Source = Moved(*Source);
      for (int *Target : {&Each.Result, &Each.Status})
        *Target += *Target < 0 ? 0 : Out.Registers;
      Each.Target += Out.Labels;
      Each.Origin = Call.Origin;
      Out.Steps.push_back(Each);
    }
    Out.assign(Operand::inRegister(Call.Result), Moved(With.Result));
    Out.assign(Operand::inRegister(Call.Status), Moved(With.Status));
    Out.Registers += With.Body.Registers;
    Out.Labels += With.Body.Labels;
  }
  return Out;
}

} // namespace apb::mixtest
