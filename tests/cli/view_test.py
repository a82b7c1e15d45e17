"""Needs an X server of its own, with a window manager; see tests/CMakeLists.txt."""
import subprocess
import time
import unittest
from collections.abc import Callable

from program import PROGRAM, ProgramTest, card, sliding_triangle

RED, GREEN = (255, 0, 0, 255), (0, 255, 0, 255)


def xdotool(*arguments: object) -> str:
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True, check=True, timeout=60).stdout.strip()


class View(ProgramTest):
    def count(self, color: tuple[int, ...]) -> int:
        subprocess.run(["import", "-window", self.window, self.folder / "seen.png"], check=True)
        return self.pixels("seen.png").count(color)

    def wait_for(self, condition: Callable[[], object]) -> None:
        end = time.monotonic() + 30
        while not condition():
            self.assertLess(time.monotonic(), end)
            time.sleep(0.05)

    def test_it_zooms_reloads_outlasts_a_bad_file_and_quits(self) -> None:
        command = [PROGRAM, "view", self.scene(card([1, 0, 0])), "--size", "200x200", "--tone-map", "none", "--eye=0,0,10", "--target=0,0,0"]
        viewer = self.enterContext(subprocess.Popen(command, cwd=self.folder, stderr=subprocess.PIPE, text=True))
        self.addCleanup(viewer.kill)
        self.window = xdotool("search", "--sync", "--onlyvisible", "--name", "scene.dio - orbit")
        self.wait_for(lambda: self.count(RED) > 0)
        before = self.count(RED)

        # Five notches bring it 1.1^5 times closer, which is 2.59 times the area.
        xdotool("mousemove", "--window", self.window, 100, 100, "click", "--repeat", 5, 4)
        self.wait_for(lambda: 2.45 < self.count(RED) / before < 2.75)
        zoomed = self.count(RED)

        self.scene({"type": "Sphere", "radius": -1})
        self.assertIn("Sphere.radius", viewer.stderr.readline())
        self.assertEqual(self.count(RED), zoomed)
        self.scene(card([0, 1, 0]))
        self.wait_for(lambda: self.count(GREEN) == zoomed)

        xdotool("windowfocus", "--sync", self.window, "key", "Tab")
        self.wait_for(lambda: "fly" in xdotool("getwindowname", self.window))
        xdotool("key", "Escape")
        self.assertEqual(viewer.wait(30), 0)

    def test_it_plays_and_scrubs_clips_and_shows_bones(self) -> None:
        (self.folder / "a.gltf").write_text(sliding_triangle())
        command = [PROGRAM, "view", "a.gltf", "--size", "400x400", "--tone-map", "none", "--ortho=10", "--eye=0,0,10", "--target=0,0,0"]
        viewer = self.enterContext(subprocess.Popen(command, cwd=self.folder))
        self.addCleanup(viewer.kill)
        self.window = xdotool("search", "--sync", "--onlyvisible", "--name", "a.gltf - orbit")

        def shows(x: float, y: float, color: tuple[int, ...]) -> bool:
            self.count(color)
            return self.pixels("seen.png")[int(200 - 40 * y) * 400 + int(200 + 40 * x)] == color

        self.wait_for(lambda: shows(0.2, 0.2, RED))
        xdotool("windowfocus", "--sync", self.window, "key", "Next", "Next")
        self.wait_for(lambda: " - up" in xdotool("getwindowname", self.window))
        # A click on the second row chooses its clip, and a drag to the time line's middle stops it there and turns nothing.
        xdotool("mousemove", "--window", self.window, 30, 46, "click", 1)
        xdotool("mousemove", "--window", self.window, 40, 385, "mousedown", 1, "mousemove", "--window", self.window, 200, 385, "mouseup", 1)
        self.wait_for(lambda: shows(2.2, 0.2, RED) and shows(2.8, 0.1, RED) and shows(2.1, 0.8, RED))
        xdotool("key", "b")
        self.wait_for(lambda: not shows(2.03, 0.03, RED) and shows(2.5, 0.2, RED))


unittest.main()
