"""Runs the diorama program that the variable DIORAMA names."""
import base64
import json
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = os.environ["DIORAMA"]


def card(color: list[float], **more: object) -> dict:
    return {"type": "Plane", "width": 2, "height": 2, "material": {"color": color, "unlit": True}, **more}


def sliding_triangle() -> str:
    """glTF: a red triangle with legs of 1, on a bone that "right" takes from x = 0 to 4 in two seconds, and "up" to y = 4."""
    data = struct.pack("<23f", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 2, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 4, 0)
    accessors = [{"bufferView": 0, "byteOffset": 4 * first, "componentType": 5126, "count": count, "type": kind}
                 for first, count, kind in ((0, 3, "VEC3"), (9, 2, "SCALAR"), (11, 2, "VEC3"), (17, 2, "VEC3"))]
    return json.dumps({
        "asset": {"version": "2.0"}, "nodes": [{"name": "bone", "mesh": 0}], "accessors": accessors,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}, "extensions": {"KHR_materials_unlit": {}}}],
        "animations": [{"name": name, "samplers": [{"input": 1, "output": output}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}
                       for name, output in (("right", 2), ("up", 3))],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"byteLength": len(data), "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()}]})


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
