#!/usr/bin/env python3
"""Prints how long each command takes on a usual input and on a far larger one, and how a four-hour game holds up.

Takes the program, and then `commands` or `endurance` for only that table. `./run bench` calls it.
"""
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
PROGRAM = Path(sys.argv[1]).resolve()
QUIET = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
TICKS = 1800


def start(line):
    return subprocess.Popen([PROGRAM, *line.split()], **QUIET)


def run(line, status=0):
    """The seconds that it took, and what it printed."""
    began = time.monotonic()
    process = start(line)
    printed = process.communicate()[0]
    if process.returncode != status:
        sys.exit(f"muster {line} gave exit status {process.returncode}")
    return time.monotonic() - began, printed


def joining(battle):
    host = start(f"host {battle} --players 1 --headless --autoplay --port 47190 --checksums hosted")
    while not Path("hosted").exists() or not Path("hosted").read_text():
        time.sleep(0.1)
    seconds = run("join 127.0.0.1:47190 --observe --headless --ticks 1 --data-dir guest")[0]
    host.terminate()
    host.wait()
    Path("hosted").unlink()
    return seconds


def timings(size, units):
    battle = f"--map m.toml --bots 4 --army {units // 4}"
    game = f"play {battle} --headless --speed max --ticks {TICKS}"
    late = TICKS - 10
    return {
        "`map generate`": run(f"map generate --seed 41 --size {size} --players 5 m.toml")[0],
        "`map check`": run("map check m.toml")[0],
        "`map convert` to PNG": run("map convert m.toml m.png")[0],
        "`play`, to tick 0 with no window": run(f"play {battle} --headless --ticks 0")[0],
        "`play`, to the first frame": run(f"play {battle} --ticks 0 --screenshot frame.png")[0],
        "`play`, a minute of bots at full speed": run(f"{game} --record a.replay")[0],
        "The same, with a fault to find and heal": run(f"{game} --record b.replay --corrupt-at {late}")[0],
        "`verify`": run("verify a.replay")[0],
        "`watch`, a seek to its last second": run(f"watch a.replay --headless --at {late} --ticks {late}")[0],
        "`play --load` there": run(f"play --headless --load a.replay --at {late} --ticks {late}")[0],
        "`diff` of the two replays": run("diff a.replay b.replay", 1)[0],
        "`synctest`, 10 game-seconds": run("synctest a.replay --ticks 300")[0],
        "`join`, to the first tick of a running match": joining(battle.replace("--bots 4", "--bots 3")),
    }


def commands():
    usual, large = timings(192, 2000), timings(1024, 20000)
    print("| Command | 192 map, 2,000 units | 1024 map, 20,000 units |\n|---|--:|--:|")
    for name in usual:
        print(f"| {name} | {usual[name]:.2f} s | {large[name]:.2f} s |")


def endurance():
    """Headquarters that nothing harms and ore that never runs out keep all 16 bots at war."""
    rules = (ROOT / "sim/data/standard_rules.toml").read_text()
    rules = rules.replace('armours = [', 'armours = ["bunker", ').replace("percent = { ", "percent = { bunker = 0, ")
    rules = re.sub(r'(name = "headquarters".*?armour = )"\w+"', r'\1"bunker"', rules, 1, re.S)
    Path("rules.toml").write_text(re.sub(r'(name = "ore".*?ore = )\d+', r"\g<1>1000000", rules, 1, re.S))
    Path("map.toml").write_text(re.sub(r", ore = \d+", "", (ROOT / "maps/ring_valley.toml").read_text()))
    stretch, stretches = 30 * 60 * 30, 8
    # It plays on a little, so that the last sample is of a living process.
    game = start(f"play --headless --map map.toml --rules rules.toml --bots 16 --bot-level hard --unit-cap 250 --speed max "
                 f"--ticks {stretch * stretches + 5000} --record long.replay --checksums long")
    samples = [(0, 0, 0)]
    while len(samples) <= stretches and game.poll() is None:
        time.sleep(0.05)
        last_line = subprocess.run(["tail", "-n2", "long"], **QUIET).stdout.split()
        if last_line and int(last_line[0]) >= stretch * len(samples):
            stat = Path(f"/proc/{game.pid}/stat").read_text().split()
            cpu_ms = (int(stat[13]) + int(stat[14])) * 1000 / os.sysconf("SC_CLK_TCK")
            samples.append((int(last_line[0]), cpu_ms, int(stat[23]) * os.sysconf("SC_PAGE_SIZE") / 1e6))
    game.wait()
    if len(samples) <= stretches:
        sys.exit("the game ended early")
    print("| Game hours | Units | CPU a tick | Resident memory |\n|--:|--:|--:|--:|")
    for (before, cpu_before, _), (tick, cpu_ms, megabytes) in zip(samples, samples[1:]):
        state = json.loads(run(f"play --headless --load long.replay --at {tick} --ticks {tick} --json")[1].splitlines()[-1])
        print(f"| {tick / 108000:.1f} | {state['units']:,} | {(cpu_ms - cpu_before) / (tick - before):.2f} ms | {megabytes:.0f} MB |")


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    os.environ.update(MUSTER_INTERFACE="lo", MUSTER_DATA_DIR="data", SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")
    for table in sys.argv[2:] or ["commands", "endurance"]:
        {"commands": commands, "endurance": endurance}[table]()
        print()
