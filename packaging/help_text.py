"""Reads the program's commands and options from its --help, as CLI11 lays that out."""
import re
import subprocess
from dataclasses import dataclass, field
from itertools import zip_longest


@dataclass
class Entry:
    """An option, a positional argument or a subcommand."""
    usage: str
    help: str

    @property
    def names(self) -> list[str]:
        leading = re.match(r"(-[\w-]+,? *)*", self.usage)
        return re.findall(r"-[\w-]+", leading[0]) if leading else []

    @property
    def value(self) -> str:
        """The placeholder, as in FILE or a|b; empty for a flag."""
        after_names = self.usage.partition(self.names[-1])[2]
        return re.split(r"Needs:|Excludes:", after_names)[0].strip()

    @property
    def relations(self) -> list[tuple[str, str]]:
        """As in ("Needs", "--steps")."""
        return [(kind, names.strip()) for kind, names in re.findall(r"(Needs|Excludes):((?: +-[\w-]+)+)", self.usage)]

    @property
    def choices(self) -> list[str]:
        return self.value.split("|") if re.fullmatch(r"[a-z0-9-]+(\|[a-z0-9-]+)+", self.value) else []

    @property
    def takes_file(self) -> bool:
        return "FILE" in self.value

    @property
    def takes_files(self) -> bool:
        return self.takes_file and self.value.endswith("...")

    @property
    def takes_folder(self) -> bool:
        return "DIR" in self.value


@dataclass
class Command:
    name: str
    description: str = ""
    groups: dict[str, list[Entry]] = field(default_factory=dict)
    footer: str = ""
    subcommands: list["Command"] = field(default_factory=list)

    @property
    def options(self) -> list[Entry]:
        return [entry for entries in self.groups.values() for entry in entries if entry.names]


def parse_entries(lines: list[str], column: int) -> list[Entry]:
    """Help starts at `column`, on the next line if the usage reaches that far."""
    entries: list[Entry] = []
    for line, following in zip_longest(lines, lines[1:], fillvalue=""):
        left, right = line[:column], line[column:].strip()
        if left.isspace():
            entries[-1].help = f"{entries[-1].help} {right}".strip()
        elif left.endswith("  ") or (left.endswith(" ") and not following[:column].isspace()):
            entries.append(Entry(left.strip(), right))
        else:
            entries.append(Entry(line.strip(), ""))
    return entries


def read_command(program: str, *words: str) -> Command:
    text = subprocess.run([program, *words, "--help"], stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    body, examples, footer = text.partition("Examples:")
    lines = [line.rstrip() for line in body.splitlines() if line.strip()]
    usage = next(index for index, line in enumerate(lines) if "[OPTIONS]" in line)
    column = next(line.index("Print this help") for line in lines if "Print this help" in line)
    command = Command(words[-1] if words else "vklife", " ".join(lines[:usage]), footer=examples + footer)
    for title, block in re.findall(r"^(\S.*):\n((?: .*\n)*)", "\n".join(lines[usage + 1:]) + "\n", re.MULTILINE):
        entries = parse_entries(block.splitlines(), column)
        if title.lower() == "subcommands":
            command.subcommands = [read_command(program, *words, entry.usage) for entry in entries]
        else:
            command.groups[title] = entries
    return command
