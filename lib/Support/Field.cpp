#include "apb/Support/Field.h"
#include "apb/Support/Error.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include <limits>
#include <nlohmann/json.hpp>

using namespace llvm;
namespace dom = simdjson::dom;

namespace apb {

/// Only the slower library says where a syntax error is.
static std::string explain(StringRef Text, simdjson::error_code Cause) {
  try {
    std::ignore = nlohmann::json::parse(Text.begin(), Text.end());
  } catch (const nlohmann::json::exception &Failure) {
    // Its messages begin with "[json.exception.NAME] ".
    return StringRef(Failure.what()).split("] ").second.str();
  }
  return simdjson::error_message(Cause);
}

Error readJSON(StringRef Path, function_ref<Error(const Field &)> Read) {
  constexpr size_t MaxDepth = 32;
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return fileError(Path, File.getError().message());
  StringRef Text = (*File)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  dom::parser Parser;
  dom::element Document;
  simdjson::error_code Cause = Parser.allocate(Text.size(), MaxDepth + 1);
  if (!Cause)
    Cause = Parser.parse(Text.data(), Text.size()).get(Document);
  if (Cause == simdjson::DEPTH_ERROR)
    return fileError(Path,
                     "nested more than " + Twine(MaxDepth) + " levels deep");
  if (Cause)
    return fileError(Path, "not valid JSON: " + explain(Text, Cause));
  std::string Failure;
  return Read(Field(Document, Failure));
}

std::string Field::place() const {
  if (!Parent)
    return "";
  std::string Outer = Parent->place();
  if (Key.empty())
    return Outer + "[" + utostr(Position) + "]";
  return Outer + (Outer.empty() ? "" : ".") + Key.str();
}

void Field::fail(const Twine &Cause) const {
  if (Failure.empty())
    Failure = (place() + (Parent ? ": " : "") + Cause).str();
}

bool Field::expect(bool Holds, StringRef Type) const {
  if (!Holds)
    fail((exists() ? "expected " : "missing; expected ") + Type);
  return Holds;
}

Field Field::operator[](StringRef Member) const {
  // Of repeated keys, the last counts.
  std::optional<dom::element> Found;
  if (exists() && expect(Value->is_object(), "an object")) {
    dom::object Members(*Value);
    for (auto Next = Members.begin(); Next != Members.end(); ++Next)
      if (Next.key_equals(Member))
        Found = Next.value();
  }
  return {Found, *this, Member, 0};
}

void Field::forEachMember(
    function_ref<void(StringRef, const Field &)> Visit) const {
  if (!exists() || !expect(Value->is_object(), "an object"))
    return;
  for (auto [Name, Member] : dom::object(*Value))
    Visit(Name, {Member, *this, Name, 0});
}

void Field::forEach(function_ref<void(const Field &)> Visit) const {
  if (!exists() || !expect(Value->is_array(), "a list"))
    return;
  size_t Count = 0;
  for (dom::element Item : dom::array(*Value))
    Visit({Item, *this, "", Count++});
}

std::string Field::text() const {
  return expect(exists() && Value->is_string(), "a string")
             ? std::string(std::string_view(*Value))
             : "";
}

std::vector<std::string> Field::texts() const {
  return list([](const Field &Item) { return Item.text(); });
}

bool Field::flag() const {
  return expect(exists() && Value->is_bool(), "true or false") &&
         static_cast<bool>(*Value);
}

unsigned Field::positive() const {
  uint64_t Number =
      exists() && Value->is_uint64() ? static_cast<uint64_t>(*Value) : 0;
  expect(Number > 0 && Number <= std::numeric_limits<unsigned>::max(),
         "a positive 32-bit integer");
  return static_cast<unsigned>(Number);
}

double Field::number() const {
  return expect(exists() && Value->is_number(), "a number")
             ? static_cast<double>(*Value)
             : 0;
}

size_t Field::indexIn(ArrayRef<StringLiteral> Names) const {
  const auto *Found = find(Names, text());
  if (Found != Names.end())
    return Found - Names.begin();
  fail("expected one of " + join(Names, ", "));
  return 0;
}

} // namespace apb
