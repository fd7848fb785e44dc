// The report as one page, filled in from the files in Page/.

#include "PageData.h"
#include "Tables.h"
#include "Wording.h"
#include "apb/Report/Escape.h"
#include "apb/Report/Template.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/SHA256.h"

using namespace llvm;

namespace apb::report {

constexpr StringLiteral PageTemplate =
#include "report.html.inc"
    ;
constexpr StringLiteral PageStyle =
#include "report.css.inc"
    ;
constexpr StringLiteral PageScript =
#include "report.js.inc"
    ;

static json::Value describe(const Row &Cells, unsigned NameColumns) {
  json::Array Names;
  json::Array Numbers;
  for (auto [Column, Cell] : enumerate(Cells))
    (Column < NameColumns ? Names : Numbers)
        .push_back(json::Object{{"text", printable(Cell)}});
  return json::Object{{"names", std::move(Names)},
                      {"numbers", std::move(Numbers)}};
}

static json::Value describe(const Table &Shown, bool IsOpen) {
  json::Array Rows;
  for (const Row &Cells : Shown.Rows)
    Rows.push_back(describe(Cells, Shown.NameColumns));
  json::Array Notes;
  for (const std::string &Note : Shown.Notes)
    Notes.push_back(json::Object{{"text", printable(Note)}});
  return json::Object{{"title", Shown.Title},
                      {"isOpen", IsOpen},
                      {"header", describe(Shown.Header, Shown.NameColumns)},
                      {"rows", std::move(Rows)},
                      {"notes", std::move(Notes)}};
}

std::string htmlReport(const Assessment &All, const RenderOptions &Options) {
  json::Array Tables;
  for (const auto &[Shown, IsOpen] : {std::pair(toolTable(All.Sums), true),
                                      std::pair(runTable(All.Sums), true),
                                      std::pair(suiteTable(All.Sums), false)})
    if (!Shown.Rows.empty())
      Tables.push_back(describe(Shown, IsOpen));
  std::string Gap = gapOf(All.Found);
  json::Value Page = json::Object{
      {"collection", printable(All.Found.Collection)},
      {"setting", printable(settingOf(All))},
      {"hasGap", !Gap.empty()},
      {"gap", printable(Gap)},
      {"outlook", outlookOf(All)},
      {"tables", std::move(Tables)},
      {"style", PageStyle},
      {"script", PageScript},
      {"scriptHash",
       encodeBase64(SHA256::hash(arrayRefFromStringRef(PageScript)))},
      {"data", pageData(All, Options)}};

  return fillTemplate(PageTemplate, Page);
}

} // namespace apb::report
