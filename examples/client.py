#!/usr/bin/env python3
"""Plays on `marevo serve`: it runs right, and jumps whenever it can.

marevo serve &
python3 client.py --episodes 3 --options "-ld 2"
"""

import argparse
import socket
import sys
from typing import NamedTuple

VIEW_SIZE = 22  # Mario is at row 11, column 11


class Observation(NamedTuple):
    may_jump: bool
    on_ground: bool
    view: list[list[int]]  # [row][column]
    mario: tuple[float, float]
    actors: list[tuple[float, float, float]]  # code, x, y


def parse(message: str) -> Observation:
    _, may_jump, on_ground, *words = message.split()
    cells = VIEW_SIZE * VIEW_SIZE
    codes = list(map(int, words[:cells]))
    x, y, *rest = map(float, words[cells:])
    return Observation(
        may_jump == "true",
        on_ground == "true",
        [codes[start : start + VIEW_SIZE] for start in range(0, cells, VIEW_SIZE)],
        (x, y),
        list(zip(rest[::3], rest[1::3], rest[2::3], strict=True)),
    )


def decide(seen: Observation) -> str:
    """Left, right, down, jump and speed, each 0 or 1."""
    return "01011" if seen.may_jump or not seen.on_ground else "01001"


def ask(server: socket.socket, line: str) -> str:
    server.sendall(f"{line}\r\n".encode())
    return server.recv(65536).decode()


def play(server: socket.socket, options: str) -> str:
    message = ask(server, f"reset {options}")
    while message.startswith("O "):
        message = ask(server, decide(parse(message)))
    if not message.startswith("FIT "):
        raise ConnectionError(message or "the server hung up")
    _, won, distance, time_left, mode, coins = message.split()
    return f"won {won}, distance {distance}, time left {time_left}, mode {mode}, coins {coins}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays on marevo serve.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=4242)
    parser.add_argument("--episodes", type=int, default=1, help="on level seeds 0, 1, ...")
    parser.add_argument("--options", default="", help="for reset, such as '-ld 2 -mm 0'")
    arguments = parser.parse_args()
    try:
        with socket.create_connection((arguments.host, arguments.port)) as server:
            server.recv(4096)
            server.sendall(b"Client: I am the example\r\n")
            for seed in range(arguments.episodes):
                print(play(server, f"-ls {seed} {arguments.options}"))
            server.sendall(b"ciao\r\n")
    except OSError as error:
        sys.exit(f"{arguments.host}:{arguments.port}: {error}")


if __name__ == "__main__":
    main()
