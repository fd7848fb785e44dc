apb_layer(Formats
  SOURCES
    AutoParBenchReader.cpp
    AutoParBenchRecords.cpp
    AutoParBenchWriter.cpp
    Conventions.cpp
    ICCReport.cpp
    ICCSnapshot.cpp
    ICCVerdicts.cpp
  USES APBSnapshot)
