// A compiler with its flags, and what it says about its target.

#ifndef APB_LIB_MIXTEST_PROFILE_H
#define APB_LIB_MIXTEST_PROFILE_H

#include "Object.h"
#include "apb/MixTest/MixTest.h"
#include "apb/Support/Scratch.h"

namespace apb::mixtest {

/// A set of profiles is one word.
inline constexpr size_t MostProfiles = 16;

struct Profile {
  /// As the user gave it.
  std::string Text;
  std::vector<std::string> Words;
  std::string Architecture;
  std::optional<Language> In;
  /// It compiles for AArch64 machines with LSE2.
  bool HasAtomicPairs = false;
  /// It compiles for RISC-V machines with Ztso.
  bool NeedsTSO = false;
  std::vector<std::pair<std::string, Layout>> Layouts;

  static llvm::Expected<Profile> probe(llvm::StringRef Text,
                                       const ScratchFolder &Scratch);

  /// Runs it in the user's folder with \p Arguments, and returns its output.
  llvm::Expected<std::string> run(llvm::ArrayRef<std::string> Arguments,
                                  const ScratchFolder &Scratch) const;
  /// Compiles \p Source to STEM.o.
  llvm::Expected<Object> compile(llvm::StringRef Source, llvm::StringRef Stem,
                                 const ScratchFolder &Scratch) const;

  const Layout *layoutOf(llvm::StringRef Type) const;
  bool isLockFree(unsigned Bits) const;
};

/// Sets the report's Types and Layouts.
void compareLayouts(llvm::ArrayRef<Profile> Profiles, Report &Into);

} // namespace apb::mixtest

#endif
