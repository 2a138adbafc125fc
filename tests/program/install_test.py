"""What `cmake --install` installs: a program that runs, with a manual and completions that match it."""
import gzip
import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from program import VKLIFE, ProgramTest


class Install(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.prefix = self.folder / "a prefix"
        self.share = self.prefix / "share"
        # Naming the component leaves a real install's install_manifest.txt alone.
        self.output_of(os.environ.get("CMAKE", "cmake"), "--install", Path(VKLIFE).parent, "--prefix", self.prefix,
                       "--component", "program")

    def output_of(self, *command: object) -> str:
        return subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, text=True, check=True, cwd=self.folder,
                              env=self.environment).stdout

    def options_of(self, *subcommand: str) -> set[str]:
        help_text = self.output_of(self.prefix / "bin/vklife", *subcommand, "--help")
        return set(re.findall(r"^ {2,12}(?:-\w, *)?(--[\w-]+)", help_text, re.MULTILINE))

    def completed(self, *words: str) -> set[str]:
        script = 'source "$0"; COMP_WORDS=(vklife "$@"); COMP_CWORD=$#; _vklife; printf "%s\\n" "${COMPREPLY[@]}"'
        return set(self.output_of("bash", "-c", script, self.share / "bash-completion/completions/vklife", *words).splitlines())

    def test_the_manual_and_the_completions_have_every_option(self) -> None:
        manual = gzip.decompress((self.share / "man/man1/vklife.1.gz").read_bytes()).decode().replace("\\-", "-")
        self.assertIn("--steps", self.options_of())
        for subcommand in ((), ("bench",), ("search",), ("devices",)):
            self.assertEqual(self.completed(*subcommand, "--"), self.options_of(*subcommand))
            for option in self.options_of(*subcommand):
                self.assertIn(f"\\fB{option}\\fR", manual)
        self.assertIn("\\fItorus|plane|unbounded\\fR\nHow the edges join", manual)

    def test_bash_completes_values_files_and_subcommands(self) -> None:
        self.write("best gun.rle", "")
        self.assertEqual(self.completed("be"), {"bench", "best gun.rle"})
        self.assertEqual(self.completed("--out", "be"), {"best gun.rle"})
        self.assertEqual(self.completed("search", "--merge", "a.json", "be"), {"best gun.rle"})
        self.assertEqual(self.completed("--topology", "=", "t"), {"torus"})
        self.assertEqual(self.completed("bench", "--suite", "l"), {"lab", "ladder"})

    def test_the_launcher_names_options_types_and_an_icon_that_exist(self) -> None:
        entry = dict(re.findall(r"^(\w+)=(.*)$", (self.share / "applications/vklife.desktop").read_text(), re.MULTILINE))
        self.assertLessEqual(set(re.findall(r"--[\w-]+", entry["Exec"])), self.options_of())
        self.assertTrue((self.share / f"icons/hicolor/48x48/apps/{entry['Icon']}.png").exists())
        defined = [kind.get("type") for kind in ElementTree.parse(self.share / "mime/packages/vklife.xml").getroot()]
        self.assertCountEqual(entry["MimeType"].rstrip(";").split(";"), defined)
        self.assertCountEqual([kind.text for kind in ElementTree.parse(next(self.share.glob("metainfo/*"))).iter("mediatype")], defined)
