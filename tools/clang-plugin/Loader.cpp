// libAPB.so: checks which Clang has loaded it, and then loads the plugin from
// its own folder. It uses no symbol of Clang's, because in another version the
// dynamic linker would fail on those before any check could run.

#include "llvm/Config/llvm-config.h"
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <filesystem>

[[noreturn]] static void fail(const std::string &Message) {
  std::fprintf(stderr, "error: %s\n", Message.c_str());
  std::_Exit(1);
}

[[gnu::constructor]] static void load() {
  // LLVM has this function since version 16.
  using VersionFunction = void(unsigned *, unsigned *, unsigned *);
  auto *Version = reinterpret_cast<VersionFunction *>(
      dlsym(RTLD_DEFAULT, "LLVMGetVersion"));
  unsigned Major = 0;
  if (Version)
    Version(&Major, nullptr, nullptr);
  if (Major != LLVM_VERSION_MAJOR)
    fail("the APB plugin needs Clang " + std::to_string(LLVM_VERSION_MAJOR) +
         ", but this is " +
         (Version ? "Clang " + std::to_string(Major) : "an older compiler"));

  Dl_info Self;
  dladdr(reinterpret_cast<void *>(&load), &Self);
  std::error_code Failure;
  std::filesystem::path Plugin =
      std::filesystem::canonical(Self.dli_fname, Failure)
          .replace_filename(APB_PLUGIN_FILE);
  if (!dlopen(Plugin.c_str(), RTLD_NOW))
    fail(std::string("cannot load the APB plugin: ") + dlerror());
}
