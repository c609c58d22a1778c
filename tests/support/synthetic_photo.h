/* Renders a vector maze with the defects of a photograph, and encodes images as files. */
#pragma once

#include "vector_maze.h"

struct synthetic_photo {
    struct text_buffer file;
    double scale;         /* pixels per cell */
    double angle;         /* the rotation angle in radians */
    double center;        /* the x and y pixel coordinate of the maze's origin */
    struct ms_point tilt; /* the perspective: the change in depth per cell, along each axis */
};

/* The colors, scale, polarity, rotation, perspective, lighting, clutter, earlier route, file format
 * and JPEG quality are random. The caller frees
 * `file.text`. */
struct synthetic_photo render_photo(const struct vector_maze *maze, struct ms_random *random);

/* Maps `pixel` to the coordinates of the vector maze. */
struct ms_point map_to_maze(const struct synthetic_photo *photo, struct ms_point pixel);

/* Encodes RGB `pixels` as a PNG, or as a JPEG of quality 70. The caller frees `text`. */
struct text_buffer encode_image(const uint8_t *pixels, int rows, int cols, bool as_jpeg);
