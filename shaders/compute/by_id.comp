// Copies the flock in the order of its ids.

#include "records.glsl"

layout(std430) writeonly buffer ById { uvec4 by_id[]; };

void run(uint index) {
    uvec4 rest = agents[agent_count + index];
    by_id[rest.z] = agents[index];
    by_id[agent_count + rest.z] = rest;
}
