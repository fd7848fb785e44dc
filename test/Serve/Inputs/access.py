import pathlib
import shutil
import socket
import subprocess

from serving import Server, expect, expect_match


def statuses(server, **headers):
    return {
        server.request("GET", "/", None, headers).status,
        server.request("POST", "/annotate", None, headers).status,
    }


def exchange(server, text):
    with socket.create_connection(("127.0.0.1", server.port), timeout=120) as link:
        link.sendall(text.encode())
        return link.makefile().read()


def check_headers(server):
    own = f"127.0.0.1:{server.port}"
    # The last is a tunnel's other end.
    for host in own, f"localhost:{server.port}", "localhost:9000":
        expect(statuses(server, Host=host, Origin=f"http://{host}"), {200})
    for host in "", "site.invalid", "localhost.site.invalid", f"{own}.site.invalid":
        expect(statuses(server, Host=host), {403})
        expect(statuses(server, Host=host, Origin=f"http://{host}"), {403})
    for origin in "null", "http://site.invalid", "http://127.0.0.1:1", f"https://{own}":
        expect(statuses(server, Origin=origin), {403})
    expect_match(exchange(server, "GET / HTTP/1.0\r\n\r\n"), "^HTTP/1.1 403")
    # A refused request's body is not taken for another request.
    expect(server.request("GET", "/").getheader("Connection"), "close")
    policy = server.request("GET", "/").getheader("Content-Security-Policy")
    expect_match(policy, "^default-src 'none'; script-src 'self';")


def check_paths(server):
    pathlib.Path("private.txt").write_text("private")
    for path in "/private.txt", "/examples/../private.txt", "/examples/":
        expect(server.request("GET", path).status, 404)
    expect(server.request("GET", "/annotate").getheader("Allow"), "POST")
    expect(server.request("PUT", "/").status, 405)
    expect(server.request("HEAD", "/").status, 200)


def check_port(server):
    """The kernel's table has the address in hexadecimal, and 0A for listening."""
    rows = map(str.split, pathlib.Path("/proc/net/tcp").read_text().splitlines())
    port = f":{server.port:04X}"
    expect(
        [row[1] for row in rows if row[1].endswith(port) and row[3] == "0A"],
        ["0100007F" + port],
    )
    command = ["apb", "serve", f"--port={server.port}"]
    second = subprocess.run(command, capture_output=True, text=True, timeout=120)
    expect(second.returncode, 2)
    expect_match(second.stderr, "already in use; give another --port")


def check_moved_programs():
    """The two programs are all that it needs."""
    build = pathlib.Path(shutil.which("apb")).parent.parent
    for name in "bin/apb", "libexec/apb/apb-serve":
        copy = pathlib.Path("moved here", name)
        copy.parent.mkdir(parents=True)
        shutil.copy(build / name, copy)
    with Server(apb="moved here/bin/apb") as server:
        expect(statuses(server), {200})
    shutil.rmtree("moved here")


with Server() as running:
    check_headers(running)
    check_paths(running)
    check_port(running)
check_moved_programs()
