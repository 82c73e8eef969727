"""The command's JSON is what docs/output.schema.json says, and has no field that the schema lacks."""

import json
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator

from games import ROOT

SCHEMA = (ROOT / "docs/output.schema.json").read_text("utf-8")
GAMES = ["three-heaps", "exam", "exam-no-repeat", "fibonacci-nim", "words", "fifteen", "merging", "coins-in-a-row"]
NIM = str(ROOT / "tests/cases/judge-nim.game")
RUNS = [
    *([command, game] for command in ["solve", "check", "table", "explain"] for game in GAMES),
    ["solve", "prohibitions", "--set", "N=9", "--all-moves", "--stats"],
    ["solve", "wythoff", "--summary"],
    ["solve", "--start", "1", "--moves", "+1", "--max-time", "0.05"],
    ["table", "wythoff"],
    ["explain", "prohibitions", "--start", "7", "--depth", "2"],
    ["explain", "noughts-and-crosses", "--depth", "2"],
    ["grundy", "kayles", "--upto", "200"],
    ["grundy", "--moves", "-k*k for k in 1..heap", "--summary"],
    ["value", "three-heaps"],
    ["value", "three-heaps", "--stuck", "wins"],
    ["value", "--of", "{2|-1/2} + ^*"],
    ["formula", "--start", "5", "--moves", "-1, -2"],
    ["formula", "--start", "5", "--moves", "-1, -2", "--claim", "heap % 4 = 0"],
    ["variants", "exam-variants", "--vary", "N in 70..80", "--count", "2", "--solutions"],
    ["stress", NIM, "--runs", "1", "--", sys.executable, "-c", "print('first')"],
    ["stress", NIM, "--", sys.executable, "-c", "print('second')"],
    ["stress", NIM, "--", sys.executable, "-c", "raise SystemExit(1)"],
]


def closed(part):
    return {**part, "additionalProperties": False} if "required" in part else part


@pytest.mark.parametrize("arguments", RUNS, ids=lambda arguments: " ".join(arguments)[-40:])
def test_output_fits_the_schema(arguments):
    command, *rest = arguments
    run = subprocess.run([sys.executable, "-m", "lastmove", command, "--json", *rest], capture_output=True)
    assert run.stdout, run.stderr
    definitions = json.loads(SCHEMA, object_hook=closed)["$defs"]
    Draft202012Validator({"$defs": definitions, "$ref": f"#/$defs/{command}"}).validate(json.loads(run.stdout))


def test_each_command_of_the_schema_is_run():
    schema = json.loads(SCHEMA)
    Draft202012Validator.check_schema(schema)
    assert {choice["$ref"] for choice in schema["anyOf"]} == {f"#/$defs/{run[0]}" for run in RUNS}
