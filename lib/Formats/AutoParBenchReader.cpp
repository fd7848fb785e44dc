#include "Conventions.h"
#include "apb/Formats/AutoParBench.h"
#include "apb/Formats/AutoParBenchRecords.h"
#include "apb/Support/Error.h"
#include "apb/Support/Field.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <map>
#include <set>

using namespace llvm;
using namespace apb::snapshot;

namespace apb::autoparbench {

/// By key. A file may have too many for searching it each time.
using Objects = StringMap<Field>;

bool recognizes(const Field &Root) {
  if (!Root.isObject() || Root["format"].exists())
    return false;
  bool IsEmpty = true;
  bool HasObject = false;
  Root.forEachMember([&](StringRef Key, const Field &) {
    IsEmpty = false;
    HasObject |= Key.contains(" - object id");
  });
  return IsEmpty || HasObject;
}

/// Every number is a string. The limit leaves room for renumbering.
static unsigned readNumber(const Field &From) {
  constexpr unsigned Limit = 1U << 30;
  unsigned Number = 0;
  if (!to_integer(From.text(), Number, 10) || Number > Limit) {
    From.fail("expected a number in a string");
    return 0;
  }
  return Number;
}

static bool readFlag(const Field &From) {
  return From.optionalOneOf<bool>({"false", "true"}).value_or(false);
}

/// Corrects the extractor's spelling of some directives.
static std::string directiveName(StringRef Pragma) {
  std::vector<StringRef> Words;
  for (StringRef Word : split(Pragma, ' '))
    Words.push_back(Word == "ditribute" ? "distribute"
                    : Word == "smid"    ? "simd"
                                        : Word);
  return join(Words, " ");
}

/// "+:sum", or "sum" without an operator.
static Reduction readReduction(const Field &From) {
  std::string Text = From.text();
  StringRef Start = StringRef(Text).split('[').first;
  for (size_t At = Start.find(':'); At != StringRef::npos;
       At = Start.find(':', At + 2))
    if (Start.substr(At, 2) != "::")
      return {itemOf(Text.substr(At + 1)), Text.substr(0, At)};
  return {itemOf(Text)};
}

static Sharing readSharing(const Field &From) {
  return {.Private = From["private"].texts(),
          .FirstPrivate = From["firstprivate"].texts(),
          .LastPrivate = From["lastprivate"].texts(),
          .Linears = From["linear"].list(
              [](const Field &Item) { return Linear{Item.text()}; }),
          .Reductions = From["reduction"].list(readReduction),
          .Shared = From["shared"].texts()};
}

/// \p Key is an item of the dependence list of \p Owner.
static Block readBlock(const Field &Key, const Objects &All,
                       const Loop &Owner) {
  std::string Name = Key.text();
  if (!All.contains(Name)) {
    Key.fail("no object is named '" + Name + "'");
    return {};
  }
  const Field &From = All.at(Name);
  std::string Pragma = From["pragma type"].text();
  Block Result{readNumber(From["snippet line"]),
               readNumber(From["snippet column"]),
               Pragma == "ordered" ? BlockKind::Ordered : BlockKind::Atomic};
  if (Pragma != "ordered" && !StringRef(Pragma).starts_with("atomic"))
    From["pragma type"].fail("expected atomic or ordered");
  // Joined references have no positions. The statements still have to differ.
  if (Result.Line == 0 || Result.Column == 0) {
    Result.Line = Owner.Line;
    Result.Column = Owner.Column + Owner.Blocks.size();
  }
  return Result;
}

/// The ordinal is still the `loop id`, which may be 0.
static Loop readLoop(const Field &From, const Objects &All) {
  Loop Result{.ID = {From["function"].text(), readNumber(From["loop id"])},
              .Line = std::max(readNumber(From["loop line"]), 1U),
              .Column = std::max(readNumber(From["loop column"]), 1U),
              .Index = From["induction variable"].optionalText(),
              .Shares = readSharing(From)};
  Directive Annotation{.Name = directiveName(From["pragma type"].text()),
                       .Offloads = readFlag(From["offload"]),
                       .Ordered = readFlag(From["ordered"])};
  if (StringRef(Annotation.Name).trim().empty())
    From["pragma type"].fail("expected a directive, or NULL");
  if (Annotation.Name != "NULL")
    Result.Annotation = std::move(Annotation);
  if (readFlag(From["multiversioned"]))
    Result.Guard.Text = UnknownGuard;
  for (Direction Transfer :
       {Direction::To, Direction::From, Direction::ToFrom}) {
    std::string Key = ("map " + nameOf(Transfer)).str();
    for (const std::string &Text : From[Key].texts())
      Result.Maps.push_back({itemOf(Text), Transfer});
  }
  From["dependence list"].forEach([&](const Field &Key) {
    Result.Blocks.push_back(readBlock(Key, All, Result));
  });
  canonicalize(Result);
  return Result;
}

/// Turns the ids of one function's loops into ordinals, and appends the loops
/// in that order. recordsOf() finds the ids again.
static void appendFunction(std::vector<Loop> Loops,
                           std::vector<Loop> &Results) {
  std::map<unsigned, Loop *> Numbered;
  std::map<unsigned, std::map<unsigned, Loop *>> UnnumberedByLine;
  for (Loop &Each : Loops)
    if (Each.ID.Ordinal > 0)
      Numbered[Each.ID.Ordinal] = &Each;
    else
      UnnumberedByLine[Each.Line][Each.Column] = &Each;
  unsigned Added = 0;
  for (auto [Number, Last] : Numbered) {
    std::map<unsigned, Loop *> Before;
    Before.swap(UnnumberedByLine[Last->Line]);
    for (Loop *Each : make_second_range(Before))
      if (sharesLine(*Each, *Last)) {
        Each->ID.Ordinal = Number + Added++;
        Results.push_back(std::move(*Each));
      }
    Last->ID.Ordinal = Number + Added;
    Results.push_back(std::move(*Last));
  }
}

/// Overloads share a name, so an id that comes again starts another function.
static std::vector<Loop> identify(std::vector<Loop> Loops) {
  struct Overload {
    size_t Position = 0;
    unsigned Count = 0;
    std::set<unsigned> Numbers;
  };
  std::map<std::string, Overload> Latest;
  std::vector<std::vector<Loop>> Functions;
  for (Loop &Each : Loops) {
    Overload &Owner = Latest[Each.ID.Function];
    if (Owner.Count == 0 || Owner.Numbers.contains(Each.ID.Ordinal)) {
      Owner = {Functions.size(), Owner.Count + 1};
      Functions.emplace_back();
    }
    if (Each.ID.Ordinal > 0)
      Owner.Numbers.insert(Each.ID.Ordinal);
    if (Owner.Count > 1)
      Each.ID.Function += " #" + utostr(Owner.Count);
    Functions[Owner.Position].push_back(std::move(Each));
  }
  std::vector<Loop> Results;
  for (std::vector<Loop> &Function : Functions)
    appendFunction(std::move(Function), Results);
  return Results;
}

Expected<Snapshot> read(const Field &Root, StringRef Path) {
  Objects All;
  std::vector<StringRef> Keys;
  Root.forEachMember([&](StringRef Key, const Field &Object) {
    if (!All.erase(Key))
      Keys.push_back(Key);
    All.try_emplace(Key, Object);
  });
  // The order in which they were written.
  sort(Keys, [](StringRef Left, StringRef Right) {
    return Left.compare_numeric(Right) < 0;
  });

  const std::string &Failure = Root.failure();
  std::optional<std::string> File;
  std::vector<Loop> Loops;
  for (StringRef Key : Keys) {
    const Field &Object = All.at(Key);
    std::string Named = Object["file"].text();
    if (!Key.starts_with(LoopKey))
      continue;
    if (File && Named != *File)
      Object["file"].fail("other loops are in " + *File);
    File = Named;
    Loops.push_back(readLoop(Object, All));
  }
  if (!Failure.empty())
    return fileError(Path, "malformed AutoParBench file: " + Failure);
  Path.consume_back(".json");
  return Snapshot{File.value_or(Path.str()), identify(std::move(Loops)),
                  Origin::AutoParBench};
}

} // namespace apb::autoparbench
