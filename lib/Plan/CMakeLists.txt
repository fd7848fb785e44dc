apb_layer(Plan
  SOURCES
    CostModel.cpp
    Directives.cpp
    InspectionCode.cpp
    Plan.cpp
    Rewriter.cpp
  USES APBAnalysis)
