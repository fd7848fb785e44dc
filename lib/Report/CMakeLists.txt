apb_layer(Report
  SOURCES
    Document.cpp
    Escape.cpp
    Render.cpp
    ResultsJSON.cpp
    Store.cpp
    Verdicts.cpp
  USES APBJudge)
