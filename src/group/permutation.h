/* A permutation is its list of images: what is in slot a goes to slot images[a]. Products read left
 * to right. Several permutations of one degree lie end to end in one array. */
#ifndef GODNUM_GROUP_PERMUTATION_H
#define GODNUM_GROUP_PERMUTATION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef uint16_t point;

enum {
    MAX_POINTS = 65535,
    NO_POINT = 65535,
};

static inline void permutation_identity(point *result, size_t degree)
{
    for (size_t slot = 0; slot < degree; slot++)
        result[slot] = (point)slot;
}

static inline void permutation_copy(point *result, const point *images, size_t degree)
{
    memcpy(result, images, degree * sizeof *result);
}

/* `first`, then `second`. The result may replace `first`, which may be any list of points. */
static inline void permutation_multiply(point *result, const point *first, const point *second,
                                        size_t count)
{
#pragma GCC unroll 4
    for (size_t slot = 0; slot < count; slot++)
        result[slot] = second[first[slot]];
}

static inline void permutation_invert(point *restrict result, const point *images, size_t degree)
{
    for (size_t slot = 0; slot < degree; slot++)
        result[images[slot]] = (point)slot;
}

/* Carries the contents of the slots along a permutation. */
static inline void permutation_apply(point *restrict after, const point *before,
                                     const point *images, size_t degree)
{
    for (size_t slot = 0; slot < degree; slot++)
        after[images[slot]] = before[slot];
}

/* by^-1 images by: the same motion, with the slots renamed by `by`. */
static inline void permutation_conjugate(point *restrict result, const point *images,
                                         const point *by, size_t degree)
{
    for (size_t slot = 0; slot < degree; slot++)
        result[by[slot]] = by[images[slot]];
}

static inline bool permutation_equal(const point *left, const point *right, size_t degree)
{
    return memcmp(left, right, degree * sizeof *left) == 0;
}

static inline bool permutation_is_identity(const point *images, size_t degree)
{
    for (size_t slot = 0; slot < degree; slot++)
        if (images[slot] != slot)
            return false;
    return true;
}

#endif
