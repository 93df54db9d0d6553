"""A bot that is a program, and knows nothing of supertrooper. Its argument says how it behaves in turn 3."""

import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

how, folder = sys.argv[1], Path(sys.argv[2])
chance = random.Random(os.environ["SUPERTROOPER_SEED"])
helper = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(600)"])
(folder / f"{os.getpid()}.pid").touch()
(folder / f"{helper.pid}.pid").touch()
turn = 0
with (folder / "heard.jsonl").open("ab", buffering=0) as heard:
    for line in sys.stdin.buffer:
        heard.write(line)
        message = json.loads(line)
        turn = message.get("view", {}).get("turn", turn)
        if not (decision := message.get("decision")):
            continue
        answer = {"type": "choose", "decision": decision["id"], "option": chance.randrange(len(decision["options"]))}
        if turn >= 3 and how != "plays":
            print("x" * 5000, "my last words", file=sys.stderr, flush=True)
            (folder / "misbehaving").touch()
            match how:
                case "exits":
                    sys.exit(3)
                case "hangs":
                    time.sleep(600)
                case "babbles":
                    print("hello\x1b[2J")
                case "cheats":
                    answer["option"] = -1
                case "floods":
                    while True:
                        print(json.dumps(answer))
                case "rambles":
                    while True:
                        print("a" * 1000, end="")
        print(json.dumps(answer), flush=True)
