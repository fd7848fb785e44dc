apb_layer(Support SOURCES Diff.cpp Files.cpp Progress.cpp)
