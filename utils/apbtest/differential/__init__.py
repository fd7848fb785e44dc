"""The differential test: random kernels, annotated and compared with themselves.

A seed becomes a kernel (`symbols`, `expressions`, `loops`, `scalars`, `nests`)
and a table of calls (`calls`), which `program` writes out as C. `batch` builds
and runs many seeds at once, with the fixed parts of the C code in runtime/.
"""
