"""Holds the vectors of these definitions against ONNX's shape inference.

Usage: python compare.py [COMMAND…], where COMMAND runs optable, such as `node dist/cli.cjs`.
The status is 1 if they disagree in a way that known.toml doesn't list.
"""

import json
import re
import subprocess
import sys
import tomllib
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any, NamedTuple

from inference import Json, infer

DEFINITIONS = Path(__file__).resolve().parent.parent
KNOWN = Path(__file__).with_name("known.toml")


class Disagreement(NamedTuple):
    kind: str
    op: str
    text: str


class Known(NamedTuple):
    kind: str
    op: str
    pattern: str


def read_vectors() -> list[Json]:
    command = (sys.argv[1:] or ["optable"]) + ["vectors", str(DEFINITIONS)]
    text = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return [json.loads(line) for line in text.splitlines()]


def ask_onnx(vectors: list[Json]) -> list[Json]:
    """Inference runs in another process, since a bad call can kill it. Halving the calls then finds the bad one."""
    try:
        with ProcessPoolExecutor(1) as worker:
            return list(worker.map(infer, vectors, chunksize=500))
    except BrokenProcessPool:
        half = len(vectors) // 2
        return [*ask_onnx(vectors[:half]), *ask_onnx(vectors[half:])] if half else [{"crashed": True}]


def show(value: Any) -> str:
    """A value as a call of `optable infer` writes it, with `?` for what ONNX leaves open."""
    if value is None:
        return "?"
    if isinstance(value, list):
        return f"[{','.join(map(show, value))}]"
    if not isinstance(value, dict):
        return json.dumps(value)
    if "min" in value:
        return f"{value['min']}..{value['max']}"
    elements = f"={show(value['value'])}" if "value" in value else ""
    return f"{value['dataType'] or '?'}{show(value['shape'])}{elements}"


def dimension_agrees(ours: int | Json, theirs: int | None) -> bool:
    if theirs is None:
        return True
    return ours["min"] <= theirs <= ours["max"] if isinstance(ours, dict) else ours == theirs


def output_agrees(ours: Json, theirs: Json) -> bool:
    if theirs["dataType"] not in (None, ours["dataType"]):
        return False
    if theirs["shape"] is None:
        return True
    return len(ours["shape"]) == len(theirs["shape"]) and all(map(dimension_agrees, ours["shape"], theirs["shape"]))


def compare(vector: Json, theirs: Json) -> Disagreement | None:
    if "crashed" in theirs:
        kind, detail = "crashes", "ONNX's process dies"
    elif "reason" in vector and "rejected" in theirs:
        return None
    elif "reason" in vector:
        kind, detail = "accepts", vector["reason"]
    elif "rejected" in theirs:
        kind, detail = "rejects", theirs["rejected"]
    elif all(map(output_agrees, vector["expect"], theirs["outputs"])):
        return None
    else:
        kind, detail = "differs", f"{show(vector['expect'])}, but ONNX gives {show(theirs['outputs'])}"
    arguments = ", ".join(f"{name}={show(value)}" for name, value in vector["args"].items())
    return Disagreement(kind, vector["op"], f"{vector['op']}({arguments}): {detail}")


def read_known() -> list[Known]:
    faults = tomllib.loads(KNOWN.read_text(encoding="utf-8"))["fault"]
    return [
        Known(fault["kind"], op, pattern)
        for fault in faults
        for op, patterns in fault["operators"].items()
        for pattern in patterns
    ]


def covers(known: Known, found: Disagreement) -> bool:
    return (known.kind, known.op) == (found.kind, found.op) and re.search(known.pattern, found.text) is not None


def main() -> int:
    vectors = read_vectors()
    results = [compare(*call) for call in zip(vectors, ask_onnx(vectors), strict=True)]
    found = [result for result in results if result is not None]

    known = read_known()
    unlisted = [result for result in found if not any(covers(entry, result) for entry in known)]
    for entry in known:
        # Not a failure: which calls the vectors hold changes with the solver.
        if not any(covers(entry, result) for result in found):
            print(f"listed, but not seen: {entry.kind} {entry.op}: {entry.pattern}")
    for result in unlisted:
        print(f"{result.kind} {result.text}")

    print(f"{len(vectors)} calls, of which ONNX agrees on {len(vectors) - len(found)}")
    for kind, count in sorted(Counter(result.kind for result in found).items()):
        print(f"  {kind}: {count}")
    if unlisted:
        print(f"{len(unlisted)} disagreements are new. Mend the definition or, if ONNX is at fault, add to {KNOWN}.")
    return 1 if unlisted else 0


if __name__ == "__main__":
    sys.exit(main())
