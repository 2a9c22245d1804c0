"""Twenty clients on loopback, asking ordinary questions without a pause."""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import quantiles
from threading import Event
from time import perf_counter
from urllib.parse import quote

from benchmarks.process import KARADA, cap_memory, typical
from benchmarks.scale import write_party

CLIENTS, REQUESTS_EACH = 20, 60
HEAVY = {"distance": "1000km", "fp": 300, "ht": 16, "odds": True}


def _ask(connection: HTTPConnection, path: str, body: object = None) -> int:
    headers = {"content-type": "application/json", "hx-request": "true"}
    connection.request("POST" if body else "GET", path, json.dumps(body) if body else None, headers)
    response = connection.getresponse()
    response.read()
    return response.status


def _client(port: int, seed: int) -> list[float]:
    random, connection, times = Random(seed), HTTPConnection("127.0.0.1", port), []
    for _ in range(REQUESTS_EACH):
        metres, score = random.randrange(100, 1000, 50), random.randint(9, 14)
        question = random.choice(
            [
                (f"/?feat=swim&distance={metres}&swimming={score}", None),
                ("/api/v1/feats/swim", {"distance": metres, "swimming": score, "odds": True}),
                ("/api/v1/feats/run", {"distance": metres, "who": "all", "odds": True}),
                ("/api/v1/feats/climb", {"height": 30, "surface": "cliff", "climbing": score, "odds": True}),
                ("/api/v1/feats/run", {"distance": metres, "who": f"C{seed % 6}"}),
                ("/v2/game_system/Karada/roll?command=" + quote(f"泳ぐ {metres}m 水泳{score}"), None),
            ]
        )
        start = perf_counter()
        assert _ask(connection, *question) == 200, question
        times.append(perf_counter() - start)
    return times


def _ask_heavily(port: int, enough: Event) -> None:
    connection = HTTPConnection("127.0.0.1", port)
    while not enough.is_set():
        assert _ask(connection, "/api/v1/feats/run", HEAVY) in (200, 400)


def _load(port: int, label: str, heavy: bool) -> None:
    enough = Event()
    with ThreadPoolExecutor(CLIENTS + 1) as pool:
        hog = pool.submit(_ask_heavily, port, enough) if heavy else None
        try:
            times = [
                each for client in pool.map(_client, [port] * CLIENTS, range(CLIENTS)) for each in client
            ]
        finally:
            enough.set()
        if hog:
            hog.result()
    cuts = quantiles(times, n=20)
    print(
        f"{label}: {len(times)} answered, median {1000 * cuts[9]:.0f} ms, 95% within {1000 * cuts[18]:.0f} ms"
    )


def measure(scratch: Path) -> None:
    typical(KARADA, "party", "add", write_party(scratch, 6), times=1)
    with subprocess.Popen(
        [KARADA, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True, preexec_fn=cap_memory
    ) as server:
        try:
            assert server.stdout
            port = int(re.findall(r":(\d+)/", server.stdout.readline())[0])
            _client(port, 0)  # the first requests compile the templates
            for label, heavy in (("ordinary", False), ("beside a heavy question", True)):
                _load(port, label, heavy)
                print(
                    "  peak memory",
                    re.findall(r"VmHWM:\s*(.*)", Path(f"/proc/{server.pid}/status").read_text())[0],
                )
        finally:
            server.terminate()
