#!/usr/bin/env python3
"""Prints the tables of docs/performance.md, with the peers timed in the same run. `./run bench FOLDER` calls it.

FOLDER holds the Moving AI benchmarks: sc1/*.map, sc1/*.map.scen and mazes/maze512-8-0.map.
"""
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = HERE.parent.parent / "build"
REPEATS = 3
CPU, WALL, WORST = "cpu_ms_per_game_second", "wall_ms_per_game_second", "worst_tick_ms"


def output(*command):
    print(".", end="", file=sys.stderr, flush=True)
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True).stdout


def muster(*arguments):
    """The JSON of one run, with the process's peak memory and CPU time."""
    print(".", end="", file=sys.stderr, flush=True)
    process = subprocess.Popen([str(word) for word in (BUILD / "muster", *arguments, "--json")], stdout=subprocess.PIPE)
    text = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"muster {' '.join(map(str, arguments))} failed")
    return json.loads(text.splitlines()[-1]) | {
        "peak_mb": usage.ru_maxrss / 1024, "process_seconds": usage.ru_utime + usage.ru_stime}


def bench(workload, units, *more):
    """The median of each figure over a few runs."""
    runs = [muster("bench", workload, "--units", units, *more) for _ in range(REPEATS)]
    return runs[0] | {key: statistics.median(run[key] for run in runs) for key in (CPU, WALL, WORST, "peak_mb")}


def spring(workload):
    report = output(sys.executable, HERE / "spring/run.py", 4000, workload)
    return float(re.search(rf" {CPU}=([\d.]+)", report)[1])


def table(header, rows):
    print("\n| " + " | ".join(header) + " |\n|---" + "|--:" * (len(header) - 1) + "|")
    for row in rows:
        print("| " + " | ".join(row) + " |")


def battle_column(workload):
    peer = spring(workload)
    small, medium, large, huge = (bench(workload, units) for units in (4000, 10_000, 40_000, 100_000))
    shared = bench(workload, 100_000, "--threads", 2)
    if shared["checksum"] != huge["checksum"]:
        sys.exit(f"{workload} ends on another checksum with two threads")
    return {
        "Spring, 4,000 units": f"{peer:.0f} ms",
        "Muster, 4,000 units": f"{small[CPU]:.1f} ms, {peer / small[CPU]:.0f} times less",
        "Muster, 40,000 units": f"{large[CPU]:.0f} ms, {large[CPU] / peer:.2f} of Spring's 4,000",
        "Muster, 100,000 units": f"{huge[CPU]:.0f} ms, {huge[CPU] / peer:.2f} of Spring's 4,000",
        "Worst tick at 100,000": f"{huge[WORST]:.1f} ms, {huge[WORST] / (peer / 30):.2f} of Spring's mean tick",
        "Two threads at 100,000": f"{huge[WALL] / shared[WALL]:.2f} times as fast",
        "Time a unit, 100,000 over 10,000": f"{huge[CPU] / medium[CPU] / 10:.2f}",
        "State a unit at 100,000": f"{huge['bytes_per_unit']:.0f} bytes",
        "Peak memory at 100,000": f"{huge['peak_mb']:.0f} MB",
    }


def battles():
    clash, march = battle_column("clash"), battle_column("march")
    table(["CPU a game-second", "clash", "march"], [[name, clash[name], march[name]] for name in clash])


def other_work(folder):
    economy = muster("bench", "economy")
    runs = {
        "clash": bench("clash", 20_000),
        "500 groups on BigGameHunters": bench("groups", 20_000, "--map", folder / "sc1/BigGameHunters.map"),
        "500 groups in the maze": bench("groups", 20_000, "--map", folder / "mazes/maze512-8-0.map"),
        "Everyone to one point": bench("point", 20_000),
        "Everyone through one gap": bench("gap", 20_000),
        "16 teams in one melee": bench("melee", 20_000),
        "16 bots at minute 20, their thinking included": economy,
        "clash with as few units": bench("clash", economy["units"]),
        "Idle": bench("idle", 20_000),
    }
    per_unit = {name: run[CPU] / run["units"] for name, run in runs.items()}
    table(["Work", "Units", "CPU a game-second", "Worst tick", "Cost a unit, over the clash's"],
          [[name, f"{run['units']:,}", f"{run[CPU]:.1f} ms", f"{run[WORST]:.1f} ms",
            f"{per_unit[name] / per_unit['clash']:.2f}"] for name, run in runs.items()])


def replay_speed():
    with tempfile.TemporaryDirectory() as scratch:
        replay = Path(scratch) / "game.replay"
        muster("play", "--headless", "--bots", 2, "--bot-level", "hard", "--unit-cap", 250, "--speed", "max",
               "--ticks", 30 * 60 * 30, "--record", replay, "--data-dir", scratch)
        run = muster("verify", replay)
    seconds = run["ticks"] / 30
    print(f"\nA two-bot game of up to 500 units and {seconds / 60:.0f} minutes replays at "
          f"{seconds / run['process_seconds']:.0f} times real speed.")


def main():
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    battles()
    other_work(folder)
    replay_speed()
    for name in (["net"], ["evidence", "--units", 100000], ["replay"], ["render"], ["editor"]):
        print("\n" + output(BUILD / "muster", "bench", *name), end="")
    print("\n" + output(sys.executable, HERE / "commands.py", BUILD / "muster"), end="")
    print("\n" + output(BUILD / "tests/paths_bench", folder))
    print(output(BUILD / "tests/overlaps_bench"))
    print(output(BUILD / "muster", "bench", "movement", "--map", folder / "sc1/BigGameHunters.map"), end="")


main()
