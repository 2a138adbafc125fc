"""Writes each shell's completion."""
import re
from shlex import quote

from help_text import Command, Entry

BASH = """# bash completion for vklife
_vklife() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} command=vklife words= paths=
  # bash makes three words of --option=value.
  [[ $current == = ]] && current=
  [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  ((COMP_CWORD > 1)) && case ${{COMP_WORDS[1]}} in {subcommands}) command=${{COMP_WORDS[1]}} ;; esac
  case "$command $previous" in
{cases}
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current"; [[ -z $paths ]] || compgen "$paths" -- "$current")
}}
complete -o filenames -F _vklife vklife
"""


def names_of_subcommands(program: Command, separator: str = " ") -> str:
    return separator.join(command.name for command in program.subcommands)


def takes_files(command: Command) -> bool:
    """Whether a file may follow another, with no option between them."""
    return any(option.takes_files for option in command.options)


def bash(program: Command) -> str:
    cases: list[str] = []
    for command in (program, *program.subcommands):
        for option in (option for option in command.options if option.value):
            offer = "paths=-f" if option.takes_file else "paths=-d" if option.takes_folder else f"words={quote(' '.join(option.choices))}"
            cases.append(f"{'|'.join(quote(f'{command.name} {name}') for name in option.names)}) {offer} ;;")
        names = quote(" ".join(name for option in command.options for name in option.names))
        if command is program:
            cases.append(f"'vklife '*) if [[ $current == -* ]]; then words={names}; else paths=-f; "
                         f"((COMP_CWORD > 1)) || words={quote(names_of_subcommands(program))}; fi ;;")
        elif takes_files(command):
            cases.append(f"'{command.name} '*) if [[ $current == [!-]* ]]; then paths=-f; else words={names}; fi ;;")
        else:
            cases.append(f"'{command.name} '*) words={names} ;;")
    return BASH.format(subcommands=names_of_subcommands(program, "|"), cases="\n".join(f"    {case}" for case in cases))


def zsh_arguments(command: Command) -> list[str]:
    def plain(text: str) -> str:
        return re.sub(r"([\[\]:\\])", r"\\\1", text)

    def specification(option: Entry, name: str) -> str:
        if not option.value:
            return f"{name}[{plain(option.help)}]"
        offer = "_files" if option.takes_file else "_files -/" if option.takes_folder else f"({' '.join(option.choices)})"
        colons = "::" if option.value.startswith("[") else ":"
        return f"*{name}=[{plain(option.help)}]{colons}{plain(option.value)}:{offer}"
    more_files = [quote("*:file:_files")] if takes_files(command) else []
    return [quote(specification(option, name)) for option in command.options for name in option.names] + more_files


def zsh(program: Command) -> str:
    between = " \\\n      "
    lines = ["#compdef vklife", "case $words[2] in"]
    for command in program.subcommands:
        lines += [f"  {command.name})", f"    _arguments {between.join([quote(f'1:command:({command.name})'), *zsh_arguments(command)])} ;;"]
    first = quote(f"1: : _alternative 'commands:command:({names_of_subcommands(program)})' 'files:file:_files'")
    return "\n".join([*lines, "  *)", f"    _arguments {between.join([first, *zsh_arguments(program)])} ;;", "esac", ""])


def fish(program: Command) -> str:
    lines = ["# fish completion for vklife"]
    for command in (program, *program.subcommands):
        if command is program:
            start = f"complete -c vklife -n 'not __fish_seen_subcommand_from {names_of_subcommands(program)}'"
        else:
            start = f"complete -c vklife -n '__fish_seen_subcommand_from {command.name}'"
            lines += [f"complete -c vklife -n __fish_is_first_token -a {command.name} -d {quote(command.description)}",
                      f"{start} {'-F' if takes_files(command) else '-f'}"]
        for option in command.options:
            names = " ".join(f"-l {name[2:]}" if name.startswith("--") else f"-s {name[1:]}" for name in option.names)
            offer = "(__fish_complete_directories)" if option.takes_folder else " ".join(option.choices)
            value = " -r -F" if option.takes_file else f" -x -a {quote(offer)}" if option.value else ""
            lines.append(f"{start} {names}{value} -d {quote(option.help)}")
    return "\n".join(lines) + "\n"
