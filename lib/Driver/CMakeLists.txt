apb_layer(Driver
  SOURCES
    Annotation.cpp
    Combine.cpp
    Explanation.cpp
    Ranges.cpp
    Fixes.cpp
    Remarks.cpp
    SARIF.cpp
    TaskChoice.cpp
  USES APBEmit APBFrontend APBTasks nlohmann_json::nlohmann_json)
