/* Deals virtual processors to the ranks: in one block each, or round and round in blocks of a fixed size. */
#include "rw_distribution.h"

rw_mapping rw_blocks(void) {
    return rw_cyclic(0);
}

rw_mapping rw_cyclic(int32_t block_size) {
    return (rw_mapping){block_size, 0, "", ""};
}

rw_mapping rw_balanced(rw_mapping mapping, int32_t power) {
    mapping.growth = power;
    return mapping;
}

rw_mapping rw_grid(rw_mapping mapping, const char *extents) {
    mapping.grid = extents;
    return mapping;
}

rw_mapping rw_weighted(rw_mapping mapping, const char *shares) {
    mapping.weights = shares;
    return mapping;
}

/* The next of a list of numbers, or 1 past its end. */
static int64_t next_or_one(const char **text) {
    char *end = NULL;
    int64_t number = **text ? strtoll(*text, &end, 10) : 1;
    *text = end ? end : *text;
    return number;
}

static void choose_grid(rw_template *self) {
    const char *grid = self->mapping.grid;
    int given = 0;
    double product = 1;
    for (; *grid && given < self->dimensions; given++) {
        self->axes[given].places = (int) next_or_one(&grid);
        product *= self->axes[given].places;
    }
    if (!*grid && given == self->dimensions && product == rw_ranks) {
        return;
    }
    for (int d = 0, left = rw_ranks; d < self->dimensions; d++) {
        int side = d == self->dimensions - 1 ? left : 1;
        while (left % side != 0 || pow(side, self->dimensions - d) < left) {
            side++;
        }
        self->axes[d].places = side;
        left /= side;
    }
}

int rw_place_of_rank(const rw_template *self, int dimension, int rank) {
    return rank / self->axes[dimension].stride % self->axes[dimension].places;
}

/* The weight of the places before one. */
static int64_t weight_before(const rw_template *self, int dimension, int place) {
    const char *weights = self->mapping.weights;
    if (!*weights) {
        return (int64_t) place * (rw_ranks / self->axes[dimension].places);
    }
    int64_t total = 0;
    for (int rank = 0; rank < rw_ranks; rank++) {
        int64_t weight = next_or_one(&weights);
        total += rw_place_of_rank(self, dimension, rank) < place ? weight : 0;
    }
    return total;
}

/* Sets the digits, of 16 bits and the least first, to base^power * factor. */
static void multiply_out(uint64_t *digits, int count, int64_t base, int power, int64_t factor) {
    memset(digits, 0, count * sizeof *digits);
    digits[0] = 1;
    for (int times = 0; times <= power; times++) {
        uint64_t carry = 0;
        for (int k = 0; k < count; k++) {
            carry += digits[k] * (uint64_t) (times < power ? base : factor);
            digits[k] = carry & 0xFFFF;
            carry >>= 16;
        }
    }
}

/* The shortest stretch at the light end of the range that holds part / whole of the work. */
static int64_t root(int64_t part, int64_t whole, int64_t length, int power) {
    int count = 3 * (power + 1);
    uint64_t wanted[count], held[count];
    multiply_out(wanted, count, length, power, part);
    int64_t estimate = (int64_t) (length * pow((double) part / whole, 1.0 / power));
    for (int64_t stretch = rw_max_long(0, estimate - 2);; stretch++) {
        multiply_out(held, count, stretch, power, whole);
        int k = count - 1;
        while (k > 0 && held[k] == wanted[k]) {
            k--;
        }
        if (held[k] >= wanted[k]) {
            return stretch;
        }
    }
}

/* Where a place's block starts. That of the place after the last is where the range ends. */
static int64_t start_of(const rw_template *self, int dimension, int place) {
    const rw_axis *axis = &self->axes[dimension];
    int64_t length = rw_max_long(0, axis->high - axis->low + 1);
    if (axis->is_even) {
        return axis->low + rw_min_long(length, place * ((length + axis->places - 1) / axis->places));
    }
    int64_t before = weight_before(self, dimension, place), total = weight_before(self, dimension, axis->places);
    int growth = self->mapping.growth;
    return growth >= 0 ? axis->low + root(before, total, length, 1 + growth)
                       : axis->low + length - root(total - before, total, length, 1 - growth);
}

int rw_place_of(const rw_template *self, int dimension, int64_t processor) {
    const rw_axis *axis = &self->axes[dimension];
    if (self->mapping.cycle_block > 0) {
        return (int) rw_floor_mod_long(rw_floor_divide_long(processor - axis->low, self->mapping.cycle_block),
                                       axis->places);
    }
    int64_t nearest = rw_max_long(axis->low, rw_min_long(axis->high, processor));
    int place = 0, beyond = axis->low <= axis->high ? axis->places : 1;
    while (beyond - place > 1) {
        int middle = (place + beyond) / 2;
        if (start_of(self, dimension, middle) <= nearest) {
            place = middle;
        } else {
            beyond = middle;
        }
    }
    return place;
}

rw_template rw_over(rw_mapping mapping, rw_list ends) {
    if (ends.size > 2 * RW_MOST_AXES) {
        rw_fault(NULL, "a grid has at most %d dimensions in C: choose a C with fewer rows", RW_MOST_AXES);
    }
    rw_template self = {.mapping = mapping, .dimensions = (int) ends.size / 2};
    choose_grid(&self);
    for (int d = 0, stride = rw_ranks; d < self.dimensions; d++) {
        rw_axis *axis = &self.axes[d];
        axis->low = ends.at[2 * d];
        axis->high = ends.at[2 * d + 1];
        axis->stride = stride /= axis->places;
        axis->is_even = mapping.growth == 0;
        for (int place = 2; *mapping.weights && place <= axis->places; place++) {
            axis->is_even &= weight_before(&self, d, place) == place * weight_before(&self, d, 1);
        }
        axis->low_place = rw_place_of(&self, d, axis->low);
        axis->high_place = rw_place_of(&self, d, axis->high);
    }
    return rw_covering(self, ends);
}

rw_template rw_covering(rw_template whole, rw_list ends) {
    for (int d = 0; d < whole.dimensions; d++) {
        whole.axes[d].covered_low = ends.at[2 * d];
        whole.axes[d].covered_high = ends.at[2 * d + 1];
    }
    return whole;
}

int64_t rw_round_of(const rw_template *self, int dimension, int64_t processor) {
    int64_t period = (int64_t) self->mapping.cycle_block * self->axes[dimension].places;
    return period > 0 ? rw_floor_divide_long(processor - self->axes[dimension].low, period) : 0;
}

int64_t rw_block_first(const rw_template *self, int dimension, int place, int64_t round) {
    const rw_axis *axis = &self->axes[dimension];
    if (self->mapping.cycle_block > 0) {
        return axis->low + (round * axis->places + place) * self->mapping.cycle_block;
    }
    return place == axis->low_place ? -RW_FAR : start_of(self, dimension, place);
}

int64_t rw_block_last(const rw_template *self, int dimension, int place, int64_t round) {
    if (self->mapping.cycle_block > 0) {
        return rw_block_first(self, dimension, place, round) + self->mapping.cycle_block - 1;
    }
    return place == self->axes[dimension].high_place ? RW_FAR : start_of(self, dimension, place + 1) - 1;
}

int64_t rw_covered_first(const rw_template *self, int dimension, int rank, int64_t round) {
    int place = rw_place_of_rank(self, dimension, rank);
    return rw_max_long(self->axes[dimension].covered_low, rw_block_first(self, dimension, place, round));
}

int64_t rw_covered_last(const rw_template *self, int dimension, int rank, int64_t round) {
    int place = rw_place_of_rank(self, dimension, rank);
    return rw_min_long(self->axes[dimension].covered_high, rw_block_last(self, dimension, place, round));
}

static int32_t narrow(int64_t processor) {
    if (processor != (int32_t) processor) {
        rw_fault("ropewalk",
                 "C\302\267i reaches %lld, which is more than an integer holds: choose a C with smaller entries",
                 (long long) processor);
    }
    return (int32_t) processor;
}

int32_t rw_first_in(const rw_template *self, int dimension, int32_t round) {
    int64_t first = rw_covered_first(self, dimension, rw_rank, round);
    return first > rw_covered_last(self, dimension, rw_rank, round) ? 1 : narrow(first);
}

int32_t rw_last_in(const rw_template *self, int dimension, int32_t round) {
    int64_t last = rw_covered_last(self, dimension, rw_rank, round);
    return rw_covered_first(self, dimension, rw_rank, round) > last ? 0 : narrow(last);
}

int32_t rw_first(const rw_template *self, int dimension) {
    return rw_first_in(self, dimension, 0);
}

int32_t rw_last(const rw_template *self, int dimension) {
    return rw_last_in(self, dimension, 0);
}

int32_t rw_first_round(const rw_template *self, int dimension) {
    return narrow(rw_round_of(self, dimension, self->axes[dimension].covered_low));
}

int32_t rw_last_round(const rw_template *self, int dimension) {
    return narrow(rw_round_of(self, dimension, self->axes[dimension].covered_high));
}
