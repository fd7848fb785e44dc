add_library(APBMixTest INTERFACE)
