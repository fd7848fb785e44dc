import os
import pathlib

from browser import Browser
from serving import Server, expect, expect_match

MARKUP = """\ufeff// </script><img src=x onerror=alert(1)> é 😀\r
void f(int n, double *größe) {\r
  for (int i = 1; i < n; i++)\r
    größe[i] = größe[i - 1] + sizeof "<b>bold</b>";\r
}\r
"""


def settle(tab):
    """Waits for the answer, and returns the status line."""
    tab.wait(lambda: tab.each("#output", "e.ariaBusy") == ["false"])
    return tab.each("#status")[0]


def choose_example(tab, name):
    tab.choose("#example", name)
    return settle(tab)


def paste(tab, text):
    tab.paste_over("#source", text)
    return settle(tab)


def shown_code(tab):
    return "".join(line + "\n" for line in tab.each(".line"))


def selection(tab):
    return tab.each("#source", "e.value.slice(e.selectionStart, e.selectionEnd)")[0]


def check_first_view(tab, server):
    expect(settle(tab), "1 of 2 loops parallel")
    answer = server.annotate(tab.each("#source", "e.value")[0])[1]
    expect(shown_code(tab), answer["code"])
    expect(tab.each(".badge"), ["parallel", "sequential"])
    expect(tab.each(".guard")[0].strip(), answer["loops"][0]["guard"])
    expect(tab.each(".reason"), [answer["loops"][1]["reasons"][0]["message"]])
    expect(
        tab.each(".card.parallel .range"),
        ["x only read, elements [0, n)", "y written, elements [0, n)"],
    )
    expect(tab.each(".line.loop", "e.dataset.number"), ["4", "10"])
    expect_match(tab.each(".added .pragma")[0], "^#pragma omp parallel for")

    tab.mouse(".card.sequential", "mouseMoved")
    tab.wait(lambda: tab.each(".chosen", "e.dataset.number") == ["10", "11"])
    tab.click(".card .link")
    expect(selection(tab), "    x[i] += x[i - 1];")


def check_layout(tab):
    card, line = tab.box(".card.sequential"), tab.box(".line.sequential")
    assert card["top"] == line["top"] and card["left"] >= line["right"]
    tab.screenshot("wide.png")
    tab.resize(360, 1500)
    card, line = tab.box(".card.sequential"), tab.box(".line.sequential")
    assert card["top"] > line["bottom"]
    expect(tab.each("html, #result", "e.scrollWidth <= e.clientWidth"), [True, True])
    tab.screenshot("narrow.png")
    tab.resize(1440, 850)


def check_saving(tab):
    tab.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=os.getcwd())
    tab.click("#download")
    saved = pathlib.Path("annotated.c")
    tab.wait(lambda: saved.exists() and saved.read_text() == shown_code(tab))
    tab.click("#copy")
    tab.wait(lambda: tab.run("navigator.clipboard.readText()") == shown_code(tab))


def check_options(tab):
    # The answer for the first choice must not be the one that stays.
    tab.choose("[name=target]", "gpu")
    tab.choose("[name=target]", "acc")
    tab.click("[name=all]")
    settle(tab)
    expect_match(shown_code(tab), r"copyin\(x\[0:n\]\).*#pragma acc parallel loop")
    expect(tab.each("#command"), ["apb annotate --target=acc --all input.c"])


def check_examples(tab):
    """Each shows what its comments promise."""
    for name, badges, code in [
        ("histogram.c", "parallel", r"reduction\(\+: ?counts"),
        ("dependences.c", "parallel sequential sequential", "distance >= n"),
        ("matmul.c", "restructured restructured restructured", "apb_i_tile"),
        ("jacobi.c", "sequential parallel parallel", "omp target data"),
        ("vectors.cpp", "parallel sequential", "omp parallel for"),
        ("reductions.c", "parallel sequential", r"reduction\(\+: ?count"),
    ]:
        choose_example(tab, name)
        expect(tab.each(".badge"), badges.split())
        expect_match(shown_code(tab), code)
    tab.click("[name=fp-reassociate]")
    expect(settle(tab), "2 of 2 loops parallel")


def check_own_code(tab, server):
    expect(paste(tab, MARKUP), "0 of 1 loop parallel")
    expect(shown_code(tab), MARKUP.replace("\r", ""))
    expect_match(tab.each(".reason")[0], "'größe'")
    expect(tab.each("img, b"), [])

    # It outlasts a look at an example, and loading the page again.
    choose_example(tab, "saxpy.c")
    tab.open(server.url)
    settle(tab)
    choose_example(tab, "")
    expect(shown_code(tab), MARKUP.replace("\r", ""))


def check_long_code(tab):
    source = "".join(f"int v{n};\n" for n in range(1100)) + MARKUP[1:].replace("\r", "")
    expect(paste(tab, source), "0 of 1 loop parallel")
    expect(shown_code(tab), source)
    expect(tab.each(".line.loop", "e.dataset.number"), ["1103"])


def check_failures(tab, server):
    expect(paste(tab, "int x;\n#error <img src=x>\n"), "Not annotated")
    expect_match(tab.each(".error")[0], "input.c:2:2: error: <img src=x>")
    expect(tab.each("img"), [])
    expect(tab.each("#copy, #download", "e.disabled"), [True, True])
    tab.click(".error .link")
    expect(selection(tab), "#error <img src=x>")

    # The page keeps out the first; the server finds that the second has more bytes.
    paste(tab, "x" * (256 * 1024 + 1))
    expect_match(tab.each(".error")[0], "^That text is larger than 256 KiB")
    expect(tab.each("#source", "e.value"), ["int x;\n#error <img src=x>\n"])
    paste(tab, "é" * 140000)
    expect_match(tab.each(".error")[0], "^The code is larger than 256 KiB")
    paste(tab, " ")
    expect(tab.each(".empty"), ["Paste some code, or choose an example."])
    expect(paste(tab, "int x;"), "No loops found")
    server.stop()
    tab.click("#annotate")
    settle(tab)
    expect_match(tab.each(".error")[0], "Start 'apb serve' again")


with Server() as running, Browser() as browser:
    browser.resize(1440, 850)
    browser.open(running.url)
    check_first_view(browser, running)
    check_layout(browser)
    check_saving(browser)
    check_options(browser)
    check_examples(browser)
    check_own_code(browser, running)
    check_long_code(browser)
    expect(browser.seen("Log.entryAdded"), [])
    check_failures(browser, running)
    expect(browser.seen("Runtime.exceptionThrown"), [])
    for sent in browser.seen("Network.requestWillBeSent"):
        assert sent["request"]["url"].startswith((running.url, "data:")), sent
