"""Prints the steps and the verdicts of each job in a JSON report."""

import json
import sys

with open(sys.argv[1], encoding="utf-8") as report:
    jobs = json.load(report)["jobs"]
for job in jobs:
    name = f"{job['program']} {job['tool']}"
    for step in job["steps"]:
        lines = f" {step['lines']}" if "lines" in step else ""
        detail = step.get("detail", "").replace("\n", " | ")
        print(f"{name} {step['stage']} {step['outcome']}{lines}: {detail}")
    verdicts = " ".join(loop["verdict"] for loop in job.get("loops", []))
    print(f"{name} loops [{verdicts}]", "timed" if "seconds" in job else "untimed")
