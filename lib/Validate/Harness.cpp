#include "Harness.h"
#include "Replace.h"
#include "apb/Support/Files.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace apb::validate {

Expected<Harness> Harness::load(const std::string &Folder) {
  Harness Loaded;
  for (auto [Text, Name] : {std::pair(&Loaded.Header, "/validate.h"),
                            std::pair(&Loaded.Main, "/main.c"),
                            std::pair(&Loaded.Probe, "/probe.c")})
    if (Error Failure = readFile(Folder + Name).moveInto(*Text))
      return Failure;
  return Loaded;
}

/// The names like `Counter`, which tests give to what they define at file
/// scope.
static std::set<StringRef> capitalizedNames(StringRef Source) {
  std::set<StringRef> Names;
  for (StringRef Line : split(Source, '\n')) {
    Line = Line.split("//").first;
    while (!Line.empty()) {
      StringRef Word = Line.take_while(isWordCharacter);
      if (Word.size() > 1 && isUpper(Word[0]) && isLower(Word[1]))
        Names.insert(Word);
      Line = Line.drop_front(std::max<size_t>(Word.size(), 1));
    }
  }
  return Names;
}

static std::string withoutHarnessInclude(StringRef Source) {
  return join(split(Source, "#include \"validate.h\""), "");
}

std::string Harness::programOf(ArrayRef<const Case *> Cases) const {
  std::string Text = Header;
  std::vector<std::string> Entries;
  for (auto [Index, Each] : enumerate(Cases)) {
    std::set<StringRef> Renamed;
    if (Cases.size() > 1)
      Renamed = capitalizedNames(Each->Source);
    Entries.push_back(Renamed.empty() ? "Test" : "Test_" + utostr(Index));
    for (StringRef Name : Renamed)
      Text += formatv("#define {0} {0}_{1}\n", Name, Index);
    Text += formatv("\n#line 1 \"{0}\"\n", Each->FileName);
    Text += withoutHarnessInclude(Each->Source);
    for (StringRef Name : Renamed)
      Text += formatv("#undef {0}\n", Name);
  }
  return Text + "#define VALIDATE_TESTS " + join(Entries, ", ") +
         "\n#line 1 \"main.c\"\n" + withoutHarnessInclude(Main);
}

std::string Harness::probeProgram() const {
  return Header + withoutHarnessInclude(Probe);
}

bool needsOwnProgram(const Case &Which) {
  std::string Source = withoutHarnessInclude(Which.Source);
  return any_of(split(Source, '\n'), [](StringRef Line) {
    Line = Line.ltrim();
    if (!Line.consume_front("#"))
      return false;
    Line = Line.ltrim();
    return Line.starts_with("define") || Line.starts_with("include") ||
           Line.contains("requires");
  });
}

} // namespace apb::validate
