"""Reads every kind of start, and the other main replies, through openapi-generator's Python client."""

import sys

from openapi_client import (
    ApiClient,
    Configuration,
    DealsApi,
    PlansApi,
    RunsApi,
    SimulateBody,
    SimulateBodyPlan,
)

client = ApiClient(Configuration(host=sys.argv[1]))
deals, plans, runs = DealsApi(client), PlansApi(client), RunsApi(client)

begun = plans.simulate_json(SimulateBody(menu_count=1, plan=SimulateBodyPlan(["R0"])))
assert (begun.start.menu_count, begun.shifts) == (1, 1)

rest = plans.solve(state=begun.state)
assert (rest.plan, rest.start.live.timers.row) == ("R2", 222)

bare = plans.solve(board="HF/FF")
assert (bare.verdict, bare.plan, bare.start.round) == ("impossible", None, None)

route = runs.route(state=begun.state, between=10)
first, second = route.stages[:2]
assert second.elapsed == first.frames + 10 + second.frames

pattern = deals.list_patterns(round=1, stage=2).patterns[0]
assert deals.get_pattern(pattern.id).alternatives[0].plan == pattern.fewest_shifts.plan

print(f"openapi-generator's Python client finished the stage with {rest.plan}")
