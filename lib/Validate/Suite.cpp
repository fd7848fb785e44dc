// Reads test files. docs/validate.md gives their form.

#include "apb/Validate/Suite.h"
#include "Replace.h"
#include "apb/Support/Error.h"
#include "apb/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace apb::validate {

/// Takes the "// KEY..." lines out of the opening comment, and gives the rest
/// of each. Bare "//" lines stay in their place, so that line numbers hold.
static std::vector<std::string> takeLines(std::string &Text, StringRef Key) {
  std::vector<std::string> Values;
  std::string Kept;
  StringRef Rest = Text;
  while (Rest.starts_with("//")) {
    auto [Line, Next] = Rest.split('\n');
    StringRef Value = Line.drop_front(2).trim();
    if (Value.consume_front(Key)) {
      Values.emplace_back(Value.trim());
      Line = "//";
    }
    Kept += (Line + "\n").str();
    Rest = Next;
  }
  Text = Kept + Rest.str();
  return Values;
}

static Expected<Case> makeCase(std::string FileName, std::string Text) {
  Case Made{std::move(FileName)};
  for (StringRef Setting : takeLines(Text, "environment:")) {
    auto [Name, Value] = Setting.split('=');
    if (Name.empty() || !all_of(Name, isWordCharacter) || Name == Setting)
      return createStringError("write '" + Setting + "' as NAME=VALUE");
    Made.Environment[Name.str()] = Value;
  }
  Made.Source = std::move(Text);
  return Made;
}

static void addFeatures(StringRef Source, std::set<std::string> &Features) {
  std::string Joined = join(split(Source, "\\\n"), " ");
  for (StringRef Line : split(Joined, '\n')) {
    Line = Line.split("//").first.trim();
    bool IsDirective = Line.consume_front("#pragma omp ") ||
                       Line.consume_front("#pragma acc ");
    for (int Depth = 0; !Line.empty();) {
      StringRef Word = Line.take_while(isWordCharacter);
      Depth += (Line.front() == '(') - (Line.front() == ')');
      if (Word.starts_with("omp_") ||
          (IsDirective && Depth == 0 && !Word.empty()))
        Features.emplace(Word);
      Line = Line.drop_front(std::max<size_t>(Word.size(), 1));
    }
  }
}

static Expected<Test> parseTest(const std::string &Name, StringRef Extension,
                                std::string Text) {
  Test Made{Name};
  std::string Standard = join(takeLines(Text, "standard:"), " ");
  auto [Family, Version] = StringRef(Standard).split(' ');
  Made.IsOpenACC = Family == "OpenACC";
  if ((!Made.IsOpenACC && Family != "OpenMP") || Made.Version.tryParse(Version))
    return createStringError(
        "the opening comment needs one line like '// standard: OpenMP 4.5'");
  Made.Section = join(takeLines(Text, "section:"), ", ");
  Made.Change = join(takeLines(Text, "cross-check:"), " ;; ");
  if (Made.Change.empty())
    return createStringError("the opening comment needs a line like "
                             "'// cross-check: firstprivate => private'");

  Expected<Case> Check = makeCase(Name + Extension.str(), Text);
  if (!Check)
    return Check.takeError();
  Made.Check = std::move(*Check);
  std::string Code = Made.Check.Source;
  Made.Claim = StringRef(join(takeLines(Code, ""), " ")).trim();
  if (!StringRef(Code).contains("Test("))
    return createStringError("define the test as 'static void Test(void)'");

  // A rule that matched only the claim would leave the code as it is.
  std::vector<std::string> Settings = takeLines(Text, "environment:");
  std::string Changeable;
  for (const std::string &Setting : Settings)
    Changeable += "// environment: " + Setting + '\n';
  Expected<std::string> Changed = applyRules(Made.Change, Changeable + Code);
  if (!Changed)
    return Changed.takeError();
  Expected<Case> Cross =
      makeCase(Name + "~cross-check" + Extension.str(), std::move(*Changed));
  if (!Cross)
    return Cross.takeError();
  Made.CrossCheck = std::move(*Cross);

  addFeatures(Code, Made.Features);
  if (StringRef(Name).contains('/'))
    Made.Features.emplace(StringRef(Name).split('/').first);
  return Made;
}

static bool isPlainName(StringRef Name) {
  return !Name.empty() && all_of(Name, [](char C) {
    return isWordCharacter(C) || StringRef("-+./ ").contains(C) || !isASCII(C);
  });
}

static Error addTests(StringRef FileName, StringRef Bytes,
                      std::vector<Test> &Tests) {
  Bytes.consume_front("\xEF\xBB\xBF");
  std::string Text = join(split(Bytes.ltrim(), "\r\n"), "\n") + '\n';
  StringRef Extension = sys::path::extension(FileName);
  std::string Name = FileName.drop_back(Extension.size()).str();

  std::vector<std::string> Variants = takeLines(Text, "variant ");
  std::vector<std::pair<std::string, std::string>> Forms = {{Name, Text}};
  for (StringRef Variant : Variants) {
    auto [Suffix, Rules] = Variant.split(':');
    Expected<std::string> Changed = applyRules(Rules, Text);
    if (!Changed)
      return createStringError("variant " + Suffix + ": " +
                               toString(Changed.takeError()));
    Forms.emplace_back(Name + '.' + Suffix.trim().str(), std::move(*Changed));
  }
  for (const auto &[FormName, FormText] : Forms) {
    if (!isPlainName(FormName))
      return createStringError(
          "name tests and variants with letters, digits, spaces and -+._");
    Expected<Test> Made = parseTest(FormName, Extension, FormText);
    if (!Made)
      return createStringError((FormName == Name ? "" : FormName + ": ") +
                               toString(Made.takeError()));
    Tests.push_back(std::move(*Made));
  }
  return Error::success();
}

Expected<std::vector<Test>> loadTests(StringRef Folder) {
  if (!sys::fs::is_directory(Folder))
    return fileError(Folder, "there is no such folder of tests");
  std::map<std::string, std::string> Paths;
  if (Error Failure = walkFolder(Folder, [&](StringRef Path, StringRef Name) {
        if (sys::path::filename(Name).starts_with("."))
          return false;
        if (Name.ends_with(".c") || Name.ends_with(".cpp"))
          Paths.emplace(Name, Path);
        return true;
      }))
    return Failure;
  if (Paths.empty())
    return fileError(Folder, "it holds no .c or .cpp file");

  std::vector<Test> Tests;
  for (const auto &[Name, Path] : Paths) {
    Expected<std::string> Bytes = readFile(Path);
    if (!Bytes)
      return Bytes.takeError();
    if (Error Failure = addTests(Name, *Bytes, Tests))
      return fileError(Path, toString(std::move(Failure)));
  }
  std::ranges::sort(Tests, {}, &Test::Name);
  auto Twice = std::ranges::adjacent_find(Tests, {}, &Test::Name);
  if (Twice != Tests.end())
    return fileError(Folder,
                     "two tests are named '" + Twice->Name + "'; rename one");
  return Tests;
}

} // namespace apb::validate
