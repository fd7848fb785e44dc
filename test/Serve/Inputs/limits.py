import concurrent.futures
import gzip
import os

from serving import Server, expect, expect_match

LARGEST = 256 << 10
# Hours of work for Clang's constant evaluator, in little memory.
SLOW = """constexpr bool spin() { for (int i = 0; i < 300000; i++) {} return true; }
""" + "static_assert(spin() && spin() && spin() && spin());\n" * 4000
# A list of 10^8 numbers.
GREEDY = (
    "#define L0 1,\n"
    + "".join(f"#define L{n + 1}{f' L{n}' * 10}\n" for n in range(8))
    + "int all[] = {L8};\n"
)
in_this_folder = os.environ | {"TMPDIR": os.getcwd()}

with Server("--memory-limit=64", env=in_this_folder) as server:
    expect(server.annotate(" " * LARGEST)[0], 200)
    past = b" " * (LARGEST + 1)
    for body, headers in [
        (past, None),
        (past * 40, None),
        (iter([past]), None),
        (gzip.compress(past), {"Content-Encoding": "gzip"}),
    ]:
        expect_match(server.refusal(body, headers), "^413 .* larger than 256 KiB")
    expect_match(server.refusal(GREEDY), "^422 .* out of memory.* --memory-limit")
    expect_match(server.refusal("#pragma clang __debug crash"), "^500 .* by signal")
    expect(server.annotate("int x;")[0], 200)

with Server("--timeout=1", env=in_this_folder) as server:
    expect_match(server.refusal(SLOW, language="cpp"), "^422 .* 1.0 s.* --timeout")

# Four requests are taken at a time, and stopping the server ends them.
with concurrent.futures.ThreadPoolExecutor(5) as pool:
    with Server("--timeout=100", env=in_this_folder) as server:
        sent = [pool.submit(server.refusal, SLOW, language="cpp") for _ in range(5)]
        first = next(concurrent.futures.as_completed(sent))
        expect_match(first.result(), "^503 The server is busy")
        expect(server.request("GET", "/").status, 200)
    expect([r.result() for r in sent].count("503 The server is stopping."), 4)

with Server(env=os.environ | {"TMPDIR": os.path.abspath("missing")}) as server:
    expect_match(server.refusal("int x;"), "^500 .* TMPDIR")

expect(os.listdir(), [])
