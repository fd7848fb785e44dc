apb_layer(Driver
  SOURCES
    Annotation.cpp
    Combine.cpp
    Explanation.cpp
    SARIF.cpp
  USES APBEmit APBFrontend nlohmann_json::nlohmann_json)
