// What every kernel begins with. The program defines GROUP_SIZE and ESTIMATE_ERROR before it.

layout(local_size_x = GROUP_SIZE) in;

// A dispatch does the items from `first_item` up to `end_item`, one to an invocation.
uniform uint first_item;
uniform uint end_item;

struct Agent {
    vec2 position;
    vec2 velocity;
    vec2 heading;
    uint id;
    uint wander_angle;  // in 65,536ths of a turn
};

// All that is read back in an ordinary tick.
layout(std430) buffer Summary {
    uint needs_cpu;  // 1 if some vehicle met a case that only the CPU is exact for
    uint fullest_cell;
    uint sampled;
    uint candidates_left_after;  // so many of some agent's are done, and it has more
    Agent leader;
} summary;

bool needs_cpu = false;

void run(uint item);

void main() {
    uint item = first_item + gl_GlobalInvocationID.x;
    if (item < end_item) run(item);
    if (needs_cpu) summary.needs_cpu = 1u;
}
