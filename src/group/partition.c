#include "group/partition.h"

static point find_root(point *parts, point member)
{
    while (parts[member] != member)
        member = parts[member] = parts[parts[member]];
    return member;
}

/* Returns the root that ceased to be one, or NO_POINT if the two already shared a part. */
static point unite(point *parts, point left, point right)
{
    left = find_root(parts, left);
    right = find_root(parts, right);
    if (left == right)
        return NO_POINT;
    const point larger = left < right ? right : left;
    parts[larger] = left < right ? left : right;
    return larger;
}

/* A parent is always less than its child, so one pass upwards is enough. */
static void flatten(point *parts, uint32_t degree)
{
    for (uint32_t member = 0; member < degree; member++)
        parts[member] = parts[parts[member]];
}

void partition_join_cycles(point *parts, const point *images, uint32_t degree)
{
    for (uint32_t member = 0; member < degree; member++)
        (void)unite(parts, (point)member, images[member]);
    flatten(parts, degree);
}

void partition_into_orbits(point *parts, struct permutations generators)
{
    permutation_identity(parts, generators.degree);
    for (uint32_t index = 0; index < generators.count; index++)
        partition_join_cycles(parts, permutations_at(generators, index), generators.degree);
}

void partition_into_blocks(point *parts, struct permutations generators, point left, point right,
                           point *queue)
{
    permutation_identity(parts, generators.degree);
    queue[0] = unite(parts, left, right);
    for (uint32_t head = 0, tail = queue[0] != NO_POINT; head < tail; head++) {
        const point root = find_root(parts, queue[head]);
        for (uint32_t index = 0; index < generators.count; index++) {
            const point *images = permutations_at(generators, index);
            const point merged = unite(parts, images[queue[head]], images[root]);
            if (merged != NO_POINT)
                queue[tail++] = merged;
        }
    }
    flatten(parts, generators.degree);
}

uint32_t partition_members(point *members, const point *parts, point part, uint32_t degree)
{
    uint32_t count = 0;
    for (uint32_t member = part; member < degree; member++)
        if (parts[member] == part)
            members[count++] = (point)member;
    return count;
}
