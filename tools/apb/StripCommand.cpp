// `apb strip`.

#include "Commands.h"
#include "apb/Reader/Strip.h"
#include "apb/Support/Error.h"
#include "apb/Support/Files.h"

using namespace llvm;

namespace apb {

static cl::list<std::string> Paths(cl::Positional, cl::OneOrMore,
                                   cl::desc("FILE..."), cl::sub(StripCommand),
                                   cl::cat(Category));
static cl::opt<bool> InPlace("i", cl::desc("Replace each file"),
                             cl::sub(StripCommand), cl::cat(Category));

Expected<ExitStatus> runStrip() {
  if (InPlace && OutputPath.getNumOccurrences() > 0)
    return createStringError("-i cannot be combined with -o");
  if (Paths.size() > 1 && !InPlace)
    return createStringError("several files need -i");

  // Nothing is written until every file has been read.
  std::vector<std::pair<StringRef, std::string>> Outputs;
  for (const std::string &Path : Paths) {
    Expected<std::string> Source = readFile(Path);
    if (!Source)
      return Source.takeError();
    if (StringRef(*Source).contains('\0'))
      return fileError(Path, "not a source: the file is binary, or in UTF-16");
    std::string Stripped = stripDirectives(*Source);
    if (!InPlace)
      Outputs.emplace_back(OutputPath, std::move(Stripped));
    else if (Stripped != *Source)
      Outputs.emplace_back(Path, std::move(Stripped));
  }
  for (const auto &[Path, Text] : Outputs)
    if (Error Failure = writeFile(Path, Text))
      return Failure;
  return ExitStatus::Done;
}

} // namespace apb
