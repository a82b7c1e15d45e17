import json
import os
import pty
import struct
import subprocess
import unittest

from program import PROGRAM, ProgramTest, card, sliding_triangle

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)
FLAT = ["--size", "10x10", "--eye=0,0,5", "--target=0,0,0", "--ortho", 10, "--tone-map", "none", "--background", "0,0,1"]


class Commands(ProgramTest):
    def test_info_counts_and_measures(self) -> None:
        found = json.loads(self.run_program("info", self.scene({"type": "Cube", "size": [1, 2, 3], "position": [1, 0, 0]}), "--json").stdout)
        self.assertEqual((found["nodes"], found["triangles"], found["area"]), (1, 12, 22))
        self.assertEqual(found["bounds"], {"min": [0.5, -1, -1.5], "max": [1.5, 1, 1.5]})

    def test_height_files_open_and_are_tiled(self) -> None:
        (self.folder / "slope.grd").write_text("DSAA 3 2 0 20 0 10 0 4 0 2 4 0 2 4")
        self.run_program("bake", "slope.grd", "-o", "slope.htf")
        for name in ("slope.grd", "slope.htf"):
            found = json.loads(self.run_program("info", name, "--json").stdout)
            self.assertEqual((found["triangles"], found["bounds"]), (4, {"min": [-10, 0, -5], "max": [10, 4, 5]}))
        self.assertIn(".htf", self.run_program("bake", "slope.grd", "-o", "slope.dio", status=2).stderr)

    def test_render_obeys_the_camera_options(self) -> None:
        self.run_program("render", self.scene(card([1, 0, 0], position=[-4, 4, 0])), "-o", "a.png", *FLAT)
        self.assertEqual([at for at, pixel in enumerate(self.pixels("a.png")) if pixel != BLUE], [0, 1, 10, 11])

    def test_render_uses_the_camera_of_a_scene_or_model(self) -> None:
        camera = {"type": "Camera", "projection": "orthographic", "height": 4, "position": [0, 0, 5]}
        self.run_program("convert", self.scene(card([1, 0, 0]), camera), "a.glb")
        for name in ("scene.dio", "a.glb"):
            self.run_program("render", name, "-o", "a.png", "--size", "8x8", "--tone-map", "none")
            self.assertEqual(self.pixels("a.png").count(RED), 16)

    def test_data_outputs_hold_meters_normals_and_numbers(self) -> None:
        scene = self.scene({"type": "Group"}, card([1, 0, 0], position=[0, 0, 1.5]))
        for kind, name in (("depth", "a.pfm"), ("normal", "n.png"), ("id", "i.png")):
            self.run_program("render", scene, "-o", name, "--output", kind, *FLAT)
        self.assertEqual(struct.unpack("<100f", (self.folder / "a.pfm").read_bytes()[-400:])[55], 3.5)
        self.assertEqual(self.pixels("n.png")[55], (128, 128, 255, 255))
        self.assertEqual(self.pixels("i.png")[55], (2, 0, 0, 255))

    def test_path_tracing_obeys_the_camera_options(self) -> None:
        scene = self.scene(card([1, 0, 0], position=[-4, 4, 0]))
        self.run_program("render", scene, "-o", "a.png", "--path-trace", 4, *FLAT)
        self.assertEqual([at for at, pixel in enumerate(self.pixels("a.png")) if pixel != BLUE], [0, 1, 10, 11])

    def test_bake_stores_light_with_the_scene(self) -> None:
        scene = self.scene({"type": "Cube"}, {"type": "Light", "position": [0, 3, 0]})
        self.run_program("bake", scene, "-o", "lit.dio", "--density", 8, "--samples", 4)
        cube, light = json.loads((self.folder / "lit.dio").read_text())["nodes"]
        self.assertEqual((cube["material"]["lightmap"]["uv_set"], light["baked"]), (1, True))
        self.run_program("bake", scene, "-o", "open.glb", "--density", 8, "--kind", "occlusion")
        self.assertIn(b"occlusionTexture", (self.folder / "open.glb").read_bytes())

    def test_a_frame_of_a_sequence_equals_the_picture_at_its_time(self) -> None:
        scene = self.scene(card([1, 0, 0], behaviors=[{"type": "Spin", "axis": [0, 0, 1]}]))
        self.run_program("render", scene, "-o", "f%03d.png", "--frames", "0:10:10", "--fps", 10, *FLAT)
        self.run_program("render", scene, "-o", "one.png", "--time", 1, *FLAT)
        self.assertEqual(self.pixels("f010.png"), self.pixels("one.png"))
        self.assertNotEqual(self.pixels("f000.png"), self.pixels("one.png"))

    def test_convert_saves_the_simulated_state(self) -> None:
        self.run_program("convert", self.scene({"type": "Cube", "behaviors": [{"type": "Spin"}]}), "b.dio", "--time", 1.5)
        self.assertAlmostEqual(json.loads((self.folder / "b.dio").read_text())["nodes"][0]["rotation"][1], 67.5, places=3)

    def test_a_clip_is_listed_chosen_played_and_converted(self) -> None:
        (self.folder / "a.gltf").write_text(sliding_triangle())
        self.run_program("convert", "a.gltf", "b.glb")
        for clip in ("up", 1):
            found = json.loads(self.run_program("info", "b.glb", "--json", "--clip", clip, "--time", 1).stdout)
            self.assertEqual(found["bounds"]["min"], [0, 2, 0])
        self.assertEqual(found["clips"], [{"name": name, "seconds": 2, "frames": 2} for name in ("right", "up")])
        self.assertIn("right, up", self.run_program("info", "b.glb", "--clip", "down", status=1).stderr)

    def test_a_leftover_camera_that_misses_its_model_is_passed_over(self) -> None:
        self.run_program("convert", self.scene(card([1, 0, 0], scale=[50, 50, 1]), {"type": "Camera", "position": [7.36, 4.96, 6.93]}), "a.glb")
        self.run_program("render", "a.glb", "-o", "a.png", "--size", "16x16", "--tone-map", "none")
        self.assertTrue(0 < self.pixels("a.png").count(RED) < 200)

    def test_a_renamed_obj_finds_the_library_that_was_renamed_with_it(self) -> None:
        self.run_program("convert", self.scene(card([1, 0, 0])), "a.obj")
        for extension in ("obj", "mtl"):
            (self.folder / f"a.{extension}").rename(self.folder / f"b.{extension}")
        done = self.run_program("info", "b.obj", "--json")
        self.assertEqual(json.loads(done.stdout)["missing_files"], [])
        self.assertIn("b.mtl", done.stderr)

    def test_a_material_that_lacks_its_texture_is_not_left_black(self) -> None:
        (self.folder / "a.mtl").write_text("newmtl a\nKd 0 0 0\nmap_Kd gone.jpg\n")
        (self.folder / "a.obj").write_text("mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        self.run_program("convert", "a.obj", "a.gltf")
        color = json.loads((self.folder / "a.gltf").read_text())["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"]
        self.assertGreater(min(color), 0.5)

    def test_files_are_found_in_mounted_folders(self) -> None:
        (self.folder / "assets").mkdir()
        self.run_program("convert", self.scene({"type": "Cube"}), "assets/a.stl")
        self.assertIn("12", self.run_program("info", "--mount", "assets", "a.stl").stdout)

    def test_types_lists_properties_with_defaults(self) -> None:
        sphere = next(entry for entry in json.loads(self.run_program("types", "--json").stdout) if entry["name"] == "Sphere")
        self.assertEqual(sphere["kind"], "node")
        self.assertLessEqual({"name": "radius", "type": "float", "default": 0.5}.items(), sphere["properties"][0].items())

    def test_bad_input_gives_one_message_and_keeps_the_output(self) -> None:
        (self.folder / "a.png").write_text("old")
        message = self.run_program("render", self.scene({"type": "Sphere", "radius": 0}), "-o", "a.png", status=1).stderr
        self.assertEqual(message, "diorama: scene.dio:1: Sphere.radius: must be above 0, not 0\n")
        self.assertEqual((self.folder / "a.png").read_text(), "old")

    def test_bad_usage_gives_status_2_and_names_the_option(self) -> None:
        for option, value in (("--size", "big"), ("--fov", "1,5"), ("--eye", "1,2"), ("--tone-map", "vivid"), ("--frames", "0:5")):
            self.assertIn(option, self.run_program("render", self.scene(), "-o", "a.png", option, value, status=2).stderr)
        self.run_program(status=2)

    def test_a_missing_driver_or_display_is_named(self) -> None:
        no_driver = {"__EGL_VENDOR_LIBRARY_FILENAMES": "none.json"}
        self.assertIn("libegl", self.run_program("render", self.scene(), "-o", "a.png", status=1, env=no_driver).stderr)
        self.assertIn("no display", self.run_program("view", self.scene(), status=1).stderr)

    def test_long_work_shows_progress_on_a_terminal(self) -> None:
        ours, theirs = pty.openpty()
        command = [PROGRAM, "render", self.scene(), "-o", "f%d.png", "--frames", "0:1000000", "--size", "512x512"]
        with subprocess.Popen(command, cwd=self.folder, stderr=theirs) as process:
            os.close(theirs)
            shown = os.read(ours, 200)
            process.kill()
        self.assertIn(b"Drawing frame", shown)


unittest.main()
