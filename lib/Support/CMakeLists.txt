apb_layer(Support SOURCES Files.cpp)
