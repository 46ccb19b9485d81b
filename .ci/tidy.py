#!/usr/bin/env python3
"""Runs clang-tidy on every C++ source of a build, and remembers which were clean.

Nearly all of clang-tidy's time goes on system headers, so the sources of one folder are linted as
one generated translation unit. Those whose private names clash are moved to a unit of their own.
"""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONFIG = ROOT / ".clang-tidy"
FOLDERS = ("app", "backends", "engine", "model", "resources", "tests", "ui")
COMPILER = "clang++-19"
TIDY = "clang-tidy-19"
PROJECT_INCLUDE = re.compile(rb'^\s*#\s*include\s+"([^"]+)"', re.MULTILINE)


@dataclass(frozen=True)
class Source:
    path: Path
    flags: tuple[str, ...]


def meaningful_flags(command: str) -> tuple[str, ...]:
    """The flags that decide how a source parses, each as one word."""
    words = iter(shlex.split(command))
    flags = []
    for word in words:
        if word == "-isystem":
            flags.append(word + next(words))
        elif word.startswith(("-D", "-I", "-std=", "-fPIC")):
            flags.append(word)
    return tuple(flags)


def read_sources(build: Path, folders: list[Path]) -> list[Source]:
    entries = json.loads((build / "compile_commands.json").read_text())
    sources = (Source(Path(entry["file"]), meaningful_flags(entry["command"])) for entry in entries)
    return [each for each in sources if any(map(each.path.is_relative_to, folders))]


@functools.cache
def direct_includes(file: Path) -> list[Path]:
    names = map(os.fsdecode, PROJECT_INCLUDE.findall(file.read_bytes()))
    candidates = (folder / name for name in names for folder in (ROOT, file.parent))
    return [path.resolve() for path in candidates if path.is_file()]


def files_read(source: Path) -> list[Path]:
    found = [source]
    for file in found:
        found.extend(header for header in direct_includes(file) if header not in found)
    return found


@functools.cache
def tool_identity() -> bytes:
    version = subprocess.run([TIDY, "--version"], capture_output=True, check=True).stdout
    return version + CONFIG.read_bytes() + Path(__file__).read_bytes()


def cache_key(source: Source) -> str:
    """Holds no path of the checkout, so that a clone elsewhere has the same keys."""
    digest = hashlib.sha256(tool_identity())
    digest.update(repr((source.path, source.flags)).replace(str(ROOT), "").encode())
    for file in files_read(source.path):
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()


def run_on_unit(tool: list[str], sources: list[Source]) -> subprocess.CompletedProcess[str]:
    """Runs `tool`, in which UNIT stands for one file that includes all the sources."""
    flags = dict.fromkeys(flag for source in sources for flag in source.flags)
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as unit:
        for number, source in enumerate(sources):
            unit.write(f'#undef main\n#define main main{number}\n#include "{source.path}"\n')
        unit.flush()
        command = [unit.name if word == "UNIT" else word for word in tool]
        return subprocess.run(
            [*command, "-w", *flags], capture_output=True, text=True, errors="replace", check=False
        )


def compatible_units(sources: list[Source]) -> list[list[Source]]:
    if len(sources) == 1:
        return [sources]
    trial = run_on_unit([COMPILER, "-fsyntax-only", "-ferror-limit=0", "UNIT"], sources)
    if trial.returncode == 0:
        return [sources]
    errors = [line for line in trial.stderr.splitlines() if " error: " in line]
    moved = [each for each in sources if any(line.startswith(f"{each.path}:") for line in errors)]
    if len(moved) in (0, len(sources)):
        moved = sources[len(sources) // 2 :]
    kept = [each for each in sources if each not in moved]
    return compatible_units(kept) + compatible_units(moved)


def lint_folder(keys: dict[Source, str], cache: Path) -> bool:
    ours = f"^{re.escape(str(ROOT))}/({'|'.join(FOLDERS)})/"
    tool = [TIDY, "--quiet", f"--config-file={CONFIG}", f"--header-filter={ours}", "UNIT", "--"]
    clean = True
    for unit in compatible_units(list(keys)):
        result = run_on_unit(tool, unit)
        if result.returncode == 0:
            for source in unit:
                (cache / keys[source]).touch()
        else:
            clean = False
            print(result.stdout or result.stderr, flush=True)
    return clean


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="holds compile_commands.json")
    parser.add_argument("--cache", type=Path, required=True, help="where clean results are kept")
    parser.add_argument("folders", nargs="*", default=FOLDERS, help="relative to the checkout")
    arguments = parser.parse_args()
    cache: Path = arguments.cache
    cache.mkdir(parents=True, exist_ok=True)

    sources = read_sources(arguments.build, [ROOT / folder for folder in arguments.folders])
    if not sources:
        sys.exit(f"clang-tidy: the build in {arguments.build} has no source of these folders")
    pending: dict[Path, dict[Source, str]] = defaultdict(dict)
    for source in sources:
        key = cache_key(source)
        if not (cache / key).exists():
            pending[source.path.parent][source] = key
    count = sum(map(len, pending.values()))
    print(f"clang-tidy: {count} of {len(sources)} sources are not known to be clean", flush=True)

    largest_first = sorted(pending.values(), key=len, reverse=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(functools.partial(lint_folder, cache=cache), largest_first))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
