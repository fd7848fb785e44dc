#include "Suite.h"
#include "apb/Support/Error.h"
#include "apb/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace apb::mixtest {

static Expected<std::vector<std::string>> listFiles(StringRef Path) {
  if (!sys::fs::is_directory(Path))
    return std::vector{Path.str()};
  std::vector<std::string> Files;
  if (Error Failure = walkFolder(Path, [&](StringRef Each, StringRef) {
        if (Each.ends_with(".litmus") && !sys::fs::is_directory(Each))
          Files.push_back(Each.str());
        return true;
      }))
    return Failure;
  if (Files.empty())
    return fileError(Path, "this folder has no .litmus file");
  sort(Files);
  return Files;
}

static Expected<std::string> readTest(StringRef Path) {
  uint64_t Size = 0;
  if (!sys::fs::file_size(Path, Size) && Size > uint64_t{1} << 18)
    return fileError(Path, "a litmus test may have up to 256 KiB");
  return readFile(Path);
}

Expected<std::vector<SuiteEntry>> loadSuite(const Selection &Wanted) {
  std::vector<GlobPattern> Patterns(Wanted.Only.size());
  for (auto [Text, Pattern] : zip(Wanted.Only, Patterns))
    if (Error Failure = GlobPattern::create(Text).moveInto(Pattern))
      return fileError("--only=" + Text, toString(std::move(Failure)));
  auto IsChosen = [&](StringRef Name) {
    return Patterns.empty() || any_of(Patterns, [&](const GlobPattern &Each) {
             return Each.match(Name);
           });
  };

  std::vector<SuiteEntry> Suite;
  for (const std::string &Path : Wanted.Paths) {
    Expected<std::vector<std::string>> Files = listFiles(Path);
    if (!Files)
      return Files.takeError();
    for (const std::string &File : *Files)
      if (IsChosen(sys::path::stem(File)))
        if (Error Failure = readTest(File).moveInto(
                Suite.emplace_back(SuiteEntry{File}).Text))
          return Failure;
  }
  if (Wanted.Paths.empty())
    for (unsigned Bits : AllWidths)
      if (Wanted.Widths.empty() || is_contained(Wanted.Widths, Bits))
        for (auto &[Name, Text] : generateTests(Bits))
          if (IsChosen(Name))
            Suite.push_back({std::move(Name), std::move(Text)});
  if (Suite.empty())
    return createStringError(
        "--only matches no test; the shipped ones have names such as "
        "'SB+sc.32', and --write-tests=FOLDER shows them all");

  for (SuiteEntry &Each : Suite)
    if (Error Failure = handleErrors(
            parseLitmus(Each.Name, Each.Text).moveInto(Each.Parsed),
            [&](const NotModelled &Cause) { Each.Obstacle = Cause.message(); }))
      return Failure;
  return Suite;
}

Error writeTests(const Selection &Wanted, StringRef Folder) {
  Expected<std::vector<SuiteEntry>> Suite = loadSuite(Wanted);
  if (!Suite)
    return Suite.takeError();
  if (std::error_code Failure = sys::fs::create_directories(Folder))
    return fileError(Folder, Failure.message());
  for (const SuiteEntry &Each : *Suite)
    if (Error Failure =
            writeFile((Folder + "/" + Each.Name + ".litmus").str(), Each.Text))
      return Failure;
  return Error::success();
}

} // namespace apb::mixtest
