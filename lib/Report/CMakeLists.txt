apb_layer(Report
  SOURCES
    CSVReport.cpp
    Decide.cpp
    Document.cpp
    Escape.cpp
    HTMLReport.cpp
    JSONReport.cpp
    JUnitReport.cpp
    MarkdownReport.cpp
    Metrics.cpp
    PageData.cpp
    Render.cpp
    ResultsJSON.cpp
    Runs.cpp
    SourceLines.cpp
    Store.cpp
    Tables.cpp
    TextReport.cpp
    Verdicts.cpp
    Warnings.cpp
    Wording.cpp
  USES APBJudge)

apb_embed(Report Page/report.css Page/report.html Page/report.js)
