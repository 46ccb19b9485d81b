#!/usr/bin/env python3
"""Compares the suites that `assay batch` ships with the harnesses that maintainers wrote.

Both sides are fuzzed by the libraries' own measure-coverage, from the same seeds and for the same
processor time. Each finished part is kept, so a run that was stopped goes on where it was.
"""

import argparse
import hashlib
import itertools
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
SOURCE_SUFFIXES = {".c", ".cc", ".cpp", ".cxx", ".h", ".hpp"}
TITLES = "library|harnesses|ours|maintainers'|ratio|p|depth|crashes|reach|generation|memory"
HEADERS_ALONE_SECONDS = 10
MOST_TRIALS_FOR_P = 10  # every split of the trials is counted


class StepFailed(Exception):
    pass


@dataclass(frozen=True)
class Side:
    branches: list[int]  # of each trial
    total: int
    taken: set[str]  # in any trial
    crashes: set[str]

    @property
    def median(self) -> float:
        return statistics.median(self.branches)


def mann_whitney_p(left: list[int], right: list[int]) -> float:
    """Two-sided and exact, ties included: the share of all splits that are as lopsided."""
    both = left + right

    def lopsidedness(chosen: tuple[int, ...]) -> int:
        others = [value for index, value in enumerate(both) if index not in chosen]
        return abs(sum((both[i] > other) - (both[i] < other) for i in chosen for other in others))

    seen = lopsidedness(tuple(range(len(left))))
    splits = list(itertools.combinations(range(len(both)), len(left)))
    return sum(lopsidedness(split) >= seen for split in splits) / len(splits)


def is_about_fuzzing(file: Path) -> bool:
    if file.suffix in SOURCE_SUFFIXES:
        return b"LLVMFuzzerTestOneInput" in file.read_bytes()
    return file.suffix == ".dict"


class Library:
    def __init__(self, entry: dict[str, Any], options: argparse.Namespace, build: str) -> None:
        self.entry = entry
        self.name: str = entry["name"]
        self.options = options
        self.tree: Path = options.trees / self.name
        self.gold_folder: Path = options.results / self.name
        # Another build of Assay, or another budget, is another result.
        self.our_folder = self.gold_folder / f"assay-{build}-{options.budget}s"

    def script(self, name: str, *words: str | Path) -> str:
        command = [self.options.manifest.with_name(name), self.name, self.options.trees, *words]
        command += ["--manifest", self.options.manifest]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            raise StepFailed(result.stderr)
        return result.stdout

    def copy_without_harnesses(self, copy: Path) -> None:
        shutil.copytree(self.tree, copy, ignore_dangling_symlinks=True)
        named = [self.entry["dict"]]
        for gold in self.entry["gold"]:
            named += [gold["file"], *gold["extra_sources"]]
        hidden = {copy / name for name in named if name and name not in self.entry["sources"]}
        for file in list(copy.rglob("*")):
            if file.is_file() and (file in hidden or is_about_fuzzing(file)):
                file.unlink()

    def header_words(self) -> list[str | Path]:
        entry, copy = self.entry, self.our_folder / "tree"
        words: list[str | Path] = [copy / header for header in entry["public_headers"]]
        words += [f"--include={copy / folder}" for folder in entry["include_dirs"]]
        words += [f"--define={define}" for define in entry["defines"]]
        return [*words, "--name", self.name, "--lang", entry["language"]]

    def target_words(self) -> list[str | Path]:
        entry, copy = self.entry, self.our_folder / "tree"
        words = self.header_words()
        words += [f"--source={copy / source}" for source in entry["sources"]]
        words += [f"--link={name}" for name in entry["link_libs"]]
        seeds = sorted(file for pattern in entry["seeds"] for file in self.tree.glob(pattern))
        words += [f"--seeds={seed}" for seed in seeds]
        return [*words, "--jobs", "2", "-o", self.our_folder / "project"]

    def assay(self, *words: str | Path) -> Any:
        command = [self.options.assay, *words, "--json"]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode > 1:
            raise StepFailed(result.stdout + result.stderr)
        return json.loads(result.stdout)

    def generate(self) -> None:
        record = self.our_folder / "generation.json"
        if record.exists():
            return
        self.script("fetch-library")
        shutil.rmtree(self.our_folder, ignore_errors=True)
        self.copy_without_harnesses(self.our_folder / "tree")
        answer = self.our_folder / "batch.json"
        start = time.monotonic()
        with answer.open("w") as output, (self.our_folder / "batch.log").open("w") as log:
            command = [self.options.assay, "batch", *self.target_words(), "--json", "-v"]
            command += ["--budget", str(self.options.budget)]
            batch = subprocess.Popen(command, stdout=output, stderr=log)
            _, status, usage = os.wait4(batch.pid, 0)
        seconds = time.monotonic() - start
        if status != 0:
            raise StepFailed(f"nothing was shipped; see {self.our_folder / 'batch.log'}")

        harnesses = []
        for shipped in json.loads(answer.read_text())["shipped"]:
            harness = self.our_folder / (shipped["name"] + Path(shipped["harness"]).suffix)
            shutil.copyfile(shipped["harness"], harness)
            if shipped["dictionary"]:
                shutil.copyfile(shipped["dictionary"], harness.with_suffix(".dict"))
            harnesses.append(harness.name)
        megabytes = usage.ru_maxrss // 1024
        record.write_text(json.dumps({"harnesses": harnesses, "s": seconds, "mb": megabytes}))

    def generation(self) -> Any:
        return json.loads((self.our_folder / "generation.json").read_text())

    def reach(self) -> str:
        record = self.our_folder / "reach.json"
        if not record.exists():
            record.write_text(json.dumps(self.assay("reach", *self.target_words())))
        found = json.loads(record.read_text())
        return f"{found['reachable']}/{found['exports']}"

    def from_headers_alone(self) -> str:
        """How the plain harness does for the entry that Assay ranks highest with no sources."""
        folder = self.our_folder / "headers-alone"
        record = folder / "result.txt"
        if not record.exists():
            plans = self.assay("propose", *self.header_words(), "-o", folder)["plans"]
            sound = {Path(each["path"]).read_text(): each for each in plans if not each["blocked"]}
            entries = self.assay("targets", *self.header_words())["entries"]
            keys = [json.dumps(entry["function"]) for entry in entries]
            texts = sorted(sound, key=len)
            plan = next((sound[text] for key in keys for text in texts if key in text), None)
            if plan is None:
                return "no plan"
            harness = self.assay("emit", plan["path"], "-o", folder / "emitted")["harness"]
            report = self.script("measure-coverage", f"--seconds={HEADERS_ALONE_SECONDS}", harness)
            trial = json.loads(report)["trials"][0]
            branches, crashes = trial["branches"]["covered"], trial["crashes"]
            record.write_text(f"{plan['name']}, {branches} branches, {crashes} crashes")
        return record.read_text()

    def measure(self, folder: Path, what: list[str | Path]) -> Side:
        options = self.options
        record = folder / f"{options.trials}x{options.seconds}s.json"
        branches = record.with_suffix(".branches")
        if not record.exists():
            folder.mkdir(parents=True, exist_ok=True)
            limits = [f"--seconds={options.seconds}", f"--trials={options.trials}"]
            report = self.script("measure-coverage", *limits, f"--branches={branches}", *what)
            record.with_suffix(".partial").write_text(report)
            record.with_suffix(".partial").rename(record)
        trials = json.loads(record.read_text())["trials"]
        return Side(
            branches=[trial["branches"]["covered"] for trial in trials],
            total=trials[0]["branches"]["total"],
            taken=set(branches.read_text().splitlines()),
            crashes={crash for trial in trials for crash in trial["crash_signatures"]},
        )

    def ours(self) -> Side | None:
        if not (self.our_folder / "generation.json").exists():
            return None
        harnesses = [self.our_folder / name for name in self.generation()["harnesses"]]
        return self.measure(self.our_folder, harnesses)

    def gold(self) -> Side | None:
        return self.measure(self.gold_folder, ["--gold"]) if self.entry["gold"] else None


def describe(side: Side | None, otherwise: str) -> str:
    return f"{side.median:.0f} ({side.median / side.total:.1%})" if side else otherwise


def print_report(results: list[tuple[Library, Side | None, Side | None]]) -> None:
    print(f"| {TITLES.replace('|', ' | ')} |\n|{'---|' * len(TITLES.split('|'))}")
    ratios, depths = [], []
    for library, ours, gold in results:
        compared = ["", "", ""]
        if gold:
            # A library that got no suite stays in the table, as a loss.
            ratios.append(ours.median / gold.median if ours else 0)
            depths.append(len(ours.taken & gold.taken) / len(gold.taken) if ours else 0)
            compared = [f"{ratios[-1]:.2f}", "", f"{depths[-1]:.0%}"]
        if gold and ours and 1 < len(gold.branches) <= MOST_TRIALS_FOR_P:
            compared[1] = f"{mann_whitney_p(ours.branches, gold.branches):.3f}"
        cells = [library.name, "", describe(ours, "no suite"), describe(gold, "none"), *compared]
        if ours:
            made = library.generation()
            cells[1] = str(len(made["harnesses"]))
            cells += [str(len(ours.crashes)), library.reach()]
            cells += [f"{made['s']:.0f} s", f"{made['mb']} MB"]
        print(f"| {' | '.join(cells)} |")
    if ratios:
        print(f"\nmedian ratio {statistics.median(ratios):.2f} (target 1.5)")
        print(f"lowest ratio {min(ratios):.2f} (target 0.95)")
        print(f"median depth {statistics.median(depths):.0%} (target 90%)")
    for library, ours, _ in results:
        for crash in sorted(ours.crashes if ours else []):
            print(f"{library.name}: {crash}")
        if ours and library.entry["language"] == "c++":
            print(f"{library.name} from its headers alone: {library.from_headers_alone()}")


def read_options() -> argparse.Namespace:
    def path(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trees", type=path, help="a folder for the libraries' sources")
    parser.add_argument("names", nargs="*", help="libraries of the manifest; by default all")
    manifest = ROOT.parent / "shared/libraries/libraries.json"
    parser.add_argument("--manifest", type=path, default=manifest)
    parser.add_argument("--assay", type=path, default=ROOT / "build/bin/assay")
    parser.add_argument("--results", type=path, default=ROOT / "build/libraries")
    parser.add_argument("--quick", action="store_true", help="60 s batches and one trial of 20 s")
    parser.add_argument("--budget", type=int, help="seconds for each batch (290)")
    parser.add_argument("--seconds", type=int, help="of fuzzing a side in each trial (60)")
    parser.add_argument("--trials", type=int, help="(5)")
    options = parser.parse_intermixed_args()
    options.budget = options.budget or (60 if options.quick else 290)
    options.seconds = options.seconds or (20 if options.quick else 60)
    options.trials = options.trials or (1 if options.quick else 5)
    return options


def main() -> int:
    options = read_options()
    if not options.manifest.is_file():
        print(f"Skipped: there is no manifest at {options.manifest}. Name one with --manifest.")
        return 0
    entries = {entry["name"]: entry for entry in json.loads(options.manifest.read_text())}
    if unknown := set(options.names) - set(entries):
        print(f"{options.manifest} has no {', '.join(sorted(unknown))}.", file=sys.stderr)
        return 2
    build = hashlib.sha256(options.assay.read_bytes()).hexdigest()[:8]
    libraries = [Library(entries[name], options, build) for name in options.names or entries]

    # A batch has both cores to itself. A measurement takes one, and counts processor time.
    failed = False
    for library in libraries:
        try:
            library.generate()
        except StepFailed as failure:
            print(f"{library.name}: {failure}", file=sys.stderr)
            failed = True
    with ThreadPoolExecutor(2) as pool:
        sides = [(each, pool.submit(each.ours), pool.submit(each.gold)) for each in libraries]
        print_report([(each, ours.result(), gold.result()) for each, ours, gold in sides])
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except StepFailed as failure:
        sys.exit(str(failure))
