apb_layer(Report
  SOURCES
    CSVReport.cpp
    Decide.cpp
    Document.cpp
    Escape.cpp
    HTMLReport.cpp
    JSONReport.cpp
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

# Each file of the HTML page becomes a string literal in NAME.inc.
foreach(name report.css report.html report.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Page/${name})
  file(READ Page/${name} text)
  file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"page(@text@)page\"\n" @ONLY)
endforeach()
target_include_directories(APBReport PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
