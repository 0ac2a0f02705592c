// What every kernel includes. The program defines GROUP_SIZE, ESTIMATE_ERROR and FMA_IS_FUSED.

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
    uint sampled;
    // How crowded the flock was, by which the next tick's work is sized.
    uint fullest_cell;
    uint most_candidates;
    uint most_searched;
    uint polled_pairs;  // of one agent in each POLLING_STRIDE
    Agent leader;
} summary;

const uint POLLING_STRIDE = 256u;

bool needs_cpu = false;

void run(uint item);

void main() {
    uint item = first_item + gl_GlobalInvocationID.x;
    if (item < end_item) run(item);
    if (needs_cpu) summary.needs_cpu = 1u;
}
