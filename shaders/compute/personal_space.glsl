// Shifts a vehicle away from those too near, as in src/ai/behaviours/personal_space.rs.

#include "agent.glsl"
#include "grid.glsl"

uniform float personal_space;  // 0 turns it off
uniform float contact_reach;
uniform uint max_contacts;
// The dispatch is sized for this many. If one needs more, the host does the tick again.
uniform uint max_searched;

// The cells that hold the coordinates within `radius` of `centre`.
uvec4 cells_within(Axis axis, float centre, float radius) {
    radius = add(mul(radius, 1.00001), mul(add(abs(axis.low), axis.size), 2e-6));
    float low = sub(centre, radius), high = add(centre, radius), top = add(axis.low, axis.size);
    if (edges != WRAP || (low < axis.low) == (high > top)) {
        return uvec4(cell_on(axis, low), cell_on(axis, high) + 1u, 0u, 0u);
    }
    uint first_end = cell_on(axis, low < axis.low ? high : sub(high, axis.size)) + 1u;
    uint second_start = cell_on(axis, low < axis.low ? add(low, axis.size) : low);
    if (first_end > second_start) return uvec4(0u, axis.cells, 0u, 0u);
    return uvec4(0u, first_end, second_start, cell_on(axis, top) + 1u);
}

vec2 plus_shift(vec2 shift, Agent vehicle, uint other) {
    vec2 away = offset_to(motions[other].xy, vehicle.position);
    away = add(away, mul(sub(vehicle.velocity, motions[other].zw), dt));
    float gap = length_of(away);
    if (gap < min(SAME_POINT, personal_space)) {
        vec2 way = unit(sub(fallback_direction(vehicle), fallback_direction(agent_at(other))));
        return add(shift, mul(mul(way, personal_space), 0.5));
    }
    if (gap >= personal_space) return shift;
    return add(shift, mul(away, div(mul(sub(personal_space, gap), 0.5), gap)));
}

// `vehicle` is as it was, and has moved to `moved`. `searched` is how many it looked at, or if it was
// cut short, the most that it could have to.
vec2 personal_space_shift(Agent vehicle, uint slot, vec2 moved, out uint searched) {
    vec2 centre = wrapped(moved), shift = ZERO;
    Region region = Region(
        cells_within(columns, centre.x, contact_reach), cells_within(rows, centre.y, contact_reach));
    float reach_squared = mul(contact_reach, contact_reach);
    uint contacts = 0u;
    searched = 0u;
    for (uint index = 0u; index < run_count(region); index++) {
        uvec2 slots = run_of(region, index);
        for (; slots.x < slots.y && contacts < max_contacts && searched < max_searched; slots.x++) {
            searched++;
            if (length_squared(offset_to(centre, motions[slots.x].xy)) < reach_squared) {
                contacts++;
                if (slots.x != slot) shift = plus_shift(shift, vehicle, slots.x);
            }
        }
    }
    if (searched == max_searched && contacts < max_contacts) searched = slot_count(region);
    return limit(in_range(shift), mul(personal_space, 0.5));
}
