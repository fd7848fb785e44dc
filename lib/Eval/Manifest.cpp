#include "Manifest.h"
#include "Paths.h"
#include "apb/Support/Error.h"
#include "apb/Support/Field.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace apb::eval {

Error Globs::add(StringRef Text) {
  constexpr size_t MostAlternatives = 1024;
  Texts.push_back(std::make_shared<std::string>(Text));
  Expected<GlobPattern> Pattern =
      GlobPattern::create(*Texts.back(), MostAlternatives);
  if (!Pattern)
    return createStringError("'" + Text +
                             "': " + toString(Pattern.takeError()));
  Patterns.push_back(std::move(*Pattern));
  return Error::success();
}

bool Globs::match(StringRef Name) const {
  return any_of(Patterns,
                [&](const GlobPattern &Glob) { return Glob.match(Name); });
}

void Manifest::applyTo(Program &Subject) const {
  for (const Rule &Each : Rules) {
    if (!Each.Files.match(Subject.Name))
      continue;
    append_range(Subject.Flags, Each.Flags);
    append_range(Subject.Linked, Each.Linked);
    append_range(Subject.IgnoredLines, Each.IgnoredLines);
    if (Each.SmallInput)
      Subject.SmallInput = *Each.SmallInput;
    if (Each.TimingInput)
      Subject.TimingInput = Each.TimingInput;
    Subject.IsRun = Each.IsRun.value_or(Subject.IsRun);
    Subject.NeedsUnlimitedStack |= Each.NeedsUnlimitedStack;
  }
}

static Globs readGlobs(const Field &List) {
  Globs Result;
  List.forEach([&](const Field &Item) {
    if (Error Failure = Result.add(Item.text()))
      Item.fail(toString(std::move(Failure)));
  });
  return Result;
}

static std::optional<Words> readInput(const Field &List, StringRef Folder) {
  if (!List.exists())
    return std::nullopt;
  return List.list([&](const Field &Item) {
    std::string Text = Item.text();
    return join(split(Text, "{collection}"), Folder);
  });
}

static Manifest::Rule readRule(const Field &Entry, StringRef Folder) {
  Manifest::Rule Result;
  if (!Entry["files"].exists())
    Entry["files"].fail("missing; expected a list of globs");
  Result.Files = readGlobs(Entry["files"]);
  Result.Flags = anchorFlags(Entry["flags"].texts(), Folder);
  Result.Linked = anchorFlags(Entry["link"].list([&](const Field &Item) {
    std::string Word = Item.text();
    if (Word.starts_with('-'))
      return Word;
    std::string Path = absolutePath(Word, Folder);
    if (!sys::fs::exists(Path))
      Item.fail("there is no " + Path);
    return Path;
  }),
                              Folder);
  Result.SmallInput = readInput(Entry["small"], Folder);
  Result.TimingInput = readInput(Entry["timing"], Folder);
  Result.IgnoredLines = Entry["ignore"].list([](const Field &Item) {
    std::string Pattern = Item.text();
    if (std::string Cause; !Regex(Pattern).isValid(Cause))
      Item.fail("not a regular expression: " + Cause);
    return Pattern;
  });
  if (Entry["run"].exists())
    Result.IsRun = Entry["run"].flag();
  Result.NeedsUnlimitedStack = Entry["unlimited-stack"].optionalFlag();
  return Result;
}

/// A misspelled key would otherwise change what is measured, unnoticed.
static void checkKeys(const Field &Object, ArrayRef<StringRef> Known) {
  Object.forEachMember([&](StringRef Key, const Field &) {
    if (!is_contained(Known, Key))
      Object.fail("unknown key '" + Key + "'; expected one of " +
                  join(Known, ", "));
  });
}

static Manifest readRoot(const Field &Root, StringRef SequentialFolder) {
  if (Root["version"].optionalPositive().value_or(1) != 1)
    Root["version"].fail("unknown; this APB reads version 1");
  checkKeys(Root, {"version", "name", "exclude", "rules"});
  Manifest Result;
  Result.Name = Root["name"].optionalText();
  Result.Excluded = readGlobs(Root["exclude"]);
  Root["rules"].forEach([&](const Field &Entry) {
    checkKeys(Entry, {"files", "flags", "link", "small", "timing", "ignore",
                      "unlimited-stack", "run"});
    Result.Rules.push_back(readRule(Entry, SequentialFolder));
  });
  return Result;
}

Expected<Manifest> readManifest(StringRef Path, StringRef SequentialFolder) {
  Manifest Result;
  if (Error Failure = readJSON(Path, [&](const Field &Root) -> Error {
        Result = readRoot(Root, SequentialFolder);
        if (Root.failure().empty())
          return Error::success();
        return fileError(Path, Root.failure());
      }))
    return Failure;
  return Result;
}

} // namespace apb::eval
