// A command line of Clang or GCC: what it does, and other commands like it.

#ifndef APB_LIB_LAUNCHER_COMPILERCOMMAND_H
#define APB_LIB_LAUNCHER_COMPILERCOMMAND_H

#include "apb/Support/Process.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace apb::launcher {

using Words = std::vector<std::string>;

class CompilerCommand {
public:
  enum class Action : uint8_t {
    /// It preprocesses, checks or prints, or its arguments are wrong.
    Other,
    Assembles,
    /// It stops at assembly text.
    Compiles,
    Links
  };

  /// One flag with its value, or one input.
  struct Argument {
    enum class Role : uint8_t {
      Flag,
      /// A flag that Clang must not get: GCC's own, or one that has no bearing
      /// on what the source means.
      ForeignFlag,
      /// A flag that names or asks for a dependency file, or the like.
      SideOutput,
      /// `-o`, `-c`, `-S` or `-x`.
      Control,
      /// C or C++.
      Source,
      OtherInput
    };
    Role Is = Role::Flag;
    Words Text;
    /// For an input: the `-x` before it, or "none".
    std::string Language;

    bool isInput() const {
      return Is == Role::Source || Is == Role::OtherInput;
    }
  };

  /// Fails if the compiler does not exist.
  static llvm::Expected<CompilerCommand> parse(llvm::ArrayRef<std::string> All);

  /// The compiler's path, or that of a wrapper such as ccache and its name.
  Words Program;
  /// The compiler as the user named it.
  std::string Name;
  /// As given, and with response files expanded.
  Words Given;
  std::vector<Argument> Arguments;
  Action Does = Action::Other;
  /// What `-o` names, if anything.
  std::string Output;

  std::vector<const Argument *> sources() const;
  /// The last flag that starts with one of \p Prefixes, or nothing.
  llvm::StringRef last(llvm::ArrayRef<llvm::StringRef> Prefixes) const;
  bool has(llvm::StringRef Flag) const;
  /// Whether a flag such as `-fopenmp` is given, and not taken back.
  bool enables(llvm::StringRef Feature) const;
  /// Whether a library at the end of its link must be an archive.
  bool linksStatically() const;
  /// The file that `-c` or `-S` makes of \p Source.
  std::string outputOf(const Argument &Source) const;
  /// Whether a build system runs it to learn what the compiler can do.
  bool isProbe() const;

  /// The flags that apply to any source, without those that name outputs.
  Words flags() const;
  /// The command with which Clang reads \p Source as the compiler would.
  Words forClang(const Argument &Source) const;
  /// Runs the compiler on \p Line, and keeps what it prints.
  ProcessResult runQuietly(llvm::ArrayRef<std::string> Line) const;
};

/// Why a run failed, in one line: its first error, if it printed one.
std::string firstError(llvm::StringRef Diagnostics);
llvm::Error failureOf(const ProcessResult &Run, const llvm::Twine &What);

} // namespace apb::launcher

#endif
