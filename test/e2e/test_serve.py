"""marevo serve, over real sockets on loopback."""

import contextlib
import csv
import resource
import socket
import struct
import subprocess
import sys

import pytest
from harness import ROOT, command, marevo

GREETING = b"Server: Hi! Welcome."
RECORDING = [
    (line[0], line[2:-1].encode())
    for line in (ROOT / "test/recordings/tcp-dialogue.txt").read_text().splitlines()
]


class Server:
    def __init__(self, process):
        self.process = process
        self.host, port = process.stdout.readline().split()[-1].split(":")
        self.port = int(port)
        self.clients = []

    def connect(self):
        self.clients.append(socket.create_connection((self.host, self.port), timeout=30))
        return self.clients[-1]

    def greeted(self, name=b"Tester"):
        client = self.connect()
        assert client.recv(4096) == GREETING
        client.sendall(b"I am " + name + b"\r\n")
        return client

    def await_log(self, text):
        for line in self.process.stderr:
            if text in line:
                return line
        raise AssertionError(f"the server ended without logging {text!r}")

    def assert_serves(self):
        assert ask(self.greeted(), b"reset").startswith(b"O false false ")


@contextlib.contextmanager
def serving(*arguments, **options):
    # The time limit ends a test that waits for a line that is never logged.
    line = ["timeout", "--foreground", "60", *command("serve", "--port", 0, *arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(line, **pipes, **options) as process:
        server = Server(process)
        try:
            yield server
        finally:
            process.terminate()
            log = process.communicate()[1]
            for client in server.clients:
                client.close()
        assert process.returncode == 0, log


@pytest.fixture
def server():
    with serving() as running:
        yield running


def ask(client, line):
    client.sendall(line + b"\r\n")
    return client.recv(4096)


def is_closed(client):
    with contextlib.suppress(ConnectionResetError):
        return client.recv(4096) == b""
    return True


def test_listens_on_loopback_by_default(server):
    assert server.host == "127.0.0.1"


def test_interleaved_clients_each_get_the_recorded_bytes_a_message_to_a_read(server):
    clients = [(server.connect(), ending) for ending in (b"\r\n", b"\n", b"\r\n")]
    for direction, message in RECORDING:
        for client, ending in clients:
            if direction == "<":
                assert client.recv(4096) == message
            else:
                client.sendall(message + ending)
    assert all(is_closed(client) for client, _ in clients)
    assert "Recorder: said ciao (episodes played: 2)" in server.await_log("ciao")


def test_lines_sent_all_at_once_before_a_half_close_are_all_answered(server):
    client = server.connect()
    client.sendall(b"".join(text + b"\n" for way, text in RECORDING[:-1] if way == ">"))
    client.shutdown(socket.SHUT_WR)
    with client.makefile("rb") as stream:
        assert stream.read() == b"".join(text for way, text in RECORDING if way == "<")


def test_options_do_not_pass_from_one_client_to_another(server):
    first = ask(server.greeted(), b"reset")
    assert ask(server.greeted(), b"reset -ls 5 -lt 2") != first
    assert ask(server.greeted(), b"reset") == first


def test_a_table_plays_over_tcp_as_it_does_in_the_engine(server):
    path = ROOT / "test/recordings/agents/evolved.table"
    table = [int(n) for line in path.read_text().splitlines() for n in line.split("#")[0].split()]
    client = server.greeted()
    message = ask(
        client, b"reset -maxFPS on -ld 0 -lt 0 -mm 2 -ls 1 -tl 100 -not 1 -vis true -pw false "
    )
    while message.startswith(b"O "):
        _, may_jump, on_ground, *view = message.split()
        around = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)]
        bits = [view[(11 + dy) * 22 + 11 + dx] != b"0" for dx, dy in around]
        bits += [on_ground == b"true", may_jump == b"true"]
        keys = table[sum(bit << place for place, bit in enumerate(reversed(bits)))]
        message = ask(client, f"{keys:05b}"[::-1].encode())

    report = marevo("evaluate", path, "--suite", "article", "--format", "csv").stdout
    (row,) = csv.DictReader(report.splitlines())
    expected = [float(row[name]) for name in ("won", "distance", "time_left", "mode", "coins")]
    assert [float(word) for word in message.split()[1:]] == pytest.approx(expected, rel=1e-8)


@pytest.mark.parametrize(
    ("sent", "reason"),
    [
        (b"reset -ld 1 -fastTCP on\r\n", "-fastTCP on is not supported"),
        (b"GET / HTTP/1.1\r\n", "expected reset or ciao, not 'GET / HTTP/1.1'"),
        (b"x" * 5000, "a line is longer than the limit of 4096 bytes"),
    ],
    ids=["option", "malformed", "oversized"],
)
def test_a_faulty_client_is_told_why_and_loses_only_its_own_connection(server, sent, reason):
    bystander, faulty = server.greeted(), server.greeted(b"Faulty\x1b[2J")
    ask(bystander, b"reset")
    faulty.sendall(sent)
    assert faulty.recv(4096).decode().startswith(f"ERROR {reason}")
    assert is_closed(faulty)
    assert f"Faulty?[2J: dropped: {reason}" in server.await_log("dropped")
    assert ask(bystander, b"01000").startswith(b"O ")


@pytest.mark.parametrize(("linger", "reason"), [(0, "hung up during an episode"), (1, "vanished")])
def test_a_client_that_goes_away_is_logged(server, linger, reason):
    client = server.greeted()
    ask(client, b"reset")
    client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", linger, 0))
    client.close()
    assert reason in server.await_log("Tester")
    server.assert_serves()


def test_stalled_clients_hold_up_nobody(server):
    server.connect()
    server.greeted().sendall(b"res")
    server.greeted().sendall(b"reset -tl 9999 -pw on\n" + b"00000\n" * 10000)
    client = server.greeted()
    ask(client, b"reset -tl 9999 -pw on")
    for _ in range(10000):
        assert ask(client, b"00000").startswith(b"O ")


def test_slow_clients_are_dropped():
    with serving("--idle-time", 1) as server:
        silent = server.connect()
        assert "sent no whole line for 1 s" in server.await_log("dropped")
        assert silent.recv(4096) == GREETING
        assert is_closed(silent)

        trickler = server.greeted()
        trickler.settimeout(0.05)
        for _ in range(1000):
            with contextlib.suppress(TimeoutError):
                trickler.sendall(b" ")
                if is_closed(trickler):
                    break
        else:
            pytest.fail("a trickle of bytes kept the connection open")
        assert "sent no whole line" in server.await_log("dropped")

        server.greeted().sendall(b"reset -tl 9999 -pw on\n" + b"00000\n" * 15000)
        assert "took no message for 1 s" in server.await_log("dropped")


def test_running_out_of_descriptors_only_delays_new_clients():
    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (16, 16))

    with serving(preexec_fn=limit) as server:
        crowd = [server.connect() for _ in range(20)]
        server.await_log("cannot accept a client for now")
        for client in crowd:
            client.close()
        server.assert_serves()


def test_the_client_past_the_limit_is_refused():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4096), most))
    with serving() as server:
        for _ in range(1000):
            last = server.greeted()
            server.await_log("connected")
        assert is_closed(server.connect())
        server.await_log("the limit is 1000 clients")
        assert ask(last, b"reset").startswith(b"O ")


def test_a_port_in_use_is_named(server):
    message = marevo("serve", "--port", server.port, status=1).stderr
    assert f"port {server.port}: Address already in use" in message


def test_the_example_client_plays_and_reports_a_refusal(server):
    def client(*arguments):
        line = [sys.executable, ROOT / "examples/client.py", "--port", str(server.port), *arguments]
        return subprocess.run(line, capture_output=True, text=True, check=False)

    lines = client("--episodes", "2", "--options", "-ll 60 -pw on").stdout.splitlines()
    assert [line.split(",")[0] for line in lines] == ["won 1", "won 1"]
    refused = client("--options", "-fastTCP on")
    assert refused.returncode == 1
    assert "-fastTCP on is not supported" in refused.stderr


def test_edition_2010_plays_as_evaluate_does():
    with serving("--edition", 2010) as server:
        client = server.greeted()
        message = ask(client, b"reset -ld 3 -ls 4 -ll 320 -tl 64")
        keys = []
        while message.startswith(b"O "):
            _, may_jump, on_ground, *_ = message.split()
            keys.append(18 + 8 * (may_jump == b"true" or on_ground == b"false"))
            message = ask(client, f"{keys[-1]:05b}"[::-1].encode())
    level = ["--difficulties", 3, "--types", 0, "--level-seeds", 4, "--format", "csv"]
    distances = {}
    for edition in (2009, 2010):
        report = marevo("evaluate", "forward-jump", *level, "--edition", edition).stdout
        distances[edition] = float(next(csv.DictReader(report.splitlines()))["distance"])
    assert distances[2009] != distances[2010] == pytest.approx(float(message.split()[2]), rel=1e-8)
