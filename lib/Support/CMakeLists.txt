apb_layer(Support
  SOURCES
    Diff.cpp
    Field.cpp
    Files.cpp
    JSON.cpp
    Process.cpp
    Progress.cpp
    Scratch.cpp
  USES nlohmann_json::nlohmann_json simdjson::simdjson)
