"""Checks that the client which openapi-python-client generates from openapi.yaml is usable.

This program solves each puzzle, and then tests COMMAND as a program for 21609. .ci/steps/clients.sh compares what it prints.

usage: client.py URL COMMAND...
"""

import os
import subprocess
import sys
from zipfile import ZipFile

from gridjudge_client import AuthenticatedClient, models
from gridjudge_client.api.harmony import solve_harmony
from gridjudge_client.api.tag16932 import solve_16932
from gridjudge_client.api.tag21609 import export_21609, solve_21609, test_21609
from gridjudge_client.types import File

url, *command = sys.argv[1:]
client = AuthenticatedClient(url, os.environ["GRIDJUDGE_TOKEN"], raise_on_unexpected_status=True)


def run(case: models.Offer) -> models.Run:
    done = subprocess.run(command, input=case.input_, capture_output=True, text=True, check=False)
    if done.returncode:
        return models.Run(case.id, verdict=models.RunVerdict.RTE)
    return models.Run(case.id, output=done.stdout)


def test(body: models.Test21609Body) -> models.TestReply:
    reply = test_21609.sync(client=client, body=body)
    assert isinstance(reply, models.TestReply), reply
    return reply


# A default in the body's schema would be sent, and would win over the query's `trace`.
shark = solve_21609.sync(client=client, body=models.Solve21609JsonBodyType0(grid=[[1, 1], [2, 0]]), trace=True)
assert isinstance(shark, models.SharkAnswer) and isinstance(shark.trace, models.SharkTrace), shark
print(shark.trace.rounds[0].group.size, shark.trace.rounds[0].decided_by)

harmony = solve_harmony.sync(client=client, body=[[1, 1, 1], [1, 2, 1], [1, 1, 1]], trace=True)
assert isinstance(harmony, models.HarmonyAnswer) and isinstance(harmony.trace, models.HarmonyTrace), harmony
print(harmony.trace.rounds[0].pairs[0].sides)

shape = solve_16932.sync(client=client, body=[[1, 0], [0, 1]], trace=True)
assert isinstance(shape, models.ShapeAnswer) and isinstance(shape.trace, models.ShapeTrace), shape
print(*(joined.size for joined in shape.trace.rounds[0].joins))

problem = solve_16932.sync(client=client, body=[[1, 0], [1]])
assert isinstance(problem, models.Problem), problem
print(problem.code)

archive = export_21609.sync(client=client)
assert isinstance(archive, File), archive
print(ZipFile(archive.payload).namelist()[0])

reply = test(models.Test21609Body(seed=1))
while reply.report is None:
    reply = test(models.Test21609Body(state=reply.state, runs=[run(case) for case in reply.next_]))
print(reply.report.verdict, *(each.mistake for each in reply.report.diagnosis))
