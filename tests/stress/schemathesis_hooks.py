"""Points generated requests at things that exist, so that they get past 401 and 404."""

import json
import os
import random
import uuid

import schemathesis

REAL = json.loads(os.environ["GRIDHALL_REAL"])
# The rest keep what was generated, to try the lookups themselves.
SHARE_REDIRECTED = 0.85


@schemathesis.hook
def before_call(ctx, case, kwargs):
    if random.random() > SHARE_REDIRECTED:
        return
    game = random.choice(REAL["games"])
    real = {"id": game["id"], "hash": REAL["hash"], "player": REAL["player"]}
    for name in case.path_parameters or {}:
        case.path_parameters[name] = real[name]
    if not isinstance(case.body, dict):
        return
    if isinstance(case.body.get("kind"), str):
        case.body["kind"] = game["kind"]
    if isinstance(case.body.get("base"), int):
        case.body.update(base=game["opId"], key=uuid.uuid4().hex)
    if isinstance(case.body.get("player"), str):
        case.body["player"] = REAL["player"]
