/* Draws `panel->snapshot`: one frame of an animation, or a program's final annotations in a still
 * image. The functions are listed in back-to-front order. */
#pragma once

#include "print/render/panel.h"

/* The annotated colors and, in an animation, each cell's search state. Walls are drawn over it. */
void ms_draw_cell_backgrounds(const struct ms_panel *panel);

/* The route so far, and a marker on each cell that the solver has a record of. */
void ms_draw_solver_progress(const struct ms_panel *panel);

/* "S" and "G", if the cells are large enough. */
void ms_draw_endpoint_labels(const struct ms_panel *panel);

/* Annotated walls, crashes and annotated text. */
void ms_draw_annotations(const struct ms_panel *panel);

/* An outlined arrowhead that shows the robot's cell and heading. */
void ms_draw_robot(const struct ms_panel *panel);
