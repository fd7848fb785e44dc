add_library(APBServe INTERFACE)
