#include "apb/Support/JSON.h"
#include "apb/Support/Error.h"
#include "apb/Support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <limits>

using namespace llvm;
using JSON = nlohmann::json;

namespace apb {

static bool isDeeperThan(const JSON &Value, unsigned Levels) {
  if (!Value.is_structured())
    return false;
  return Levels == 0 || any_of(Value, [&](const JSON &Child) {
           return isDeeperThan(Child, Levels - 1);
         });
}

Expected<JSON> readJSON(StringRef Path) {
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  JSON Document;
  try {
    Document = JSON::parse(*Text);
  } catch (const JSON::exception &Failure) {
    // The library's messages begin with "[json.exception.NAME] ".
    return fileError(Path, "not valid JSON: " +
                               StringRef(Failure.what()).split("] ").second);
  }
  constexpr unsigned MaxDepth = 32;
  if (isDeeperThan(Document, MaxDepth))
    return fileError(Path,
                     "nested more than " + Twine(MaxDepth) + " levels deep");
  return Expected<JSON>(std::move(Document));
}

std::string printJSON(const nlohmann::ordered_json &Document) {
  return Document.dump(2, ' ', /*ensure_ascii=*/false,
                       JSON::error_handler_t::replace) +
         '\n';
}

void setUnlessEmpty(nlohmann::ordered_json &Object, const char *Key,
                    nlohmann::ordered_json Value) {
  bool IsEmpty = Value.is_string()
                     ? Value.get_ref<const std::string &>().empty()
                     : Value.empty() || Value == false || Value == 0;
  if (!IsEmpty)
    Object[Key] = std::move(Value);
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
  const JSON *Found = nullptr;
  if (exists() && expect(Value->is_object(), "an object"))
    if (auto Entry = Value->find(std::string_view(Member));
        Entry != Value->end())
      Found = &*Entry;
  return {Found, *this, Member, 0};
}

void Field::forEach(function_ref<void(const Field &)> Visit) const {
  if (!exists() || !expect(Value->is_array(), "a list"))
    return;
  size_t Count = 0;
  for (const JSON &Item : *Value)
    Visit({&Item, *this, "", Count++});
}

std::string Field::text() const {
  return expect(exists() && Value->is_string(), "a string")
             ? Value->get<std::string>()
             : "";
}

std::vector<std::string> Field::texts() const {
  return list([](const Field &Item) { return Item.text(); });
}

bool Field::flag() const {
  return expect(exists() && Value->is_boolean(), "true or false") &&
         Value->get<bool>();
}

unsigned Field::positive() const {
  uint64_t Number =
      exists() && Value->is_number_unsigned() ? Value->get<uint64_t>() : 0;
  expect(Number > 0 && Number <= std::numeric_limits<unsigned>::max(),
         "a positive 32-bit integer");
  return static_cast<unsigned>(Number);
}

double Field::number() const {
  return expect(exists() && Value->is_number(), "a number")
             ? Value->get<double>()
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
