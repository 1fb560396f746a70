"""Deals, solves and simulates through the client that openapi-python-client generates."""

import io
import sys

from yoshis_cookie_client import Client
from yoshis_cookie_client.api.deals import get_board
from yoshis_cookie_client.api.plans import review, simulate, simulate_json, solve
from yoshis_cookie_client.api.runs import route
from yoshis_cookie_client.models import (
    Deal,
    Objective,
    Outcome,
    Problem,
    ProblemCode,
    Review,
    Route,
    SimulateBody,
    Solution,
    Standing,
    Verdict,
)
from yoshis_cookie_client.types import File

client = Client(base_url=sys.argv[1], raise_on_unexpected_status=True)

deal = get_board.sync(1, client=client)
assert isinstance(deal, Deal)
assert (deal.board, deal.cursor.row) == ("FCFC/CFCF/FCFC/CFCF", 1)

solution = solve.sync(client=client, state=deal.state, objective=Objective.SHIFTS)
assert isinstance(solution, Solution)
assert (solution.verdict, solution.shifts) == (Verdict.OPTIMAL, 2)

outcome = simulate.sync(client=client, state=deal.state, plan=solution.plan)
assert isinstance(outcome, Outcome)
assert (outcome.outcome, outcome.frames) == (Standing.CLEARED, solution.frames)
assert isinstance(outcome.next_, Deal)

request = SimulateBody(board=deal.board.split("/"), plan=solution.plan.split())
bare = simulate_json.sync(client=client, body=request)
assert isinstance(bare, Outcome)
assert (bare.frames, bare.next_) == (solution.frames, None)

run = route.sync(client=client, menu_count=1)
assert isinstance(run, Route)
assert run.stages[1].board == outcome.next_.board

movie = File(io.BytesIO(b"|0|R......A|||\n"))
reviewed = review.sync(client=client, menu_count=1, body=movie)
assert isinstance(reviewed, Review)
assert reviewed.plan == "R1"

refusal = solve.sync(client=client, board="HF/F")
assert isinstance(refusal, Problem)
assert (refusal.code, refusal.parameter) == (ProblemCode.INVALID_PARAMETER, "board")

print(f"openapi-python-client cleared {deal.board} with {solution.plan}")
