"""Runs a script on a report in Chromium: browse.py PAGE SCRIPT.

Prints what the script passes to say(), and any error on the page.
"""

import base64
import hashlib
import html
import os
import pathlib
import re
import subprocess
import sys
import tempfile

BEFORE = """
const said = [];
const say = (...words) => said.push(words.join(" "));
const all = (selector) => [...document.querySelectorAll(selector)];
const one = (selector) => all(selector)[0];
function choose(section, name, value) {
  const field = one(`${section} [name=${name}]`);
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
addEventListener("error", (event) => say("ERROR", event.message));
"""
AFTER = """
addEventListener("load", () => setTimeout(() => {
  try { %s } catch (error) { say("ERROR", error); }
  document.body.textContent = said.join("\\n");
}, 100));
"""


def with_script(page, script):
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = page.replace("script-src", f"script-src 'sha256-{digest}'", 1)
    return page.replace("</head>", f"<script>{script}</script></head>", 1)


page, script = (pathlib.Path(path).read_text("utf-8") for path in sys.argv[1:3])
with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
    copy = pathlib.Path(folder, "page.html")
    copy.write_text(with_script(page, BEFORE + AFTER % script), "utf-8")
    command = """chromium --headless --disable-gpu --disable-quic --no-first-run
        --disable-background-networking --disable-component-update --disable-sync
        --window-size=500,800 --virtual-time-budget=5000 --dump-dom""".split()
    command += ["--no-sandbox"] if os.geteuid() == 0 else []
    command += [f"--user-data-dir={folder}/profile", copy.as_uri()]
    dump = subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=300)
body = re.search("<body>(.*)</body>", dump.stdout.decode(), re.DOTALL)[1]
sys.stdout.buffer.write(html.unescape(body).encode() + b"\n")
