#include "StandIn.h"
#include "apb/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace apb::launcher {

static std::string overlay(StringRef Source, StringRef Copy) {
  SmallString<256> Absolute(Source);
  std::ignore = sys::fs::make_absolute(Absolute);
  return "{version: 0, use-external-names: false, roots: [{type: file, "
         "name: \"" +
         yaml::escape(Absolute) + "\", external-contents: \"" +
         yaml::escape(Copy) + "\"}]}\n";
}

/// \p Folder as the user's own prefix maps name it in debug information.
static std::string mapped(StringRef Folder, const CompilerCommand &Command) {
  for (const CompilerCommand::Argument &Next : reverse(Command.Arguments))
    if (StringRef Flag = Next.Text.front();
        Flag.consume_front("-ffile-prefix-map=") ||
        Flag.consume_front("-fdebug-prefix-map="))
      if (auto [Old, New] = Flag.rsplit('='); Folder.consume_front(Old))
        return (New + Folder).str();
  return Folder.str();
}

Expected<Words> standIn(const CompilerCommand &Command,
                        const CompilerCommand::Argument &Source, StringRef Text,
                        bool IsClang, const ScratchFolder &Scratch) {
  StringRef Path = Source.Text.front();
  StringRef Name = sys::path::filename(Path);
  std::string Folder = Scratch / "source/", Copy = Folder + Name.str();
  if (std::error_code Failure = sys::fs::create_directories(Folder))
    return createFileError(Folder, Failure);
  if (Error Failure = writeFile(Copy, Text))
    return Failure;

  // A precompiled header from a build without OpenMP stops Clang and crashes
  // GCC. Neither looks for one after the first include.
  Words Line = {"-include", "/dev/null"};
  append_range(Line, Command.flags());
  if (IsClang) {
    if (Error Failure = writeFile(Scratch / "overlay", overlay(Path, Copy)))
      return Failure;
    append_values(Line, "-ivfsoverlay", Scratch / "overlay", "-x",
                  Source.Language, Path.str());
    return Line;
  }
  // Headers beside a source in the current folder have names without "./". No
  // other path starts like this one, so a map can take it off again.
  std::string Home = Path.drop_back(Name.size()).str();
  if (Home.empty()) {
    Home = "./././.";
    Line.push_back("-ffile-prefix-map=" + Home + "/=");
  }
  // GCC drops the last `-iquote` if the first `-I` is the same folder.
  Line.insert(Line.begin(), {"-iquote", Home, "-iquote", Folder});
  append_values(Line,
                "-ffile-prefix-map=" + Folder + "=" +
                    mapped(Path.drop_back(Name.size()), Command),
                "-x", Source.Language, Copy);
  return Line;
}

} // namespace apb::launcher
