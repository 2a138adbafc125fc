"""Pictures at any size, trails, exact loops and video, from the command line."""

import json
import shutil
import subprocess

from PIL import Image, ImageChops

from program import GLIDER, PATTERNS, VKLIFE, ProgramTest


class Sharing(ProgramTest):
    def frames(self, name: str) -> list[Image.Image]:
        with Image.open(self.folder / name) as animation:
            return [animation.seek(index) or animation.convert("RGB") for index in range(animation.n_frames)]

    def test_every_engine_draws_the_cell_engines_trails_at_any_size(self) -> None:
        path = self.write("r.rle", "x = 3, y = 3, rule = B3/S23:T200,200\nb2o$2o$bo!")
        pictures = []
        for options in (["cell"], ["packed"], ["cpu"], ["sparse", "--topology", "unbounded"], ["hashlife", "--topology", "unbounded"]):
            self.run_program(path, "--engine", *options, "--steps", 70, "--screenshot", "a.png", "--picture-size", "2001x333")
            pictures.append(Image.open(self.folder / "a.png").convert("RGB"))
        self.assertEqual(pictures[0].size, (2001, 333))
        self.assertTrue(any(red > 2 * green + 40 for red, green, _ in pictures[0].getdata()))
        # The torus has a border, far to the sides.
        for picture in pictures[1:]:
            self.assertIsNone(ImageChops.difference(picture, pictures[0]).crop((700, 0, 1300, 333)).getbbox())

    def test_a_loop_has_whole_periods_and_its_first_frame_has_the_last_ones_trails(self) -> None:
        for name, period in (("pentadecathlon", 15), ("loafer", 7), ("gosper-glider-gun", 30)):
            with self.subTest(name):
                self.run_program(PATTERNS / f"{name}.rle", "--steps", 2 * period + 1, "--record", "a.gif", "--loop", "--picture-size", "320x240")
                frames = self.frames("a.gif")
                self.assertEqual(len(frames), 2 * period)
                self.assertNotEqual(frames[0].tobytes(), frames[1].tobytes())
                self.assertEqual([frame.tobytes() for frame in frames[:period]], [frame.tobytes() for frame in frames[period:]])

    def test_what_does_not_repeat_is_recorded_as_it_is(self) -> None:
        for name in ("r-pentomino", "blinker-puffer"):
            done = self.run_program(PATTERNS / f"{name}.rle", "--steps", 5, "--record", "a.gif", "--loop", "--picture-size", 64)
            self.assertIn("recorded as it is", done.stderr)
            self.assertEqual(len(self.frames("a.gif")), 6)

    def test_video_is_encoded_whatever_the_files_name(self) -> None:
        glider = self.write("glider.rle", GLIDER)
        for name, container in (("-y %03d.mp4", "mp4"), ("concat:a|b.WebM", "webm")):
            self.run_program(glider, "--steps", 8, f"--record={name}", "--picture-size", "101x61")
            probe = subprocess.run(["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-show_format", "-of", "json",
                                    f"file:{self.folder / name}"], check=True, capture_output=True)
            facts = json.loads(probe.stdout)
            self.assertIn(container, facts["format"]["format_name"])
            self.assertEqual([facts["streams"][0][key] for key in ("width", "height", "nb_read_frames")], [102, 62, "9"])

    def stream_of(self, name: str) -> dict[str, object]:
        probe = subprocess.run(["ffprobe", "-v", "error", "-show_streams", "-of", "json", self.folder / name], check=True, capture_output=True)
        return json.loads(probe.stdout)["streams"][0]

    def test_video_says_how_to_decode_its_colours_and_needs_no_tmpdir(self) -> None:
        self.write("Paint.rule", "@RULE Paint\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n"
                   "@COLORS\n1 230 20 20\n2 20 200 40\n3 40 60 230\n")
        path = self.write("paint.rle", "x = 3, y = 1, rule = Paint\nABC!")
        for name, codec in (("a.mp4", "h264"), ("a.webm", "vp9")):
            self.run_program(path, "--steps", 2, "--record", name, "--picture-size", "128x64", environment={"TMPDIR": str(self.folder / "none")})
            stream = self.stream_of(name)
            self.assertEqual([stream.get(key) for key in ("codec_name", "color_range", "color_space", "color_primaries", "color_transfer")],
                             [codec, "tv", "bt709", "bt709", "iec61966-2-1"])
            planes = subprocess.run(["ffmpeg", "-v", "error", "-i", self.folder / name, "-frames:v", "1", "-pix_fmt", "yuv444p", "-f", "rawvideo", "-"],
                                    check=True, capture_output=True).stdout
            for x, expected in ((32, (230, 20, 20)), (64, (20, 200, 40)), (96, (40, 60, 230))):
                # The matrix is that of ITU-R BT.709.
                y, u, v = ((value - zero) * 255 / scale for value, zero, scale in zip(planes[32 * 128 + x::128 * 64], (16, 128, 128), (219, 224, 224)))
                for found, wanted in zip((y + 1.5748 * v, y - 0.1873 * u - 0.4681 * v, y + 1.8556 * u), expected):
                    self.assertAlmostEqual(found, wanted, delta=4)

    def test_an_mp4_is_h264_or_is_refused_before_the_run(self) -> None:
        def install_ffmpeg(working_encoder: str) -> None:
            self.write("ffmpeg", f"""#!/bin/bash
                [[ "$*" == *"-c:v {working_encoder} "* ]] || {{ echo Unknown encoder >&2; exit 1; }}
                exec {shutil.which("ffmpeg")} "${{@/#{working_encoder}/libx264}}"\n""").chmod(0o755)
        install_ffmpeg("mpeg4")
        done = self.run_program("--steps", 10**15, "--record", "a.mp4", status=1, environment={"PATH": str(self.folder)})
        self.assertIn("Record a WebM", done.stderr)
        install_ffmpeg("libopenh264")
        self.run_program("--steps", 2, "--size", 8, "--record", "a.mp4", "--picture-size", 64, environment={"PATH": str(self.folder)})
        self.assertEqual(self.stream_of("a.mp4")["codec_name"], "h264")

    def test_a_disk_too_full_for_ffmpegs_own_complaint_is_named(self) -> None:
        done = subprocess.run(["sh", "-c", 'ulimit -f 0; exec "$0" --steps 2 --size 8 --record a.mp4', VKLIFE], cwd=self.folder,
                              env=self.environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, 1)
        self.assertIn("File too large", done.stderr)

    def test_a_missing_or_failing_ffmpeg_is_named_and_the_old_file_stays(self) -> None:
        old = self.write("a.mp4", "old")
        for cause in ("need the program ffmpeg", "ffmpeg failed: no such encoder"):
            done = self.run_program("--steps", 2, "--record", old, status=1, environment={"PATH": str(self.folder)})
            self.assertIn(cause, done.stderr)
            self.assertEqual(old.read_text(), "old")
            self.assertEqual(list(self.folder.glob(".vklife-*")), [])
            self.write("ffmpeg", "#!/bin/sh\necho no such encoder >&2\nexit 1\n").chmod(0o755)

    def test_bad_options_are_named(self) -> None:
        for options in (["--picture-size", "100"], ["--picture-size", "20000x5", "--screenshot", "a.png"], ["--record", "a.avi"], ["--loop"],
                        ["--scene", "none"], ["--scene", "gun", "--random", 1]):
            self.assertIn(options[0], self.run_program("--steps", 1, *options, status=2).stderr)
