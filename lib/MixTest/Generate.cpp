// The shipped litmus tests: shapes, under memory orders, with some accesses
// turned into read-modify-writes. docs/mixtest.md explains their names.

#include "Litmus.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace apb::mixtest {
namespace {

/// "Wx1" writes 1 to x. In the outcome that sequential consistency forbids,
/// "Rx0" reads 0 from x, and "x2" in Final is the last value of x.
struct Shape {
  StringLiteral Name, Threads, Final = "";
  /// The accesses that are also tried as read-modify-writes, as bits.
  unsigned Replaced = 0;
  unsigned Initial = 0;
};

constexpr Shape Shapes[] = {{"SB", "Wx1 Ry0|Wy1 Rx0", "", 0b0011},
                            {"MP", "Wx1 Wy1|Ry1 Rx0", "", 0b1111},
                            {"LB", "Rx1 Wy1|Ry1 Wx1"},
                            {"R", "Wx1 Wy1|Wy2 Rx0", "y2", 0b1110},
                            {"S", "Wx2 Wy1|Ry1 Wx1", "x2", 0b0100},
                            {"2+2W", "Wx2 Wy1|Wy2 Wx1", "x2 y2"},
                            {"WRC", "Wx1|Rx1 Wy1|Ry1 Rx0"},
                            {"RWC", "Wx1|Rx1 Ry0|Wy1 Rx0"},
                            {"WWC", "Wx2|Rx2 Wy1|Ry1 Wx1", "x2"},
                            {"IRIW", "Rx1 Ry0|Ry1 Rx0|Wx1|Wy1"},
                            {"ISA2", "Wx1 Wy1|Ry1 Wz1|Rz1 Rx0"},
                            {"W+RWC", "Wx1 Wy1|Ry1 Rz0|Wz1 Rx0"},
                            {"3.SB", "Wx1 Ry0|Wy1 Rz0|Wz1 Rx0"},
                            {"SB.zero", "Wx0 Ry1|Wy0 Rx1", "", 0b0001, 1},
                            {"MP.zero", "Wx0 Wy0|Ry0 Rx1", "", 0b0010, 1},
                            {"CoRR", "Wx1|Rx1 Rx0"},
                            {"CoRW", "Wx2|Rx2 Wx1", "x2"},
                            {"CoWR", "Wx2|Wx1 Rx2", "x1"},
                            {"CoWW", "Wx1 Wx2", "x1"}};

/// The orders of the first thread and, after a dash, of the others.
constexpr StringLiteral Schemes[] = {"sc",    "ra",     "fsc",    "fra",
                                     "rlx",   "sc-fsc", "fsc-sc", "sc-ra",
                                     "ra-sc", "ra-fra", "fra-ra"};
constexpr size_t SchemesWithUpdates = 4;

constexpr StringLiteral Replacements[] = {
    "xchg", "xchg.void", "add", "add.void", "or", "cas", "cas.fail"};
/// These are tried only in the places that suffice to show a lost order.
constexpr StringLiteral RareReplacements[] = {
    "sub",      "sub.void", "and",      "and.void", "xor",
    "xor.void", "or.void",  "cas.weak", "cas.rlx"};

class Generator {
public:
  explicit Generator(unsigned Bits)
      : Bits(Bits),
        Integer(Bits == 128 ? "__uint128_t" : "uint" + utostr(Bits) + "_t") {}

  std::vector<std::pair<std::string, std::string>> generate() {
    for (const Shape &Each : Shapes)
      for (StringRef Scheme : Schemes)
        addShape(Each, Scheme);
    for (const Shape &Each : Shapes)
      for (unsigned Position = 0; Position < 4; ++Position)
        if ((Each.Replaced >> Position) & 1)
          for (StringRef Scheme :
               ArrayRef(Schemes).take_front(SchemesWithUpdates))
            for (StringRef With : Replacements)
              addShape(Each, Scheme, With, Position);
    addRareOrders();
    for (StringRef Style : {"sc", "ra", "rlx"})
      addAtomicity(Style);
    return std::move(Tests);
  }

private:
  /// With these, each update and fence is tested under every order.
  void addRareOrders() {
    const Shape &SB = Shapes[0], &MP = Shapes[1];
    addShape(MP, "fboth");
    for (StringRef Scheme : {"flag.sc", "flag.ra"})
      addShape(MP, Scheme);
    for (unsigned Side : {0U, 1U}) {
      for (StringRef With : RareReplacements)
        addShape(SB, "sc", With, Side);
      for (StringRef Scheme : {"flag.sc", "flag.ra", "flag.half"})
        for (StringRef With :
             concat<const StringLiteral>(Replacements, RareReplacements))
          addShape(MP, Scheme, With, Side + 1);
    }
  }

  static bool hasFences(StringRef Style) {
    return is_contained({"fsc", "fra", "fboth"}, Style);
  }

  static std::string orderOf(StringRef Style, bool Reads, bool Writes) {
    if (Style == "sc")
      return "memory_order_seq_cst";
    if (Style == "rlx" || hasFences(Style))
      return "memory_order_relaxed";
    if (Style == "both" || (Style == "ra" && Reads && Writes))
      return "memory_order_acq_rel";
    return Style == "acq" || !Writes ? "memory_order_acquire"
                                     : "memory_order_release";
  }

  static std::string store(char Place, StringRef Data, StringRef Style) {
    return formatv("  atomic_store_explicit({0}, {1}, {2});\n", Place, Data,
                   orderOf(Style, false, true));
  }
  std::string load(StringRef Into, char Place, StringRef Style) const {
    return formatv("  {0} {1} = atomic_load_explicit({2}, {3});\n", Integer,
                   Into, Place, orderOf(Style, true, false));
  }
  /// Without \p Into, the result is not used.
  std::string update(StringRef Into, StringRef Name, char Place, StringRef Data,
                     StringRef Style) const {
    return formatv("  {0}atomic_{1}_explicit({2}, {3}, {4});\n",
                   Into.empty() ? "" : Integer + " " + Into.str() + " = ", Name,
                   Place, Data, orderOf(Style, true, true));
  }
  std::string swap(StringRef Into, StringRef Strength, char Place,
                   StringRef Expected, StringRef Data, StringRef Style,
                   bool FailsRelaxed = false) const {
    return formatv(
        "  {0} {1} = {2};\n  int {1}_ok = atomic_compare_exchange_{3}"
        "_explicit({4}, &{1}, {5}, {6}, {7});\n",
        Integer, Into, Expected, Strength, Place, Data,
        orderOf(Style, true, true),
        orderOf(FailsRelaxed ? "rlx" : Style, true, false));
  }

  std::string replacement(StringRef With, StringRef Access, StringRef Into,
                          StringRef Style, unsigned Initial) const {
    bool Reads = Access[0] == 'R';
    StringRef Data = !Reads ? Access.substr(2) : With == "or" ? "0" : "4";
    if (Style == "half")
      Style = Reads ? "acq" : "rel";
    if (With.starts_with("cas"))
      return swap(Into, With == "cas.weak" ? "weak" : "strong", Access[1],
                  With == "cas.fail" ? "7"
                  : Reads            ? Access.substr(2).str()
                                     : utostr(Initial),
                  Data, Style, With == "cas.rlx" || Style == "rel");
    bool IsUnused = With.consume_back(".void");
    return update(IsUnused ? "" : Into,
                  With == "xchg" ? "exchange" : "fetch_" + With.str(),
                  Access[1], Data, Style);
  }

  void addShape(const Shape &Of, StringRef Scheme, StringRef With = "",
                unsigned Position = 0) {
    std::vector<std::string> Bodies, Question;
    std::set<char> Places;
    unsigned Count = 0;
    // An "and" leaves no trace in a location that starts as 0.
    unsigned Initial = With.starts_with("and") ? 6 : Of.Initial;
    for (StringRef Thread : split(Of.Threads, '|')) {
      StringRef Style = Bodies.empty() || !Scheme.contains('-')
                            ? Scheme.split('-').first
                            : Scheme.split('-').second;
      std::string Body;
      unsigned Registers = 0;
      char Before = 0;
      for (StringRef Access : split(Thread, ' ')) {
        bool Reads = Access[0] == 'R';
        bool IsReplaced = Count++ == Position && !With.empty();
        if (IsReplaced && With == "cas.fail" && !Reads)
          return;
        if (Before && hasFences(Style))
          Body += "  atomic_thread_fence(" +
                  orderOf(Style.drop_front(), Before == 'R' || Reads,
                          Before == 'W' || !Reads) +
                  ");\n";
        Before = Access[0];
        Places.insert(Access[1]);
        std::string Into = Reads || IsReplaced ? "r" + utostr(Registers++) : "";
        // Ordered accesses to the data could hide a fault in those to the flag.
        StringRef Own = Style;
        if (Own.consume_front("flag.") && Access[1] == 'x')
          Own = "rlx";
        Body += IsReplaced ? replacement(With, Access, Into, Own, Initial)
                : Reads    ? load(Into, Access[1], Own)
                           : store(Access[1], Access.substr(2), Own);
        if (Reads)
          Question.push_back(
              formatv("{0}:{1}={2}", Bodies.size(), Into, Access[2]));
      }
      Bodies.push_back(Body);
    }
    for (StringRef Last : split(Of.Final, ' '))
      if (!Last.empty())
        Question.push_back(formatv("{0}={1}", Last[0], Last[1]));
    std::string Name = (Of.Name + "+" + Scheme).str();
    if (!With.empty())
      Name += formatv("+{0}@{1}", With, Position + 1);
    add(Name, Places, utostr(Initial), Bodies,
        With.empty() ? join(Question, " /\\ ") : "");
  }

  /// Values that differ in each half, and whose sum carries between the halves.
  void addAtomicity(StringRef Style) {
    auto Repeated = [&](unsigned Byte) {
      return printValue(lowBits(Bits) / 0xff * Byte);
    };
    std::string Old = Repeated(0xc3), One = Repeated(0x95),
                Two = Repeated(0x66);
    std::string Tail = "+" + Style.str();
    add("Tear" + Tail, {'x'}, Old,
        {store('x', One, Style), store('x', Two, Style),
         load("r0", 'x', Style)});
    add("Tear" + Tail + "+zero", {'x'}, Old,
        {store('x', "0", Style), load("r0", 'x', Style)});
    for (const auto &[Name, Op] : Updates)
      for (StringRef Into : {"r0", ""}) {
        std::string Short = Name.substr(Name.find('_') + 1).str();
        add(formatv("Update{0}+{1}{2}", Tail, Short,
                    Into.empty() ? ".void" : "")
                .str(),
            {'x'}, Old,
            {update(Into, Name, 'x', One, Style),
             update(Into, Name, 'x', Two, Style)});
      }
    for (StringRef Strength : {"strong", "weak"})
      add("Swap" + Tail + "+" + Strength.str(), {'x'}, Old,
          {swap("r0", Strength, 'x', Old, One, Style),
           swap("r0", Strength, 'x', Old, Two, Style)});
    add("ReleaseSequence" + Tail, {'x', 'y'}, "0",
        {store('x', "1", "rlx") + store('y', "1", Style),
         update("", "fetch_add", 'y', "2", "rlx"),
         load("r0", 'y', Style) + load("r1", 'x', "rlx")},
        "2:r0=3 /\\ 2:r1=0");
  }

  void add(StringRef Stem, const std::set<char> &Places, StringRef Initial,
           ArrayRef<std::string> Bodies, StringRef Question = "") {
    std::string Name = formatv("{0}.{1}", Stem, Bits);
    std::string Text = "C " + Name + "\n{";
    std::vector<std::string> Parameters;
    for (char Place : Places) {
      Text += formatv(" {0}={1};", Place, Initial);
      Parameters.push_back(formatv("_Atomic {0} *{1}", Integer, Place));
    }
    Text += " }\n";
    for (auto [Thread, Body] : enumerate(Bodies))
      Text += "P" + utostr(Thread) + "(" + join(Parameters, ", ") + ") {\n" +
              Body + "}\n";
    if (!Question.empty())
      Text += "exists (" + Question.str() + ")\n";
    Tests.emplace_back(Name, Text);
  }

  unsigned Bits;
  std::string Integer;
  std::vector<std::pair<std::string, std::string>> Tests;
};

} // namespace

std::vector<std::pair<std::string, std::string>> generateTests(unsigned Bits) {
  return Generator(Bits).generate();
}

} // namespace apb::mixtest
