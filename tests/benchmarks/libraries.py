#!/usr/bin/env python3
"""Runs `assay batch` on real libraries, then judges each shipped harness outside Assay.

Each harness is built with plain clang and fuzzed for a few seconds, so the edges, crashes and leaks
in the table are libFuzzer's own figures. Exits 1 if a library gets no harness that builds.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
COMPILERS = {"c": "clang-19", "c++": "clang++-19"}
TITLES = ("LIBRARY", "PLAN", "ENTRY", "VERDICT", "EDGES", "CRASH", "LEAK")

Row = tuple[str, ...]


class StepFailed(Exception):
    pass


@dataclass(frozen=True)
class Library:
    name: str
    language: str
    headers: list[Path]
    sources: list[Path]
    flags: list[str]  # -I and -D words, which assay takes as the compiler does
    link_words: list[str]
    seeds: list[Path]


def read_library(entry: dict[str, Any], tree: Path) -> Library:
    return Library(
        name=entry["name"],
        language=entry["language"],
        headers=[tree / header for header in entry["public_headers"]],
        sources=[tree / source for source in entry["sources"]],
        flags=[f"-I{tree / folder}" for folder in entry["include_dirs"]]
        + [f"-D{define}" for define in entry["defines"]],
        link_words=[f"-l{name}" for name in entry["link_libs"]],
        seeds=sorted(file for pattern in entry["seeds"] for file in tree.glob(pattern)),
    )


def run(command: list[str | Path], folder: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, cwd=folder, capture_output=True, text=True, errors="replace", check=False
    )


def copy_seeds(library: Library, folder: Path) -> Path:
    folder.mkdir()
    for number, seed in enumerate(library.seeds):
        shutil.copyfile(seed, folder / f"{number}{seed.suffix}")
    return folder


def run_batch(library: Library, work: Path, options: argparse.Namespace) -> Any:
    command = [options.assay, "batch", *library.headers, *library.flags, "--json"]
    command += [f"--source={source}" for source in library.sources]
    command += [f"--link={word}" for word in library.link_words]
    command += ["--name", library.name, "--lang", library.language]
    command += ["--budget", str(options.budget), "-o", work / "project"]
    if library.seeds:
        command += ["--seeds", copy_seeds(library, work / "seeds")]
    start = time.monotonic()
    result = run(command, work)
    print(f"{library.name}: the batch took {time.monotonic() - start:.0f} s", file=sys.stderr)
    if result.returncode != 0:
        raise StepFailed(result.stderr or "nothing was shipped")
    return json.loads(result.stdout)


def compile_plainly(library: Library, words: list[str | Path], work: Path) -> None:
    compiler = COMPILERS[library.language]
    result = run([compiler, "-g", "-O1", "-fsanitize=fuzzer,address", *library.flags, *words], work)
    if result.returncode != 0:
        raise StepFailed(result.stderr)


def build_objects(library: Library, work: Path) -> list[Path]:
    objects = [work / f"{number}.o" for number in range(len(library.sources))]
    for source, built in zip(library.sources, objects, strict=True):
        compile_plainly(library, ["-c", source, "-o", built], work)
    return objects


def fuzz(library: Library, program: Path, dictionary: str | None, seconds: int) -> Row:
    """Edges, crash and leak. The fuzzer stops at its first fault, and its log is kept."""
    command: list[str | Path] = [program, f"-max_total_time={seconds}", "-timeout=25", "-seed=1"]
    command += [f"-dict={dictionary}"] if dictionary else []
    result = run([*command, copy_seeds(library, program.parent / "corpus")], program.parent)
    (program.parent / "fuzzer.log").write_text(result.stderr)

    edges = re.findall(r"^#\d+.* cov: (\d+)", result.stderr, re.MULTILINE) or ["-"]
    if result.returncode == 0:
        return edges[-1], "no", "no"
    if "ERROR: LeakSanitizer" in result.stderr:
        return edges[-1], "no", "YES"
    summary = re.search(r"^SUMMARY: \S+ (\S+)", result.stderr, re.MULTILINE)
    return edges[-1], summary[1] if summary else f"exit {result.returncode}", "-"


def measure(library: Library, work: Path, options: argparse.Namespace) -> list[Row]:
    batch = run_batch(library, work, options)
    entries = {row["name"]: row["entry"] for row in batch["ranking"]}
    objects = build_objects(library, work)
    rows = []
    for shipped in batch["shipped"]:
        name = shipped["name"]
        program = work / "outside" / name / "fuzzer"
        program.parent.mkdir(parents=True)
        compile_plainly(
            library, [shipped["harness"], *objects, *library.link_words, "-o", program], work
        )
        figures = fuzz(library, program, shipped["dictionary"], options.seconds)
        rows.append((library.name, name, entries[name], shipped["verdict"], *figures))
    return rows


def print_table(rows: list[Row]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def read_options() -> argparse.Namespace:
    def path(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trees", type=path, help="holds each unpacked library under its name")
    parser.add_argument("names", nargs="+", help="libraries of the manifest")
    manifest = ROOT.parent / "shared/libraries/libraries.json"
    parser.add_argument("--manifest", type=path, default=manifest)
    parser.add_argument("--assay", type=path, default=ROOT / "build/bin/assay")
    parser.add_argument("--work", type=path, default=ROOT / "build/libraries")
    parser.add_argument("--budget", type=int, default=60, help="seconds for each batch")
    parser.add_argument("--seconds", type=int, default=5, help="of fuzzing for each harness")
    return parser.parse_args()


def main() -> int:
    options = read_options()
    if not options.manifest.is_file():
        print(f"Skipped: there is no manifest at {options.manifest}. Name one with --manifest.")
        return 0
    entries = {entry["name"]: entry for entry in json.loads(options.manifest.read_text())}

    rows: list[Row] = [TITLES]
    failed = False
    for name in options.names:
        if name not in entries or not (options.trees / name).is_dir():
            print(f"Skipped {name}: it is not both in the manifest and under {options.trees}.")
            continue
        work = options.work / name
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir(parents=True)
        try:
            rows += measure(read_library(entries[name], options.trees / name), work, options)
        except StepFailed as failure:
            print(f"{name} FAILED: {failure}")
            failed = True
    print_table(rows)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
