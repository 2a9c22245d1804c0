"""Twenty clients that follow the table and ask ordinary questions, alone and beside a heavy one."""

import json
import re
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import quantiles
from time import perf_counter, sleep
from urllib.parse import urlencode

from benchmarks.process import KARADA, cap_memory, typical
from benchmarks.scale import write_party

CLIENTS, SECONDS, POLL_SECONDS = 20, 15, 0.4
TYPING_SECONDS = 1.0  # between one client's questions, on average
HEAVY = {"feat": "run", "distance": "1000km", "fp": 300, "ht": 16}


def _timed(connection: HTTPConnection, address: str, body: object = None) -> float:
    start = perf_counter()
    headers = {"content-type": "application/json"}
    connection.request("POST" if body else "GET", address, json.dumps(body) if body else None, headers)
    response = connection.getresponse()
    response.read()
    assert response.status == 200, (address, response.status)
    return perf_counter() - start


def _question(connection: HTTPConnection, random: Random) -> float:
    metres, score = random.randrange(100, 1000, 50), random.randint(9, 14)
    asked = random.choice(
        [
            (f"/?feat=swim&distance={metres}&swimming={score}", None),
            ("/api/v1/feats/swim", {"distance": metres, "swimming": score, "odds": True}),
            ("/api/v1/feats/run", {"distance": metres, "who": "all", "odds": True}),
            ("/api/v1/feats/climb", {"height": 30, "surface": "cliff", "climbing": score, "odds": True}),
            ("/api/v1/feats/run", {"distance": metres, "who": f"C{score % 6}"}),
            ("/v2/game_system/Karada/roll?" + urlencode({"command": f"泳ぐ {metres}m 水泳{score}"}), None),
        ]
    )
    return _timed(connection, *asked)


def _poll(connection: HTTPConnection, _random: Random) -> float:
    return _timed(connection, "/revision")


def _heavy(connection: HTTPConnection, random: Random) -> float:
    return _timed(connection, "/?" + urlencode(HEAVY | {"fp": random.randint(280, 300)}))


def _keep_asking(
    port: int, ask: Callable[[HTTPConnection, Random], float], pause: float, seed: int
) -> list[float]:
    random, connection, times = Random(seed), HTTPConnection("127.0.0.1", port), []
    end = perf_counter() + SECONDS
    while perf_counter() < end:
        sleep(pause * random.uniform(0.5, 1.5))
        times.append(ask(connection, random))
    return times


def _load(port: int, typing_seconds: float, heavy_clients: int) -> None:
    kinds = {
        "questions": (_question, typing_seconds, CLIENTS),
        "polls": (_poll, POLL_SECONDS, CLIENTS),
        "heavy": (_heavy, 0, heavy_clients),
    }
    with ThreadPoolExecutor(2 * CLIENTS + heavy_clients) as pool:
        running = {
            label: pool.map(partial(_keep_asking, port, ask, pause), range(clients))
            for label, (ask, pause, clients) in kinds.items()
            if clients
        }
    for label, clients in running.items():
        times = [1000 * each for client in clients for each in client]
        cuts = quantiles(times * 2, n=20, method="inclusive")  # which needs two
        print(f"  {label}: {len(times)} answered, median {cuts[9]:.0f} ms, 95% within {cuts[18]:.0f} ms")


def measure(scratch: Path) -> None:
    typical(KARADA, "party", "add", write_party(scratch, 6), times=1)
    with subprocess.Popen(
        [KARADA, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True, preexec_fn=cap_memory
    ) as server:
        try:
            assert server.stdout
            port = int(re.findall(r":(\d+)/", server.stdout.readline())[0])
            _question(HTTPConnection("127.0.0.1", port), Random(0))  # the first compiles the templates
            for pace, typing_seconds in (("a question a second each", TYPING_SECONDS), ("no pause", 0)):
                for heavy_clients in (0, 1):
                    print(pace + ", beside a heavy question" * heavy_clients)
                    _load(port, typing_seconds, heavy_clients)
            status = Path(f"/proc/{server.pid}/status").read_text()
            print("peak memory", re.findall(r"VmHWM:\s*(.*)", status)[0])
        finally:
            server.terminate()
