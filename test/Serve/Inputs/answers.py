"""answers.py EXAMPLES-FOLDER"""

import json
import pathlib
import subprocess
import sys

from serving import Server, expect, expect_match

COPY = """void f(int n, double *x, double *y) {
  for (int i = 1; i < n; i++)
    y[i] = x[i - 1];
}
"""


def ranges(loop):
    keys = "name", "written", "unit", "begin", "end"
    return sorted(tuple(each.get(key) for key in keys) for each in loop["ranges"])


def agrees_with_commands(server, source, language, target, *switches):
    path = pathlib.Path(f"input.{language}")
    path.write_bytes(source)
    words = [f"--target={target}", *(f"--{name}" for name in switches), path]
    words += ["--", "-std=gnu++20"] if language == "cpp" else []
    code = subprocess.check_output(["apb", "annotate", *words])
    report = subprocess.check_output(["apb", "explain", "--format=json", *words])

    options = dict.fromkeys(switches, 1)
    status, answer = server.annotate(
        source, language=language, target=target, **options
    )
    expect(status, 200)
    expect(answer["code"].encode(), code)
    for loop in answer["loops"]:
        del loop["ranges"], loop["extent"]
    expect(answer["loops"], json.loads(report)["loops"])

    # Without the added lines it is the source, line for line.
    lines = zip(answer["lines"], code.split(b"\n"), strict=True)
    expect(
        [(line["source"], text.strip()) for line, text in lines if not line["added"]],
        list(enumerate((text.strip() for text in source.split(b"\n")), 1)),
    )


def check_examples(server, folder):
    for name, *options in [
        ("saxpy.c", "cpu"),
        ("saxpy.c", "simd"),
        ("saxpy.c", "acc", "all"),
        ("jacobi.c", "gpu"),
        ("matmul.c", "cpu", "restructure"),
        ("reductions.c", "cpu", "fp-reassociate"),
    ]:
        agrees_with_commands(server, (folder / name).read_bytes(), "c", *options)
    for path in folder.iterdir():
        served = server.request("GET", f"/examples/{path.name}")
        expect(served.text, path.read_text())
        assert f'value="{path.name}"' in server.request("GET", "/").text


def check_ranges(server):
    expect(
        ranges(server.annotate(COPY)[1]["loops"][0]),
        [("x", False, "elements", "0", "n - 1"), ("y", True, "elements", "1", "n")],
    )
    outer, inner = server.annotate(
        """void f(int n, double a[][8], int *at, double *x) {
          for (int i = 0; i < n; i++)
            for (int j = 1; j < 8; j++)
              a[i][j] = x[at[0]++ ? at[j] : 0];
        }"""
    )[1]["loops"]
    assert ("a", True, "bytes", "8", "64 * n") in ranges(outer), outer
    assert ("x", False, None, None, None) in ranges(outer), outer
    expect(outer["extent"], {"first": 2, "last": 4})
    expect(inner["extent"], {"first": 3, "last": 4})
    private = server.annotate(
        """class Size { int n; friend int of(Size &); };
        inline int of(Size &s) { return s.n; }
        void f(Size &s, double *x) { for (int i = 0; i < of(s); i++) x[i] = x[0]; }""",
        language="cpp",
    )[1]["loops"][0]
    assert ("x", True, None, None, None) in ranges(private), private


def check_odd_text(server):
    windows = ("\ufeff// π ≈ 3 😀\n" + COPY.replace("x", "é")).replace("\n", "\r\n")
    agrees_with_commands(server, windows.encode(), "c", "cpu")
    agrees_with_commands(server, COPY.rstrip().encode(), "cpp", "gpu")
    latin = server.annotate(b"// caf\xe9\n" + COPY.encode())[1]
    assert latin["code"].startswith("// caf\ufffd\n")
    renumbered = server.annotate('#line 500 "other.c"\n' + COPY)[1]["loops"][0]
    expect((renumbered["line"], renumbered["extent"]), (501, {"first": 3, "last": 4}))
    expect(server.annotate("")[1]["loops"], [])


def check_mistakes(server):
    expect_match(server.refusal("int f( {"), r"^422 input.c: does not compile\n.*:1:8:")
    expect_match(server.refusal("#include <vector>"), r"choose that language")
    expect_match(server.refusal(COPY.encode("utf-16")), r"^422 .* UTF-16")
    expect_match(server.refusal(COPY, target="%s"), "cpu, simd, gpu or acc, not '%s'")
    expect_match(server.refusal(COPY, language="ada"), "takes c or cpp")
    expect_match(server.refusal(COPY, all="yes"), "takes 0 or 1")
    expect_match(server.refusal(COPY, flags="-O2"), "no parameter 'flags'")
    form = {"Content-Type": "multipart/form-data; boundary=x"}
    expect_match(server.refusal(None, form), "^415 Send the source as the body")


with Server() as running:
    check_examples(running, pathlib.Path(sys.argv[1]))
    check_ranges(running)
    check_odd_text(running)
    check_mistakes(running)
