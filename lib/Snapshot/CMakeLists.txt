apb_layer(Snapshot
  SOURCES
    Clauses.cpp
    JSONReader.cpp
    JSONWriter.cpp
    Snapshot.cpp
    Text.cpp
  USES APBSupport)
