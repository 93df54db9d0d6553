"""Run every benchmark of speed and memory, one after another. Close other programs first."""

import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    for name in ("engine", "paths", "growth", "server", "bystander", "arena"):
        print(f"\n== {name}", flush=True)
        subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")], check=True)
