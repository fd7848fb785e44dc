"""Drives one tab of Chromium through the DevTools protocol, over two pipes."""

import base64
import contextlib
import itertools
import json
import os
import pathlib
import subprocess
import tempfile
import time

CHROMIUM = """chromium --headless --disable-gpu --disable-quic --no-first-run
    --disable-background-networking --disable-component-update --disable-sync
    --remote-debugging-pipe""".split()


class Browser(contextlib.AbstractContextManager):
    def __init__(self):
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        command = [*CHROMIUM, f"--user-data-dir={self.profile.name}", "about:blank"]
        command += ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.numbers = itertools.count(1)
        self.unread = b""
        self.events = []
        self.session = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in "Page", "Runtime", "Log", "Network":
            self.call(f"{domain}.enable")
        clipboard = ["clipboardReadWrite", "clipboardSanitizedWrite"]
        self.call("Browser.grantPermissions", permissions=clipboard)

    def __exit__(self, *_):
        # Chromium ends when its pipe closes.
        self.process.communicate(timeout=120)
        self.profile.cleanup()

    def receive(self):
        while b"\0" not in self.unread:
            more = self.process.stdout.read1()
            assert more, "Chromium has ended"
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        number = next(self.numbers)
        message = {"id": number, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()
        while (reply := self.receive()).get("id") != number:
            pass
        assert "error" not in reply, reply
        return reply["result"]

    def seen(self, method):
        """The parameters of each such event so far."""
        return [e["params"] for e in self.events if e.get("method") == method]

    def run(self, script):
        reply = self.call(
            "Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def wait(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, self.run("document.body.innerText")
            time.sleep(0.02)

    def open(self, url):
        loads = len(self.seen("Page.loadEventFired"))
        self.call("Page.navigate", url=url)
        self.wait(
            lambda: self.run("true") and len(self.seen("Page.loadEventFired")) > loads
        )

    def resize(self, width, height):
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=False,
        )

    def each(self, selector, value="e.textContent"):
        """The script `value` for each element `e` that matches."""
        return self.run(
            f"[...document.querySelectorAll({json.dumps(selector)})]"
            f".map((e) => ({value}))"
        )

    def box(self, selector):
        return self.each(selector, "e.getBoundingClientRect().toJSON()")[0]

    def mouse(self, selector, *events):
        self.run(f"document.querySelector({json.dumps(selector)}).scrollIntoView(0)")
        box = self.box(selector)
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for event in events:
            self.call(
                "Input.dispatchMouseEvent",
                type=event,
                button="left",
                clickCount=1,
                **place,
            )

    def click(self, selector):
        self.mouse(selector, "mousePressed", "mouseReleased")

    def choose(self, selector, value):
        self.each(
            selector,
            f"e.value = {json.dumps(value)},"
            "e.dispatchEvent(new Event('change', {bubbles: true}))",
        )

    def paste_over(self, selector, text):
        self.run(f"navigator.clipboard.writeText({json.dumps(text)})")
        self.each(selector, "e.focus(), e.select()")
        self.call("Input.dispatchKeyEvent", type="keyDown", commands=["paste"])

    def screenshot(self, path):
        picture = self.call("Page.captureScreenshot")["data"]
        pathlib.Path(path).write_bytes(base64.b64decode(picture))
