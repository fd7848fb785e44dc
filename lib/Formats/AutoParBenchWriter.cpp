#include "apb/Formats/AutoParBench.h"
#include "apb/Formats/AutoParBenchRecords.h"
#include "apb/Support/JSON.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;
using namespace apb::snapshot;
using JSON = nlohmann::ordered_json;

namespace apb::autoparbench {

static std::string compact(const JSON &Value) {
  return Value.dump(-1, ' ', /*ensure_ascii=*/false,
                    JSON::error_handler_t::replace);
}

namespace {

class Writer {
public:
  explicit Writer(std::string File) : File(std::move(File)) {}

  void addLoop(const Record &Subject);
  std::string text() const {
    return "{\n" + join(Objects, ",\n") + (Objects.empty() ? "}\n" : "\n}\n");
  }

private:
  /// Returns the object's key.
  std::string addObject(const Twine &KeyStart, const JSON &Members);
  std::string keyOf(const Statement &Subject, const Record &Owner);

  std::string File;
  std::vector<std::string> Objects;
  /// Collapsed loops share their statements' objects.
  std::map<std::pair<std::string, Block>, std::string> StatementKeys;
  std::map<std::pair<std::string, unsigned>, unsigned> StatementCounts;
};

} // namespace

/// AutoParBench's parser takes no indentation, and finds the end of an object
/// by the line ends around its brace.
std::string Writer::addObject(const Twine &KeyStart, const JSON &Members) {
  std::string Key = (KeyStart + Twine(Objects.size() + 1)).str();
  std::vector<std::string> Lines;
  for (const auto &[Name, Value] : Members.items())
    Lines.push_back(compact(Name) + ":" + compact(Value));
  Objects.push_back(compact(Key) + ":{\n" + join(Lines, ",\n") + "\n}");
  return Key;
}

std::string Writer::keyOf(const Statement &Subject, const Record &Owner) {
  const std::string &Function = Owner.Subject->ID.Function;
  std::string &Key = StatementKeys[{Function, Subject.Where}];
  if (!Key.empty())
    return Key;
  std::string Kind = nameOf(Subject.Where.Kind).str();
  unsigned Number = ++StatementCounts[{Function, Subject.LoopNumber}];
  Key = addObject(Kind + " - object id : ",
                  {{"pragma type", Kind},
                   {"file", File},
                   {"function", Owner.Function},
                   {"loop id", utostr(Subject.LoopNumber)},
                   {"statement id", utostr(Number)},
                   {"snippet line", utostr(Subject.Where.Line)},
                   {"snippet column", utostr(Subject.Where.Column)}});
  return Key;
}

void Writer::addLoop(const Record &Subject) {
  JSON Members = {
      {"file", File},
      {"function", Subject.Function},
      {"loop id", utostr(Subject.Number)},
      {"loop line", utostr(Subject.Subject->Line)},
      {"loop column", utostr(Subject.Subject->Column)},
      {"pragma type", Subject.Pragma.value_or("NULL")},
      {"ordered", toStringRef(Subject.Ordered).str()},
      {"offload", toStringRef(Subject.Offload).str()},
      {"multiversioned", toStringRef(Subject.Multiversioned).str()}};
  setUnlessEmpty(Members, "induction variable", Subject.Index);
  setUnlessEmpty(Members, "shared", Subject.Shared);
  setUnlessEmpty(Members, "private", Subject.Private);
  setUnlessEmpty(Members, "firstprivate", Subject.FirstPrivate);
  setUnlessEmpty(Members, "lastprivate", Subject.LastPrivate);
  setUnlessEmpty(Members, "linear", Subject.Linear);
  for (const auto &[Operator, Target] : Subject.Reductions)
    Members["reduction"].push_back(
        Operator.empty() ? Target : join_items(':', Operator, Target));
  setUnlessEmpty(Members, "map to", Subject.MapTo);
  setUnlessEmpty(Members, "map from", Subject.MapFrom);
  setUnlessEmpty(Members, "map tofrom", Subject.MapToFrom);
  for (const Statement &Each : Subject.Statements)
    Members["dependence list"].push_back(keyOf(Each, Subject));
  addObject(LoopKey, Members);
}

std::string write(const Snapshot &Subject) {
  Writer Out(Subject.File);
  for (const Record &Each : recordsOf(Subject))
    Out.addLoop(Each);
  return Out.text();
}

} // namespace apb::autoparbench
