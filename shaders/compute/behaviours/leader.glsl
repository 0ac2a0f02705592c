// Leader following: vehicle 0 leads, and the others follow in a line by id.

#include "context.glsl"

const uint CHAIN = 0u, SCALED = 1u, COLUMN = 2u;
const float CATCH_UP_SECONDS = 0.3;

struct Leader {
    uint rule;
    float scale;
};

struct Column {
    uint files;
    float gap;
    float max_force;
    float leader_speed;
    vec2 leader_steer;  // the CPU works out this one vehicle's
};

uniform Leader leader;
uniform Column column;

// By id, the chain's points, or each vehicle's position and then its velocity. For a column, the
// middle of each rank and then the way that it is moving.
layout(std430) readonly buffer Places { vec2 places[]; };

// Where a vehicle arrives, under the chain and the scaled rules.
vec2 place_in_line(Agent vehicle) {
    if (leader.rule == CHAIN) {
        return vehicle.id == 0u ? target_of(vehicle) : checked(places[vehicle.id]);
    }
    return mul(vehicle.id == 0u ? target_of(vehicle) : places[2u * (vehicle.id - 1u)], leader.scale);
}

vec2 column_steer(Agent vehicle) {
    if (vehicle.id == 0u) return column.leader_steer;
    uint rank = (vehicle.id - 1u) / column.files, file = (vehicle.id - 1u) % column.files;
    vec2 middle = checked(places[2u * rank]), way = checked(places[2u * rank + 1u]);
    // In quarters of a file, which is exact.
    int quarters = 4 * int(file) - 2 * int(column.files - 1u) + 2 * int(rank % 2u) - 1;
    float across = float(quarters) * 0.25;
    float taper = min(add(0.8, div(mul(0.2, float(rank)), float(column.files))), 1.0);
    vec2 place = add(middle, mul(mul(mul(perp(way), across), taper), column.gap));

    vec2 gap = offset_to(vehicle.position, place);
    float max_closing = root(mul(column.max_force, length_of(gap)));
    vec2 closing = clamp_length(div(gap, CATCH_UP_SECONDS), max_closing);
    vec2 desired = add(mul(way, column.leader_speed), closing);
    return steer_for(vehicle, clamp_length(desired, motor.max_speed), motor);
}
