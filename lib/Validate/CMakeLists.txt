add_library(APBValidate INTERFACE)
