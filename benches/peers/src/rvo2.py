"""Steps RVO2 for orca.rs. Only its own step is timed, and none of the Python."""

import json
import math
import sys
import time

import pyrvo

with open(sys.argv[1]) as job:
    settings, ticks, boids = json.load(job)
simulator, max_speed = pyrvo.RVOSimulator(*settings), settings[-1]
for position, velocity in boids:
    simulator.set_agent_velocity(simulator.add_agent(position), velocity)

seconds = 0
for _ in range(ticks):
    for index in range(len(boids)):
        at = simulator.get_agent_position(index)
        scale = -max_speed / math.hypot(at.x, at.y)
        simulator.set_agent_pref_velocity(index, (at.x * scale, at.y * scale))
    began = time.perf_counter()
    simulator.do_step()
    seconds += time.perf_counter() - began

velocities = map(simulator.get_agent_velocity, range(len(boids)))
json.dump([seconds, [[velocity.x, velocity.y] for velocity in velocities]], sys.stdout)
