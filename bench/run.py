#!/usr/bin/env python3
"""Times named benchmarks beside the fastest peer. docs/speed.md says what each one does."""
import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import compare

BIN = Path(__file__).resolve().parent.parent / "build/release/bin"
ROUNDS = 3
FEATURES = sorted(source.stem.replace("_", "-") for source in Path(__file__).with_name("features").glob("*.cpp"))
WHOLE_FRAMES = {"forest", "terrain", "lights", "shadows"}  # The other features are timed in engine cost.
Contenders = dict[str, Callable[[], float | None]]


@cache
def peers() -> Path:
    subprocess.run([Path(__file__).with_name("peers") / "build"], check=True, stdout=sys.stderr)
    return compare.PEER_FOLDER


def frames(mode: str, workload: str, _: Path) -> Contenders:
    def frame_ms(program: Path) -> float | None:
        return (compare.measure(program, workload, mode, 20, 1) or {}).get("frame_ms")

    programs = {name: peers() / name for name in compare.PEERS if (name, workload) not in compare.TOO_SLOW and (peers() / name).exists()}
    return {name: partial(frame_ms, program) for name, program in {"ours": BIN / "diorama-bench", **programs}.items()}


def feature(mode: str, name: str, folder: Path) -> Contenders:
    """features/NAME.cpp and each peers/PEER_NAME.cpp print their milliseconds last. Ours runs first, and may leave files for them."""
    def printed_ms(program: Path) -> float:
        done = subprocess.run([program], cwd=folder, env=compare.environment(mode), check=True, capture_output=True)
        return float(done.stdout.split()[-1])

    programs = {peer: peers() / f"{peer}-{name}" for peer in compare.PEERS if (peers() / f"{peer}-{name}").exists()}
    return {who: partial(printed_ms, program) for who, program in {"ours": BIN / f"diorama-bench-{name}", **programs}.items()}


def run_ms(*command: object) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return 1000 * (time.perf_counter() - start)


def loading(extension: str, side: int, folder: Path) -> Contenders:
    """A wavy grid of 2 * side * side triangles, in a file that Assimp writes."""
    source, model = folder / "source.obj", folder / f"grid.{extension}"
    with source.open("w") as file:
        file.writelines(f"v {x / 100} {math.sin(x / 20) * math.cos(z / 14):.6f} {z / 100}\n" for z in range(side + 1) for x in range(side + 1))
        for a in (z * (side + 1) + x + 1 for z in range(side) for x in range(side)):
            file.write(f"f {a} {a + side + 1} {a + 1}\nf {a + 1} {a + side + 1} {a + side + 2}\n")
    run_ms("assimp", "export", source, model, "-f" + {"obj": "obj", "ply": "plyb", "stl": "stlb", "glb": "glb2"}[extension], "-jiv")
    return {"ours": partial(run_ms, BIN / "diorama", "info", model), "assimp": partial(run_ms, "assimp", "info", model, "-tri", "-jiv", "-gsn")}


BENCHMARKS: dict[str, Callable[[Path], Contenders]] = {
    **{f"{mode}-{workload}": partial(frames, mode, workload) for mode in ("cpu", "draw") for workload in compare.WORKLOADS
       if (mode, workload) != ("draw", "rays")},
    **{name: partial(feature, "draw" if name in WHOLE_FRAMES else "cpu", name) for name in FEATURES if name != "terrain-streaming"},
    **{f"{name}-draw": partial(feature, "draw", name) for name in ("crowd", "morph-crowd")},
    **{f"load-{extension}{suffix}": partial(loading, extension, side) for suffix, side in (("", 707), ("-small", 70))
       for extension in ("glb", "obj", "ply", "stl")},
}


def measure(name: str) -> dict:
    with tempfile.TemporaryDirectory() as folder:
        contenders = BENCHMARKS[name](Path(folder))
        rounds = [{who: run() for who, run in contenders.items()} for _ in range(ROUNDS)]
    medians = {who: statistics.median(times[who] for times in rounds) for who in contenders if rounds[0][who] is not None}
    ours = medians.pop("ours")
    peer = min(medians, key=medians.get)
    return {"name": name, "ours_ms": round(ours, 4), "peer": peer, "peer_ms": round(medians[peer], 4)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a benchmark, or a word of its name such as cpu or million; all by default")
    parser.add_argument("--list", action="store_true", help="print the names")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each")
    args = parser.parse_args()
    if args.list:
        return print("\n".join(BENCHMARKS))
    chosen = {}
    for word in args.names or BENCHMARKS:
        matches = [word] if word in BENCHMARKS else [name for name in BENCHMARKS if word in name.split("-")]
        if not matches:
            parser.error(f"no benchmark is named {word}; see --list")
        chosen |= dict.fromkeys(matches)
    compare.ensure_display()
    for name in chosen:
        row = measure(name)
        print(json.dumps(row) if args.json else
              f"{name:17}{row['ours_ms']:10.3f} ms   {row['peer']:10}{row['peer_ms']:10.3f} ms{row['peer_ms'] / row['ours_ms']:8.1f}x", flush=True)


main()
