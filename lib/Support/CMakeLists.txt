apb_layer(Support
  SOURCES
    Diff.cpp
    Files.cpp
    JSON.cpp
    Progress.cpp
  USES nlohmann_json::nlohmann_json)
