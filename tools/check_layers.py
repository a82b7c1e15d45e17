#!/usr/bin/env python3
"""Checks that each folder of src/diorama includes only those below it, as docs/architecture.md lays them out."""
import re
import sys
from pathlib import Path

ENGINE = ["core", "asset", "formats", "gfx", "world", "render", "input", "scene"]
# The modules that each may use, besides the engine.
MODULES: dict[str, list[str]] = {"shapes": [], "text": ["shapes"], "actor": [], "mascot": ["actor", "shapes"], "app": []}
MODULES["particles"] = []
MODULES["trace"] = []
MODULES["terrain"] = []
MODULES["plants"] = ["nature", "terrain"]
MODULES["nature"] = ["shading", "shapes"]
MODULES["shading"] = ["shapes"]
MODULES["gpu"] = []
# The only folder that may include each library. The first that matches counts.
CONFINED = {"GL/glu.h": "shapes", "epoxy/": "gfx", "GL/": "gfx", "EGL/": "gfx", "SDL": "app", "embree3/": "trace"}


def faults(source: Path) -> list[str]:
    found = []
    for file in sorted(path for path in source.glob("*/**/*") if path.suffix in (".h", ".cpp")):
        folder = file.relative_to(source).parts[0]
        if folder not in ENGINE and folder not in MODULES:
            found.append(f"{file}: the folder {folder} has no place in the layers")
            continue
        allowed = ENGINE[:ENGINE.index(folder) + 1] if folder in ENGINE else [*ENGINE, folder, *MODULES[folder]]
        for header in re.findall(r'^\s*#\s*include\s*[<"](.+)[>"]', file.read_text(), re.MULTILINE):
            above = header.startswith("..") or (header.startswith("diorama/") and header.split("/")[1] not in allowed)
            owner = next((owner for start, owner in CONFINED.items() if header.startswith(start)), folder)
            if above or owner != folder:
                found.append(f"{file}: {folder} may not include {header}")
    return found


sys.exit("\n".join(faults(Path(__file__).resolve().parent.parent / "src/diorama")) or 0)
