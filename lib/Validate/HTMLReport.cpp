// The matrix as one page, with no script. The template escapes all text.

#include "apb/Report/Escape.h"
#include "apb/Report/Template.h"
#include "apb/Validate/Reports.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace apb::validate {

using report::printable;

constexpr StringLiteral PageTemplate =
#include "matrix.html.inc"
    ;
constexpr StringLiteral PageStyle =
#include "matrix.css.inc"
    ;

static std::string anchorOf(size_t Row, size_t ColumnIndex) {
  return formatv("t{0}-{1}", Row + 1, ColumnIndex + 1);
}

static json::Value describeColumn(const Column &Shown, size_t Index) {
  json::Object Object{{"number", Index + 1},
                      {"title", printable(Shown.title())}};
  for (Verdict Kind : AllVerdicts)
    Object[nameOf(Kind)] = std::to_string(Shown.count(Kind));
  return Object;
}

static json::Value describeRow(const Matrix &All, size_t Row) {
  json::Array Cells;
  for (auto [Index, Each] : enumerate(All.Columns)) {
    const Result &Found = Each.Results[Row];
    Cells.push_back(json::Object{{"verdict", nameOf(Found.Outcome)},
                                 {"text", cellOf(Found)},
                                 {"hasNote", !Found.Reason.empty()},
                                 {"anchor", anchorOf(Row, Index)}});
  }
  const Test &Which = All.Tests[Row];
  return json::Object{{"name", printable(Which.Name)},
                      {"standard", Which.standard()},
                      {"claim", printable(Which.Claim)},
                      {"cells", std::move(Cells)}};
}

static json::Array describeNotes(const Matrix &All, Verdict Kind) {
  json::Array Notes;
  for (auto [Index, Each] : enumerate(All.Columns))
    for (auto [Row, Which, Found] : enumerate(All.Tests, Each.Results)) {
      if (Found.Outcome != Kind)
        continue;
      Reproducer Proof = Found.Proof.value_or(Reproducer());
      Notes.push_back(json::Object{{"anchor", anchorOf(Row, Index)},
                                   {"number", Index + 1},
                                   {"name", printable(Which.Name)},
                                   {"claim", printable(Which.Claim)},
                                   {"reason", printable(Found.Reason)},
                                   {"hasReproducer", Found.Proof.has_value()},
                                   {"isConfirmed", Proof.IsConfirmed},
                                   {"file", printable(Proof.FileName)},
                                   {"command", printable(Proof.Command)},
                                   {"source", report::asUTF8(Proof.Source)}});
    }
  return Notes;
}

std::string htmlReport(const Matrix &All) {
  json::Array Columns, Rows, Groups;
  for (auto [Index, Each] : enumerate(All.Columns))
    Columns.push_back(describeColumn(Each, Index));
  for (size_t Row = 0; Row < All.Tests.size(); ++Row)
    Rows.push_back(describeRow(All, Row));
  for (Verdict Kind :
       {Verdict::Failed, Verdict::Unverified, Verdict::Unsupported})
    if (json::Array Notes = describeNotes(All, Kind); !Notes.empty())
      Groups.push_back(
          json::Object{{"verdict", nameOf(Kind)}, {"notes", std::move(Notes)}});
  json::Value Page = json::Object{{"style", PageStyle},
                                  {"columns", std::move(Columns)},
                                  {"rows", std::move(Rows)},
                                  {"groups", std::move(Groups)}};

  return report::fillTemplate(PageTemplate, Page);
}

} // namespace apb::validate
