#include "Help.h"
#include "Commands.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Regex.h"
#include <map>

using namespace llvm;

namespace apb {

/// A section for each command that has one, under a line `[NAME]`.
static constexpr StringLiteral Notes =
#include "Help.txt.inc"
    ;

static std::map<StringRef, cl::SubCommand *> commands() {
  std::map<StringRef, cl::SubCommand *> Found;
  for (cl::SubCommand *Command : cl::getRegisteredSubcommands())
    Found[Command->getName()] = Command;
  return Found;
}

static std::string callOf(const cl::SubCommand &Command) {
  return StringRef("apb " + Command.getName().str()).rtrim().str();
}

static std::string usageOf(const cl::SubCommand &Command) {
  if (Command.getName().empty())
    return "apb COMMAND [options] ...";
  std::string Usage = callOf(Command) + " [options]";
  for (const cl::Option *Operand : Command.PositionalOpts)
    Usage += " " + Operand->HelpStr.str();
  if ((Command.OptionsMap.contains("p") || &Command == &EvalCommand) &&
      !StringRef(Usage).contains("[-- "))
    Usage += " [-- COMPILER-FLAGS]";
  return Usage;
}

void pruneOptions() {
  for (auto [Name, Command] : commands()) {
    std::vector<StringRef> Unused;
    for (const auto &[Key, Option] : Command->OptionsMap)
      if (!is_contained(Option->Categories, &Category))
        Unused.push_back(Key);
    if (is_contained({"", "cc", "serve", "verdict"}, Name))
      append_values(Unused, "o", "p");
    if (is_contained({"eval", "mixtest", "report", "strip", "validate"}, Name))
      append_values(Unused, "p");
    for (StringRef Key : Unused)
      Command->OptionsMap.erase(Key);
  }
}

/// As in "did you mean 'X'? ", if one of \p Names is much like \p Typed.
static std::string suggest(StringRef Typed, ArrayRef<StringRef> Names,
                           StringRef Prefix) {
  auto Distance = [&](StringRef Name) -> size_t {
    return Typed.edit_distance(Name);
  };
  const auto *Best = min_element(Names, [&](StringRef A, StringRef B) {
    return Distance(A) < Distance(B);
  });
  if (Best == Names.end() || Distance(*Best) * 3 > Typed.size() + 1 ||
      Best->size() < 2)
    return "";
  return ("did you mean '" + Prefix + *Best + "'? ").str();
}

Expected<cl::SubCommand *> findCommand(StringRef Name) {
  std::map<StringRef, cl::SubCommand *> All = commands();
  if (auto Found = All.find(Name); Found != All.end())
    return Found->second;
  std::string Guess =
      suggest(Name, to_vector_of<StringRef>(make_first_range(All)), "");
  return createStringError("'" + Name + "' is no command; " + Guess +
                           (Guess.empty() ? "s" : "S") + "ee 'apb --help'");
}

static std::map<StringRef, cl::Option *>
visibleOptions(const cl::SubCommand &Command) {
  std::map<StringRef, cl::Option *> Found;
  for (const auto &[Name, Option] : Command.OptionsMap)
    if (Option->getOptionHiddenFlag() == cl::NotHidden)
      Found[Name] = Option;
  return Found;
}

void printHelp(cl::SubCommand &Command) {
  bool IsTop = Command.getName().empty();
  outs() << (IsTop ? "An automatic parallelizer for C and C++"
                   : Command.getDescription())
         << ".\n\nUsage:\n  " << usageOf(Command) << "\n\n";
  if (IsTop) {
    outs() << "Commands:\n";
    for (auto [Name, Other] : commands())
      if (!Name.empty())
        outs() << "  " << left_justify(Name, 8) << " - "
               << Other->getDescription() << '\n';
  } else {
    outs() << "Options:\n";
    size_t Width = 0;
    for (auto [Name, Option] : visibleOptions(Command))
      Width = std::max(Width, Option->getOptionWidth());
    for (auto [Name, Option] : visibleOptions(Command))
      Option->printOptionInfo(Width);
  }
  StringRef Section =
      Notes.split("[" + callOf(Command) + "]\n").second.split("\n[apb ").first;
  if (!Section.empty())
    outs() << '\n' << Section;
}

static Error unknownOption(cl::SubCommand &Command, StringRef Word) {
  std::string Advice = suggest(
      Word.ltrim('-').split('=').first,
      to_vector_of<StringRef>(make_first_range(visibleOptions(Command))), "--");
  if (Command.getName().empty())
    Advice = "a command comes first. ";
  else if (Command.getName() == "cc" && !Word.starts_with("--"))
    Advice = "the compiler comes before its flags. ";
  else if (Advice.empty() && !Word.starts_with("--") &&
           StringRef(usageOf(Command)).contains("[-- "))
    Advice = "compiler flags go after '--'. ";
  return createStringError("'" + callOf(Command) + "' has no option '" + Word +
                           "'; " + Advice + (Advice.empty() ? "s" : "S") +
                           "ee '" + callOf(Command) + " --help'");
}

Error parseOptions(cl::SubCommand &Command, ArrayRef<std::string> Words) {
  std::vector<const char *> Line;
  for (const std::string &Word : Words)
    Line.push_back(Word.c_str());
  Line.front() = "apb";
  std::string Complaints;
  raw_string_ostream Out(Complaints);
  if (cl::ParseCommandLineOptions(static_cast<int>(Line.size()), Line.data(),
                                  "", &Out))
    return Error::success();
  if (SmallVector<StringRef> Parts;
      Regex("Unknown command line argument '(-.*)'\\.  Try", Regex::Newline)
          .match(Complaints, &Parts))
    return unknownOption(Command, Parts[1]);
  // LLVM prints what is wrong with an option's value by itself.
  if (Complaints.empty())
    return createStringError("see '" + callOf(Command) +
                             " --help' for what each option takes");
  return createStringError(
      Twine(StringRef(Complaints).contains("Not enough") ? "too few"
            : StringRef(Complaints).contains("Too many") ? "too many"
                                                         : "wrong") +
      " arguments; the usage is '" + usageOf(Command) + "'");
}

} // namespace apb
