// The tables of the text, Markdown and HTML reports.

#ifndef APB_LIB_REPORT_TABLES_H
#define APB_LIB_REPORT_TABLES_H

#include "Metrics.h"

namespace apb::report {

using Row = std::vector<std::string>;

/// Nothing in it is escaped.
struct Table {
  std::string Title;
  /// The first columns name a row, and the others hold numbers.
  unsigned NameColumns = 1;
  Row Header;
  std::vector<Row> Rows;
  std::vector<std::string> Notes;
};

// A table that has nothing to say has no rows.
Table toolTable(const Metrics &Sums);
Table suiteTable(const Metrics &Sums);
Table runTable(const Metrics &Sums);
Table speedupTable(const Results &Found, const Metrics &Sums);

/// Those of the four that have rows, from the most detailed to the least.
std::vector<Table> allTables(const Results &Found, const Metrics &Sums);

} // namespace apb::report

#endif
