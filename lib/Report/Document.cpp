#include "Document.h"
#include "apb/Report/Escape.h"
#include "apb/Support/Error.h"

using namespace llvm;
using JSON = nlohmann::ordered_json;

namespace apb::report {

static std::string formatOf(const DocumentKind &Kind) {
  return "apb-" + Kind.Name.str();
}

JSON startDocument(const DocumentKind &Kind) {
  return {{"format", formatOf(Kind)}, {"version", Kind.Version}};
}

void makeUTF8(JSON &Value) {
  if (Value.is_string())
    Value = asUTF8(Value.get_ref<const std::string &>());
  else if (Value.is_structured())
    for (JSON &Child : Value)
      makeUTF8(Child);
}

static Error readRoot(const Field &Root, StringRef Path,
                      const DocumentKind &Kind,
                      function_ref<void(const Field &)> Read) {
  const std::string &Failure = Root.failure();
  if (Root["format"].text() != formatOf(Kind))
    return fileError(Path, "not a " + Kind.Name +
                               R"( file: it lacks "format": ")" +
                               formatOf(Kind) + "\"");
  unsigned Version = Root["version"].positive();
  if (Failure.empty() && Version > Kind.Version)
    return fileError(
        Path, "unknown " + Kind.Name + " version " + Twine(Version) +
                  "; this APB reads up to version " + Twine(Kind.Version));
  Read(Root);
  if (!Failure.empty())
    return fileError(Path, "malformed " + Kind.Name + ": " + Failure);
  return Error::success();
}

Error readDocument(StringRef Path, const DocumentKind &Kind,
                   function_ref<void(const Field &)> Read) {
  return readJSON(Path, [&](const Field &Root) {
    return readRoot(Root, Path, Kind, Read);
  });
}

} // namespace apb::report
