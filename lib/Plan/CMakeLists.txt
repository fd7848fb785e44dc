apb_layer(Plan
  SOURCES
    Coalescing.cpp
    CostModel.cpp
    DataRegions.cpp
    DeviceCalls.cpp
    Directives.cpp
    InspectionCode.cpp
    Plan.cpp
    Regions.cpp
    Restructuring.cpp
    Rewriter.cpp
    Teams.cpp
  USES APBRestructure)
