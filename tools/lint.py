#!/usr/bin/env python3
"""usage: lint.py [--fix] [FOLDER...]

Runs clang-format on all C++, and clang-tidy on all that the build compiles. Most of clang-tidy's time
goes to headers, so each folder is read as one unit, and a unit that passed is skipped until it changes.
The sources of a folder must therefore give their private functions different names.
"""
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build/lint"


def units() -> dict[Path, tuple[list[str], list[Path]]]:
    """The compiler's flags and the sources of each folder."""
    found: dict[Path, tuple[list[str], list[Path]]] = {}
    for entry in json.loads((ROOT / "build/release/compile_commands.json").read_text()):
        source = Path(entry["file"])
        words = shlex.split(entry["command"])[1:-4]
        flags = [word for word in words if not word.startswith(("-Dmain=", "-W", "-O", "-DNDEBUG"))]
        sources = found.setdefault(source.parent, (flags, []))[1]
        if source not in sources:
            sources.append(source)
    return found


def tidy(folder: Path, flags: list[str], sources: list[Path]) -> bool:
    unit = WORK / ("-".join(folder.relative_to(ROOT).parts) + ".cpp")
    rename = "#undef main\n#define main main_of_{}\n" if folder.name in ("examples", "features") else ""
    unit.write_text("".join(f'{rename.format(source.stem)}#include "{source}"  // NOLINT\n' for source in sorted(sources)))
    # Comments count, since they can silence a check.
    text = subprocess.run(["c++", "-E", "-C", *flags, unit], capture_output=True).stdout
    passed = WORK / hashlib.sha256(text + (ROOT / ".clang-tidy").read_bytes()).hexdigest()
    if passed.exists():
        return True
    done = subprocess.run(["clang-tidy-19", "--quiet", f"--config-file={ROOT}/.clang-tidy", f"--header-filter=^{ROOT}/(src|tools|tests|examples|bench)/",
                           "--exclude-header-filter=/bench/peers/", unit, "--", *flags], capture_output=True, text=True)
    if done.returncode:
        print(done.stdout or done.stderr, flush=True)
    else:
        passed.touch()
    return done.returncode == 0


def main() -> bool:
    files = [path for folder in ("src", "tools", "tests", "examples", "bench") for path in (ROOT / folder).rglob("*") if path.suffix in (".h", ".cpp")]
    formatted = subprocess.run(["clang-format-19", *(["-i"] if "--fix" in sys.argv else ["--dry-run", "--Werror"]), *files]).returncode == 0
    WORK.mkdir(parents=True, exist_ok=True)
    wanted = [Path(word).resolve() for word in sys.argv[1:] if word != "--fix"]
    chosen = [unit for unit in units().items() if not wanted or unit[0] in wanted]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        tidied = list(pool.map(lambda unit: tidy(unit[0], *unit[1]), chosen))
    print(f"lint: {len(files)} files {'are' if formatted else 'are not all'} formatted, and {sum(tidied)} of {len(tidied)} folders are tidy")
    return formatted and all(tidied)


sys.exit(not main())
