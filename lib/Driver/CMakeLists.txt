apb_layer(Driver
  SOURCES
    Annotation.cpp
    Combine.cpp
    Explanation.cpp
    Ranges.cpp
    Fixes.cpp
    Remarks.cpp
    SARIF.cpp
  USES APBEmit APBFrontend nlohmann_json::nlohmann_json)
