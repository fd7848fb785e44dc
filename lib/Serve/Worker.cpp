#include "apb/Serve/Worker.h"
#include "Answer.h"
#include "SystemHeaders.h"
#include "apb/Serve/Request.h"
#include "apb/Support/Error.h"
#include "apb/Support/Files.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include <sys/resource.h>
#include <unistd.h>

using namespace llvm;

namespace apb::serve {

namespace {
struct Query {
  bool IsCXX = false;
  Options Wanted{.AllReasons = true};
};
} // namespace

static Error setParameter(Query &Asked, StringRef Name, StringRef Value) {
  auto Expect = [&](bool IsValid, StringRef Values) -> Error {
    if (IsValid)
      return Error::success();
    return createStringError("'" + Name + "' takes " + Values + ", not '" +
                             Value + "'");
  };
  if (Name == "language") {
    Asked.IsCXX = Value == "cpp";
    return Expect(Asked.IsCXX || Value == "c", "c or cpp");
  }
  if (Name == "target") {
    Asked.Wanted.For = parseTarget(Value).value_or(Target::CPU);
    return Expect(parseTarget(Value).has_value(), "cpu, simd, gpu or acc");
  }
  bool *Switch = StringSwitch<bool *>(Name)
                     .Case("all", &Asked.Wanted.All)
                     .Case("fp-reassociate", &Asked.Wanted.FPReassociate)
                     .Case("restructure", &Asked.Wanted.Restructure)
                     .Default(nullptr);
  if (!Switch)
    return createStringError("there is no parameter '" + Name +
                             "'; use language, target, restructure, "
                             "fp-reassociate or all");
  *Switch = Value == "1";
  return Expect(*Switch || Value == "0", "0 or 1");
}

static Expected<Query> readQuery() {
  Expected<std::string> Text = readFile(QueryFile);
  if (!Text)
    return Text.takeError();
  auto Parameters = json::parse<std::map<std::string, std::string>>(*Text);
  if (!Parameters)
    return Parameters.takeError();
  Query Asked;
  for (const auto &[Name, Value] : *Parameters)
    if (Error Failure = setParameter(Asked, Name, Value))
      return std::move(Failure);
  return Asked;
}

static Error limitMemory(unsigned Mebibytes) {
  remove_bad_alloc_error_handler();
  install_bad_alloc_error_handler([](void *, const char *, bool) {
    constexpr StringLiteral Message =
        "The analysis ran out of memory. Send less code, or start "
        "'apb serve' with a higher --memory-limit.";
    std::ignore = write(STDERR_FILENO, Message.data(), Message.size());
    _exit(OutOfMemoryStatus);
  });
  rlimit Limit = {};
  getrlimit(RLIMIT_DATA, &Limit);
  Limit.rlim_cur = std::min(rlim_t{Mebibytes} << 20, Limit.rlim_max);
  if (setrlimit(RLIMIT_DATA, &Limit) != 0)
    return createStringError("cannot limit memory: " + sys::StrError());
  return Error::success();
}

static Expected<SourceInput> loadRequest(bool IsCXX) {
  std::string Name = IsCXX ? "input.cpp" : "input.c";
  if (std::error_code Failure = sys::fs::rename(SourceFile, Name))
    return fileError(SourceFile, Failure.message());
  Expected<SourceInput> Input = loadSource(
      Name, {"clang", IsCXX ? "-std=gnu++20" : "-std=gnu17", Name}, "");
  if (!Input)
    return Input.takeError();
  if (Error Failure = confineToSystemHeaders(*Input, "headers.json"))
    return std::move(Failure);
  return Input;
}

/// Says why a header that the user has is not found.
static Error explainMissingFile(Error Failure, bool IsCXX) {
  std::string Message = toString(std::move(Failure));
  if (StringRef(Message).contains("' file not found")) {
    Message += "\nOnly system headers can be included. Paste your own headers "
               "above the code, or use 'apb annotate'.";
    if (!IsCXX)
      Message += "\nIf the code is C++, choose that language.";
  }
  return createStringError(Twine(Message));
}

Expected<std::string> answerRequest(unsigned Mebibytes) {
  // The HTTP library leaves its connections open across exec.
  closefrom(STDERR_FILENO + 1);
  if (Error Failure = limitMemory(Mebibytes))
    return std::move(Failure);
  Expected<Query> Asked = readQuery();
  if (!Asked)
    return Asked.takeError();
  Expected<SourceInput> Input = loadRequest(Asked->IsCXX);
  if (!Input)
    return Input.takeError();
  Expected<Unit> Found =
      analyze(*Input, Asked->Wanted, {}, /*WithRanges=*/true);
  if (!Found)
    return explainMissingFile(Found.takeError(), Asked->IsCXX);
  return printAnswer(*Found, Asked->Wanted.For);
}

} // namespace apb::serve
