#include "apb/Driver/Fixes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace apb {

/// LLVM's writer stops at a byte that is not UTF-8, as in a Latin-1 comment.
/// Its reader keeps such bytes.
static std::string scalar(StringRef Text) {
  std::string Result = "\"";
  for (const char &C : Text)
    Result += isASCII(C) ? yaml::escape({&C, 1}) : std::string(1, C);
  return Result + '"';
}

static std::string pathOf(const Annotation &File) {
  SmallString<256> Path(File.Path);
  std::ignore = sys::fs::make_absolute(Path);
  return scalar(Path);
}

/// Replacements have no order, so those that touch become one.
static std::vector<TextEdit> joinTouching(ArrayRef<TextEdit> Edits) {
  std::vector<TextEdit> Joined;
  for (const TextEdit &Next : Edits)
    if (Joined.empty() ||
        Joined.back().Offset + Joined.back().Length < Next.Offset) {
      Joined.push_back(Next);
    } else {
      Joined.back().Length += Next.Length;
      Joined.back().Text += Next.Text;
    }
  return Joined;
}

std::string exportFixes(ArrayRef<Annotation> Files) {
  std::string List;
  for (const Annotation &File : Files)
    for (const auto &[Offset, Length, Text] : joinTouching(File.Edits))
      List += formatv("\n  - FilePath: {0}\n    Offset: {1}\n    Length: {2}\n"
                      "    ReplacementText: {3}",
                      pathOf(File), Offset, Length, scalar(Text));
  return "---\nMainSourceFile: " +
         (Files.size() == 1 ? pathOf(Files.front()) : scalar("")) +
         "\nReplacements:" + (List.empty() ? " []" : List) + "\n...\n";
}

} // namespace apb
