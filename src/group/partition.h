/* Partitions of the points that a group keeps: its orbits, and its systems of blocks. A partition
 * names each point's part by the part's least point. */
#ifndef GODNUM_GROUP_PARTITION_H
#define GODNUM_GROUP_PARTITION_H

#include "group/permutation.h"

/* Permutations that lie end to end. */
struct permutations {
    const point *images;
    uint32_t count;
    uint32_t degree;
};

static inline const point *permutations_at(struct permutations list, uint32_t index)
{
    return list.images + (size_t)index * list.degree;
}

/* Starts from permutation_identity. Merges the parts that `images` connects. */
void partition_join_cycles(point *parts, const point *images, uint32_t degree);

void partition_into_orbits(point *parts, struct permutations generators);

/* The finest partition that the generators keep in which `left` and `right` share a part
 * (Atkinson, 1975). `queue` is room for a permutation. */
void partition_into_blocks(point *parts, struct permutations generators, point left, point right,
                           point *queue);

/* Lists the points of one part in order, and returns how many there are. */
uint32_t partition_members(point *members, const point *parts, point part, uint32_t degree);

#endif
