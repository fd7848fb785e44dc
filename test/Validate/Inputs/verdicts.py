"""verdicts.py REPORT VERDICT...: the tests with each, and how many are verified."""

import json
import sys

with open(sys.argv[1]) as report:
    tests = json.load(report)["tests"]
for verdict in sys.argv[2:]:
    print(verdict + ":", *(t["name"] for t in tests if t["verdict"] == verdict))
print("verified:", sum(t["verdict"] == "verified" for t in tests))
