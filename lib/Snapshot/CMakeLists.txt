apb_layer(Snapshot
  SOURCES
    JSONReader.cpp
    JSONWriter.cpp
    Snapshot.cpp
    Text.cpp
  USES APBSupport nlohmann_json::nlohmann_json)
