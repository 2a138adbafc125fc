"""The default engine starts without a device, and opens one in the background once the run looks long."""
import json
import signal
import threading
from typing import Any

from fickle_driver_test import install_layer
from program import GLIDER, NO_VULKAN, PATIENCE_SECONDS, BackgroundTest

SOUP = ("--topology", "unbounded", "--size", 256, "--random", 0.4, "--threads", 1)
# This soup never settles, so HashLife falls behind any GPU.
CHAOS = (*SOUP, "--rule", "B34/S34")


class LateDevice(BackgroundTest):
    def setUp(self) -> None:
        super().setUp()
        install_layer(self)

    def interrupt_chaos_after(self, message: str) -> dict[str, Any]:
        """Runs until standard error has the message, and checks the cells that the run has then reached."""
        process = self.start(*CHAOS, "--steps", "2^40", "--json")
        assert process.stderr
        watchdog = threading.Timer(PATIENCE_SECONDS, process.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)
        self.assertTrue(any(message in line for line in process.stderr), f"no {message!r}")
        process.send_signal(signal.SIGINT)
        report: dict[str, Any] = json.loads(process.communicate()[0])
        self.assertEqual(process.returncode, 130)
        self.assertEqual(report["hash"], self.report(*CHAOS, "--steps", report["generation"], "--engine", "hashlife")["hash"])
        return report

    def test_a_short_run_does_not_start_vulkan(self) -> None:
        self.environment["FICKLE_NEVER_STARTS"] = "1"
        done = self.run_program(self.write("glider.rle", GLIDER), "--steps", "2^30", "--json")
        report = json.loads(done.stdout)
        self.assertEqual([report[key] for key in ("population", "engine", "device", "device_memory_bytes")], [5, "hashlife", "CPU", 0])
        self.assertEqual(done.stderr, "")

    def test_neither_a_long_run_nor_its_exit_waits_for_the_driver(self) -> None:
        self.environment["FICKLE_NEVER_STARTS"] = "1"
        self.assertEqual(self.interrupt_chaos_after("fickle: starting")["engine"], "hashlife")

    def test_a_long_run_says_that_there_is_no_driver(self) -> None:
        self.environment.update(NO_VULKAN)
        self.assertEqual(self.interrupt_chaos_after("HashLife alone")["engine"], "hashlife")

    def test_a_long_run_gets_the_gpu_and_survives_its_wrong_kernel(self) -> None:
        self.environment.update(FICKLE_POSES_AS_GPU="1", VKLIFE_MISCOMPILE="sparse/step")
        self.assertEqual(self.interrupt_chaos_after("llvmpipe")["engine"], "hashlife")

    def test_the_device_takes_over_when_hashlife_runs_out_of_memory(self) -> None:
        run = (*SOUP, "--size", 2000, "--steps", 5)
        report = self.report(*run, "--memory", "1M")
        self.assertEqual((report["engine"], report["hash"]), ("sparse", self.report(*run, "--engine", "hashlife")["hash"]))

    def test_a_named_device_is_checked_before_the_run(self) -> None:
        self.assertIn("nothing matches", self.run_program(*SOUP, "--steps", 1, "--device", "abacus", status=2).stderr)
