apb_layer(Plan
  SOURCES
    CostModel.cpp
    DataRegions.cpp
    Directives.cpp
    InspectionCode.cpp
    Plan.cpp
    Restructuring.cpp
    Rewriter.cpp
  USES APBRestructure)
