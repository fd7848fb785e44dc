apb_layer(Plan
  SOURCES
    CostModel.cpp
    Directives.cpp
    Plan.cpp
  USES APBAnalysis)
