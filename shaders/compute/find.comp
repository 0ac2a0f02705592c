// Finds one agent by its id, and if the agents are sorted, the slots that it looks at.

#include "candidates.glsl"

uniform uint wanted_id;

layout(std430) writeonly buffer Found {
    Agent agent;
    uvec2 runs[6];
    uint first;
    uint stride;
} found;

void run(uint slot) {
    Agent agent = agent_at(slot);
    if (agent.id != wanted_id) return;
    found.agent = agent;
    if (!is_sorted) return;
    Candidates candidates = candidates_of(slot, agent.position);
    for (uint index = 0u; index < run_count(candidates.region); index++) {
        found.runs[index] = run_of(candidates.region, index);
    }
    found.first = candidates.first;
    found.stride = candidates.stride;
}
