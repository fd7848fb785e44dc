// Executes mixes on this machine: links the profiles' own objects to Harness.c
// and to the tests' threads, written out as C.

#include "Mix.h"
#include "apb/Support/Files.h"
#include "apb/Support/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace apb::mixtest {

static constexpr StringLiteral HarnessSource =
#include "Harness.c.inc"
    ;

static constexpr uint64_t MostMixesRun = 16;
/// A bug's mix is executed this many times as often as the others.
static constexpr uint64_t BugFactor = 100;

/// The distance between locations, each of which has its own cache lines.
static uint64_t spacingOf(const Test &Of) {
  uint64_t Spacing = 64;
  for (const Location &Each : Of.Locations)
    Spacing = std::max<uint64_t>(Spacing, alignTo(Each.extent(), 64));
  return Spacing;
}

static std::string spell(Operand Each) {
  if (!Each.isConstant())
    return "r" + itostr(Each.Register);
  return formatv("((Value){0}u << 64 | {1}u)",
                 static_cast<uint64_t>(Each.Constant >> 64),
                 static_cast<uint64_t>(Each.Constant));
}

/// \p Piece is the number of an atomic step within its thread.
static std::string spell(const Test &Of, const Step &Each, unsigned Piece) {
  std::string Result = "r" + itostr(Each.Result), Right = spell(Each.Right);
  if (Each.Does == Action::Compute)
    return formatv("{0} = apply({1}, {2}, {3})", Result,
                   static_cast<int>(Each.Op), spell(Each.Left), Right);
  if (Each.Does == Action::Label)
    return formatv("l{0}:", Each.Target);
  if (Each.Does == Action::Branch)
    return formatv("if ({0}) goto l{1}", spell(Each.Left), Each.Target);
  if (Each.Does == Action::Fence)
    return formatv("pieces[{0}]()", Piece);
  StringRef Type = integerType(Each.Size);
  std::string At =
      formatv("(void *)(memory + ({0} / {1} - 1) * {2} + {0} % {1})",
              "(size_t)" + spell(Each.Left), LocationStride, spacingOf(Of));
  if (Each.Origin < 0)
    return Each.Does == Action::Load
               ? formatv("{0} = *(volatile {1} *){2}", Result, Type, At).str()
               : formatv("*(volatile {0} *){1} = {2}", Type, At, Right).str();
  if (Each.Does == Action::CompareAndSwap)
    return formatv("{{ {0} e = {1}; r{2} = ((_Bool (*)(void *, void *, {0}))"
                   "pieces[{3}])({4}, &e, {5}); {6} = e; }",
                   Type, spell(Each.Expected), Each.Status, Piece, At, Right,
                   Result);
  bool Loads = Each.Does == Action::Load;
  bool Returns =
      Each.Does != Action::Store && Of.Operations[Each.Origin].What.IsUsed;
  return formatv("{0}(({1} (*)(void *{2}))pieces[{3}])({4}{5})",
                 Returns ? Result + " = " : "", Returns ? Type : "void",
                 Loads ? "" : ", " + Type.str(), Piece, At,
                 Loads ? "" : ", " + Right);
}

static std::string spellBody(const Test &Of, unsigned Thread) {
  std::string Text;
  for (int Register = 0; Register < Of.Threads[Thread].Registers; ++Register)
    Text += formatv("  Value r{0} = 0;\n", Register);
  unsigned Piece = 0;
  for (const Step &Each : Of.Threads[Thread].Steps) {
    Text += "  " + spell(Of, Each, Piece) + ";\n";
    Piece += Each.Origin >= 0;
  }
  for (const Observable &Item : Of.Observables)
    if (Item.Thread == static_cast<int>(Thread))
      Text += formatv("  *results++ = ({0})r{1};\n", integerType(Item.Size),
                      Item.Register);
  return Text;
}

namespace {

struct Job {
  MixedTest *Of;
  Mix Chosen;
  uint64_t Runs;
  /// The bug whose mix this is.
  std::optional<size_t> BugIndex;
};

/// Numbers texts in the order in which they are first met.
struct Numbering {
  size_t numberOf(const std::string &Text) {
    auto [Entry, IsNew] = Numbers.try_emplace(Text, Texts.size());
    if (IsNew)
      Texts.push_back(Text);
    return Entry->second;
  }
  StringMap<size_t> Numbers;
  std::vector<std::string> Texts;
};

struct HarnessWriter {
  /// A C test's observables are its threads' variables in order, and then every
  /// element; the harness prints them so.
  void addJob(const Job &Each) {
    const Test &Of = *Each.Of->Entry->Parsed;
    raw_string_ostream Out(Jobs);
    Out << Each.Runs << ' ' << Of.Threads.size();
    auto ObservedIn = [&](int Thread) {
      return count_if(Of.Observables, [&](const Observable &Item) {
        return Item.Thread == Thread;
      });
    };
    for (unsigned Thread = 0; Thread < Of.Threads.size(); ++Thread) {
      Out << ' ' << Bodies.numberOf(spellBody(Of, Thread)) << ' '
          << ObservedIn(static_cast<int>(Thread)) << ' '
          << count_if(Of.Operations, [&](const SourceOperation &Call) {
               return Call.Thread == Thread;
             });
      for (auto [Call, With] : zip(Of.Operations, Each.Chosen))
        if (Call.Thread == Thread)
          Out << ' ' << Symbols.numberOf(With->Symbol);
    }
    uint64_t Spacing = spacingOf(Of);
    Out << ' ' << Spacing * Of.Locations.size() << ' ' << ObservedIn(-1);
    for (auto [Index, Place] : enumerate(Of.Locations))
      for (size_t At = 0; At < Place.Initial.size() * Place.Size;
           At += Place.Size) {
        Out << ' ' << Index * Spacing + At << ' ' << Place.Size;
        for (unsigned Byte = 0; Byte < Place.Size; ++Byte)
          Out << ' ' << static_cast<unsigned>(Place.initialBytes(At + Byte, 1));
      }
    Out << '\n';
  }

  std::string source() const {
    std::string Text = HarnessSource.str(), BodyList, PieceList;
    for (auto [Index, Body] : enumerate(Bodies.Texts)) {
      Text += formatv("static void body{0}(char *memory, Piece *const *pieces, "
                      "Value *results) {{\n{1}}\n",
                      Index, Body);
      BodyList += formatv("body{0}, ", Index);
    }
    for (const std::string &Symbol : Symbols.Texts) {
      Text += "Piece " + Symbol + ";\n";
      PieceList += Symbol + ", ";
    }
    return Text + "Body *const all_bodies[] = {" + BodyList +
           "0};\nPiece *const all_pieces[] = {" + PieceList + "0};\n";
  }

  std::string Jobs;
  Numbering Bodies, Symbols;
};

} // namespace

static std::vector<Job> planJobs(MutableArrayRef<MixedTest> Tests,
                                 const PieceTable &Pieces,
                                 unsigned Iterations) {
  std::vector<Job> Jobs;
  for (MixedTest &Each : Tests) {
    for (auto [Index, Witness] : enumerate(Each.Witnesses))
      Jobs.push_back({&Each, Witness.first, Iterations * BugFactor, Index});
    uint64_t Count = std::min(Each.Mixes, MostMixesRun);
    for (uint64_t Step = 0; Step < Count; ++Step) {
      uint64_t Number = Step ? Step * (Each.Mixes - 1) / (Count - 1) : 0;
      Jobs.push_back({&Each, mixNumbered(*Each.Entry->Parsed, Pieces, Number),
                      Iterations});
    }
  }
  return Jobs;
}

static Expected<std::string> execute(ArrayRef<Job> Jobs,
                                     ArrayRef<Profile> Profiles,
                                     const ScratchFolder &Scratch) {
  HarnessWriter Writer = {utostr(Jobs.size()) + "\n"};
  double Runs = 0;
  for (const Job &Each : Jobs) {
    Writer.addJob(Each);
    Runs += static_cast<double>(Each.Runs);
  }
  if (Error Failure =
          joinErrors(writeFile(Scratch / "harness.c", Writer.source()),
                     writeFile(Scratch / "jobs", Writer.Jobs)))
    return Failure;
  // The pieces that call libraries are not used, and the linker drops them.
  std::vector<std::string> Arguments = {"-w",         "-O1",
                                        "-std=gnu11", "-D_GNU_SOURCE",
                                        "-pthread",   "-Wl,--gc-sections",
                                        "-o",         Scratch / "harness"};
  for (size_t Number = 0; Number < Profiles.size(); ++Number)
    Arguments.push_back(Scratch / ("pieces" + Twine(Number) + ".o"));
  append_values(Arguments, "-x", "c", Scratch / "harness.c");
  if (Error Failure = Profiles.front().run(Arguments, Scratch).takeError())
    return Failure;
  ProcessResult Result =
      runProcess({{Scratch / "harness"}, Scratch.path(), 60 + Runs / 20000});
  if (!Result.succeeded())
    return createStringError(
        "the program " + Result.describe() +
        (Result.How == Ending::Signaled && Result.Code == SIGILL
             ? "; this processor lacks an extension"
             : "") +
        (Result.Err.empty() ? "" : ": ") + StringRef(Result.Err).trim());
  return readFile(Scratch / "outcomes");
}

static void noteOutcome(const Job &Ran, const Outcome &State, uint64_t Count) {
  MixedTest &Of = *Ran.Of;
  if (Ran.BugIndex) {
    Bug &Known = Of.Bugs[*Ran.BugIndex];
    Known.Runs = Ran.Runs;
    if (State == Of.Witnesses[*Ran.BugIndex].second)
      Known.Seen = Count;
  }
  if (Of.Allowed.contains(State) || !Of.Forbidden.insert(State).second)
    return;
  Bug &New = Of.Bugs.emplace_back(describeBug(*Of.Entry, Ran.Chosen, State));
  New.Is = Bug::Kind::Observed;
  New.Runs = Ran.Runs;
  New.Seen = Count;
}

Expected<uint64_t> runMixes(MutableArrayRef<MixedTest> Tests,
                            const PieceTable &Pieces,
                            ArrayRef<Profile> Profiles, unsigned Iterations,
                            const ScratchFolder &Scratch) {
  std::vector<Job> Jobs = planJobs(Tests, Pieces, Iterations);
  Expected<std::string> Lines = execute(Jobs, Profiles, Scratch);
  if (!Lines)
    return Lines.takeError();
  // Each line has a job, a count and an outcome.
  for (StringRef Line : split(StringRef(*Lines).trim(), '\n')) {
    Outcome Numbers;
    for (StringRef Word : split(Line, ' '))
      Numbers.push_back(parseValue(Word).value_or(0));
    if (Numbers.size() >= 2 && Numbers[0] < Jobs.size())
      noteOutcome(Jobs[Numbers[0]], Outcome(drop_begin(Numbers, 2)),
                  Numbers[1]);
  }
  return count_if(Jobs, [](const Job &Each) { return !Each.BugIndex; });
}

} // namespace apb::mixtest
