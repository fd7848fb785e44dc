"""Usage: validate.py SCHEMA SNAPSHOT. Fails unless the snapshot conforms."""

import json
import sys
from pathlib import Path

import jsonschema

schema, snapshot = (json.loads(Path(name).read_bytes()) for name in sys.argv[1:])
jsonschema.validate(snapshot, schema)
