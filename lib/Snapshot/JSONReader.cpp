#include "apb/Snapshot/JSON.h"
#include "apb/Support/Error.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <limits>
#include <map>
#include <nlohmann/json.hpp>

using namespace llvm;
using namespace apb::snapshot;
using JSON = nlohmann::json;

namespace apb {
namespace {

/// A place in the document, which may hold no value. Asking for the wrong type
/// gives a default, and the first such failure is kept with its place.
class Field {
public:
  Field(const JSON *Value, std::string Place, std::string &Failure)
      : Value(Value), Place(std::move(Place)), Failure(Failure) {}

  bool exists() const { return Value != nullptr; }

  void fail(const Twine &Cause) const {
    if (Failure.empty())
      Failure = (Place + ": " + Cause).str();
  }

  /// The members of an absent object are absent.
  Field operator[](const char *Key) const {
    const JSON *Member = nullptr;
    if (exists() && expect(Value->is_object(), "an object"))
      if (auto Found = Value->find(Key); Found != Value->end())
        Member = &*Found;
    return {Member, Place.empty() ? Key : Place + "." + Key, Failure};
  }

  /// An absent list is empty.
  std::vector<Field> items() const {
    std::vector<Field> Items;
    if (exists() && expect(Value->is_array(), "a list"))
      for (const JSON &Item : *Value)
        Items.emplace_back(&Item, Place + "[" + utostr(Items.size()) + "]",
                           Failure);
    return Items;
  }

  std::string text() const {
    return expect(exists() && Value->is_string(), "a string")
               ? Value->get<std::string>()
               : "";
  }

  std::string optionalText() const { return exists() ? text() : ""; }

  std::vector<std::string> texts() const {
    std::vector<std::string> Texts;
    for (const Field &Item : items())
      Texts.push_back(Item.text());
    return Texts;
  }

  bool flag() const {
    return expect(exists() && Value->is_boolean(), "true or false") &&
           Value->get<bool>();
  }

  unsigned positive() const {
    uint64_t Number =
        exists() && Value->is_number_unsigned() ? Value->get<uint64_t>() : 0;
    expect(Number > 0 && Number <= std::numeric_limits<unsigned>::max(),
           "a positive 32-bit integer");
    return static_cast<unsigned>(Number);
  }

  std::optional<unsigned> optionalPositive() const {
    return exists() ? std::optional(positive()) : std::nullopt;
  }

  template <typename Enum> Enum oneOf(ArrayRef<StringLiteral> Names) const {
    const auto *Found = find(Names, text());
    if (Found != Names.end())
      return static_cast<Enum>(Found - Names.begin());
    fail("expected one of " + join(Names, ", "));
    return Enum();
  }

private:
  bool expect(bool Holds, StringRef Type) const {
    if (!Holds)
      fail((exists() ? "expected " : "missing; expected ") + Type);
    return Holds;
  }

  const JSON *Value;
  std::string Place;
  std::string &Failure;
};

} // namespace

static Directive readDirective(const Field &From) {
  return {.Lang = From["language"].oneOf<Language>(LanguageNames),
          .Name = From["name"].text(),
          .Parallel = From["parallel"].flag(),
          .Offloads = From["offloads"].flag(),
          .Collapse = From["collapse"].positive(),
          .Schedule = From["schedule"].optionalText()};
}

static Sharing readSharing(const Field &From) {
  Sharing Shares{.Private = From["private"].texts(),
                 .FirstPrivate = From["firstprivate"].texts(),
                 .LastPrivate = From["lastprivate"].texts()};
  for (const Field &Item : From["linear"].items())
    Shares.Linears.push_back({Item["variable"].text(), Item["step"].text()});
  for (const Field &Item : From["reduction"].items())
    Shares.Reductions.push_back(
        {Item["variable"].text(), Item["operator"].text()});
  return Shares;
}

static Map readMap(const Field &From) {
  Map Item{.Base = From["base"].text(),
           .Transfer = From["direction"].oneOf<Direction>(DirectionNames)};
  for (const Field &Part : From["sections"].items())
    Item.Sections.push_back(
        {Part["lower"].text(), Part["length"].optionalText()});
  return Item;
}

static Loop readLoop(const Field &From) {
  Loop Result{.ID = {From["function"].text(), From["ordinal"].positive()},
              .Line = From["line"].positive(),
              .Column = From["column"].positive(),
              .Kind = From["kind"].oneOf<LoopKind>(LoopKindNames),
              .Index = From["index"].optionalText(),
              .Parent = From["parent"].optionalPositive(),
              .CollapsedInto = From["collapsedInto"].optionalPositive(),
              .Shares = readSharing(From["sharing"]),
              .Guard = From["guard"].optionalText(),
              .Variables = {From["uses"]["readOnly"].texts(),
                            From["uses"]["written"].texts()}};
  if (Field Annotation = From["directive"]; Annotation.exists())
    Result.Annotation = readDirective(Annotation);
  for (const Field &Item : From["maps"].items())
    Result.Maps.push_back(readMap(Item));
  canonicalize(Result);
  return Result;
}

static std::vector<Loop> readLoops(const Field &From) {
  if (!From.exists())
    From.fail("missing; expected a list");
  std::vector<Loop> Loops;
  std::map<LoopID, bool> IsAnnotated;
  for (const Field &Item : From.items()) {
    const Loop &Next = Loops.emplace_back(readLoop(Item));
    if (Next.Parent && !IsAnnotated.contains({Next.ID.Function, *Next.Parent}))
      Item["parent"].fail("not an earlier loop of the function");
    if (Next.CollapsedInto) {
      auto Head = IsAnnotated.find({Next.ID.Function, *Next.CollapsedInto});
      if (Head == IsAnnotated.end() || !Head->second)
        Item["collapsedInto"].fail("not an earlier loop with a directive");
    }
    if (!IsAnnotated.emplace(Next.ID, Next.Annotation.has_value()).second)
      Item.fail("repeats loop " + Twine(Next.ID.Ordinal) + " of " +
                Next.ID.Function);
  }
  return Loops;
}

static bool isDeeperThan(const JSON &Value, unsigned Levels) {
  if (!Value.is_structured())
    return false;
  return Levels == 0 || any_of(Value, [&](const JSON &Child) {
           return isDeeperThan(Child, Levels - 1);
         });
}

Expected<Snapshot> parseSnapshot(StringRef Text, StringRef Path) {
  JSON Document;
  try {
    Document = JSON::parse(Text.begin(), Text.end());
  } catch (const JSON::exception &Failure) {
    // The library's messages begin with "[json.exception.NAME] ".
    return fileError(Path, "not valid JSON: " +
                               StringRef(Failure.what()).split("] ").second);
  }
  constexpr unsigned MaxDepth = 32;
  if (isDeeperThan(Document, MaxDepth))
    return fileError(Path, "not a snapshot: nested more than " +
                               Twine(MaxDepth) + " levels deep");

  std::string Failure;
  Field Root(&Document, "", Failure);
  if (Root["format"].text() != SnapshotFormat)
    return fileError(Path, R"(not a snapshot: it lacks "format": ")" +
                               SnapshotFormat + "\"");
  unsigned Version = Root["version"].positive();
  if (Failure.empty() && Version != SnapshotVersion)
    return fileError(Path, "unknown snapshot version " + Twine(Version) +
                               "; this APB reads version " +
                               Twine(SnapshotVersion));
  Snapshot Result{Root["file"].text(), readLoops(Root["loops"])};
  if (!Failure.empty())
    return fileError(Path, "malformed snapshot: " + Failure);
  return Result;
}

} // namespace apb
