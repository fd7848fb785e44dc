import lit.formats

config.name = "My parallelizer"
config.test_format = lit.formats.ShTest()
config.suffixes = [".c"]
config.excludes = ["Inputs"]
# Put your own tool here. It reads a source, and prints it with directives.
config.substitutions.append(("%parallelize", "apb annotate --all"))
