import os
import pathlib

from serving import Server, expect, expect_match

here = pathlib.Path.cwd()
header = here / "private.h"
header.write_text("#error the private text\n")
names = [
    f'"{header}"',
    f"<{header}>",
    f'"/usr/include/../..{header}"',
    f"<../../../../../../../..{header}>",
    # The request's own folder is within TMPDIR.
    '"../private.h"',
    '"query.json"',
    "<private.h>",
]
folders = dict.fromkeys(["TMPDIR", "CPATH", "C_INCLUDE_PATH"], str(here))

with Server(env=os.environ | folders) as server:
    for name in names:
        for source in f"#include {name}\n", f"char text[] = {{\n#embed {name}\n}};":
            expect_match(server.refusal(source), "file not found.*Only system headers")
    probes = "".join(
        f"#if __has_include({name}) || __has_embed({name})\n#error seen\n#endif\n"
        for name in names
    )
    expect(server.annotate(probes)[0], 200)
    expect_match(server.refusal(f'#pragma GCC dependency "{header}"'), "not found")
    assert "private text" not in server.refusal(f'#line 1 "{header}"\nwrong;')

    system = "math.h", "stddef.h", "omp.h", "sys/types.h", "../include/stdio.h"
    expect(server.annotate("".join(f"#include <{h}>\n" for h in system))[0], 200)
    library = "#include <cstdlib>\n#include <span>\n"
    expect(server.annotate(library, language="cpp")[0], 200)

    program = f"""#include <stdio.h>
        __asm__(".include \\"{header}\\"");
        __attribute__((constructor)) void start(void) {{ fopen("{here}/ran", "w"); }}
        int main(void) {{
          for (int i = 0; i < 9; i++)
            start();
        }}"""
    expect(len(server.annotate(program)[1]["loops"]), 1)
expect(os.listdir(), ["private.h"])
