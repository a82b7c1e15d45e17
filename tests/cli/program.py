"""Runs the diorama program that the variable DIORAMA names."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = os.environ["DIORAMA"]


def card(color: list[float], **more: object) -> dict:
    return {"type": "Plane", "width": 2, "height": 2, "material": {"color": color, "unlit": True}, **more}


class ProgramTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def scene(self, *nodes: dict) -> str:
        (self.folder / "next").write_text(json.dumps({"diorama": 1, "nodes": nodes}))
        (self.folder / "next").rename(self.folder / "scene.dio")
        return "scene.dio"

    def run_program(self, *arguments: object, status: int = 0, env: dict | None = None) -> subprocess.CompletedProcess:
        done = subprocess.run([PROGRAM, *map(str, arguments)], cwd=self.folder, capture_output=True, text=True, env=os.environ | (env or {}))
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def pixels(self, name: str) -> list[tuple[int, ...]]:
        data = subprocess.run(["convert", self.folder / name, "-depth", "8", "rgba:-"], capture_output=True, check=True).stdout
        return [tuple(data[at:at + 4]) for at in range(0, len(data), 4)]
