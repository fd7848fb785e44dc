apb_layer(Driver
  SOURCES
    Annotation.cpp
    Explanation.cpp
  USES APBEmit APBFrontend nlohmann_json::nlohmann_json)
