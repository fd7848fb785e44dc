"""Starts `apb serve` on a free port, and sends it requests."""

import contextlib
import http.client
import json
import re
import signal
import subprocess
import urllib.parse


class Server(contextlib.AbstractContextManager):
    """On leaving, checks that Ctrl-C stops the server cleanly."""

    def __init__(self, *options, apb="apb", **how):
        command = [apb, "serve", "--port=0", *options]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, **how
        )
        greeting = self.process.stdout.readline()
        self.url, port = re.search(r"(http://127.0.0.1:(\d+)/)", greeting).groups()
        self.port = int(port)

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        assert self.process.wait(timeout=120) == 0

    def request(self, method, path, body=None, headers=None):
        """The reply, with its body as `text`."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        with contextlib.closing(connection):
            connection.request(method, path, body, headers or {})
            reply = connection.getresponse()
            reply.text = reply.read().decode()
        return reply

    def annotate(self, source, headers=None, **options):
        """The HTTP status, and the answer."""
        body = source.encode() if isinstance(source, str) else source
        path = "/annotate?" + urllib.parse.urlencode(options)
        reply = self.request("POST", path, body, headers)
        return reply.status, json.loads(reply.text)

    def refusal(self, source, headers=None, **options):
        """As in "413 The code is larger ..."."""
        status, answer = self.annotate(source, headers, **options)
        assert status != 200, source
        return f"{status} {answer['error']}"


def expect(found, wanted):
    assert found == wanted, f"found {found!r}, and not {wanted!r}"


def expect_match(text, pattern):
    assert re.search(pattern, text, re.DOTALL), f"no {pattern!r} in {text!r}"
