"""The differential test: random kernels, annotated and compared with themselves.

A seed becomes a nest (`symbols`, `expressions`, `loops`, `scalars`, `nests`)
and a table of calls (`calls`), which `program` writes out as C. Or it becomes
one of the `forms`; `families` decides. `batch` builds and runs many seeds at
once, with the fixed parts of the C code in runtime/.
"""
