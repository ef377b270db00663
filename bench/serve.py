#!/usr/bin/env python3
"""Steps a second from marevo serve to one Python client on loopback: serve.py [MAREVO]"""

import socket
import subprocess
import sys
import time

EPISODES = 1000


def count_steps(server: socket.socket) -> int:
    """The client reads every message whole, and looks only at whether Mario may jump."""
    server.recv(4096)
    server.sendall(b"I am the benchmark\r\n")
    steps = 0
    for seed in range(EPISODES):
        server.sendall(b"reset -ld 3 -tl 30 -ls %d\r\n" % seed)
        while (message := server.recv(4096)).startswith(b"O "):
            server.sendall(b"01001\r\n" if message.startswith(b"O false true") else b"01011\r\n")
            steps += 1
        if not message.startswith(b"FIT "):
            sys.exit(f"unexpected message: {message!r}")
    server.sendall(b"ciao\r\n")
    return steps


def main() -> None:
    command = [sys.argv[1] if len(sys.argv) > 1 else "build/marevo", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        try:
            port = int(process.stdout.readline().rpartition(":")[2])
            with socket.create_connection(("127.0.0.1", port)) as server:
                start = time.perf_counter()
                steps = count_steps(server)
                seconds = time.perf_counter() - start
        finally:
            process.terminate()
    print(f"{steps} steps in {seconds:.2f} s: {steps / seconds:.0f} steps a second")


if __name__ == "__main__":
    main()
