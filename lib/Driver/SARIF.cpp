// Verdicts and reasons in the format that code hosts and editors read.

#include "apb/Driver/Explanation.h"
#include "llvm/ADT/StringExtras.h"

#include "apb/Driver/Remarks.h"
#include "llvm/Support/Path.h"
#include <nlohmann/json.hpp>

using namespace llvm;

namespace apb {

using JSON = nlohmann::ordered_json;

static constexpr StringRef ParallelRule = "parallel";

static std::string uriOf(StringRef Path) {
  std::string URI = sys::path::is_absolute(Path) ? "file://" : "";
  for (char C : Path)
    URI += isAlnum(C) || StringRef("/-._~").contains(C)
               ? std::string(1, C)
               : "%" + toHex(StringRef(&C, 1));
  return URI;
}

/// Clang counts a column in bytes, and SARIF in characters.
static unsigned columnOf(const Location &Where, const Annotation &File) {
  auto Found = File.Files.find(Where.File);
  StringRef Text = Found == File.Files.end() ? "" : StringRef(Found->second);
  for (unsigned Line = 1; Line < Where.Line && !Text.empty(); ++Line)
    Text = Text.split('\n').second;
  unsigned Column = std::max(Where.Column, 1U);
  return Column - count_if(Text.take_front(Column - 1),
                           [](char C) { return (C & 0xC0) == 0x80; });
}

static JSON toJSON(const Location &Where, const Annotation &File) {
  return {{"physicalLocation",
           {{"artifactLocation", {{"uri", uriOf(Where.File)}}},
            {"region",
             {{"startLine", std::max(Where.Line, 1U)},
              {"startColumn", columnOf(Where, File)}}}}}};
}

/// Brackets would start a link, and braces an argument.
static JSON message(StringRef Text) {
  std::string Escaped;
  for (char C : Text) {
    if (StringRef("[]{}").contains(C))
      Escaped += C == '[' || C == ']' ? '\\' : C;
    Escaped += C;
  }
  return {{"text", Escaped}};
}

static JSON rules() {
  JSON All = JSON::array();
  All.push_back({{"id", ParallelRule.str()},
                 {"shortDescription", message("The code is parallel")}});
  for (const Reason &Why : allReasons())
    All.push_back({{"id", Why.name().str()},
                   {"shortDescription",
                    message("The code stays sequential: " + Why.sentence())},
                   {"help", message(Why.hint())}});
  return All;
}

static JSON toJSON(const Remark &Line, const Annotation &File) {
  const std::optional<Reason> &Why = Line.Why;
  std::string Text = Line.Instance.empty()
                         ? Line.Text
                         : "in '" + Line.Instance + "', " + Line.Text;
  JSON Place = toJSON(Line.Where, File);
  Place["logicalLocations"] = {
      {{"fullyQualifiedName", Line.Function}, {"kind", "function"}}};
  JSON Result = {{"ruleId", (Why ? Why->name() : ParallelRule).str()},
                 {"kind", Why ? "fail" : "pass"},
                 {"level", Why ? "note" : "none"},
                 {"message", message(Why ? Text + "; " + Why->hint() : Text)},
                 {"locations", JSON::array({Place})}};
  for (const Reason::Note &Note :
       Why ? ArrayRef(Why->Notes) : ArrayRef<Reason::Note>())
    if (Note.Where.Line != 0 && File.Files.contains(Note.Where.File)) {
      JSON &Related = Result["relatedLocations"];
      Related.push_back(toJSON(Note.Where, File));
      Related.back()["id"] = Related.size();
      Related.back()["message"] = message(Note.Text);
    }
  return Result;
}

std::string explainAsSARIF(ArrayRef<Annotation> Files) {
  JSON Results = JSON::array();
  for (const Annotation &File : Files)
    for (const Remark &Line : remarksOf(File))
      Results.push_back(toJSON(Line, File));
  JSON Run = {{"tool", {{"driver", {{"name", "apb"}, {"rules", rules()}}}}},
              {"columnKind", "unicodeCodePoints"},
              {"results", Results}};
  return JSON{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
              {"version", "2.1.0"},
              {"runs", JSON::array({Run})}}
             .dump(2, ' ', false, JSON::error_handler_t::replace) +
         "\n";
}

} // namespace apb
