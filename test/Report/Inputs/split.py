"""Splits results into a results folder: split.py FILE FOLDER."""

import json
import pathlib
import sys

results = json.loads(pathlib.Path(sys.argv[1]).read_text())
folder = pathlib.Path(sys.argv[2], "jobs")
folder.mkdir(parents=True)
for number, job in enumerate(reversed(results["jobs"])):
    (folder / f"{number}.json").write_text(json.dumps(results | {"jobs": [job]}))
